"""Turning a file into text. chardet tells its encoding."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import IO, Any, cast

import chardet

from tonga_balls._core.imports import importing

UNDECODABLE = "\udfff"
"""Stands for bytes that are no text, so that the reader can name their line."""

_CHUNK = 1 << 16
_SHORTEST_HEAD = 16
_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_ONE_LINE = ("utf-8", "cp1251", "cp1252")
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")
_MARKING = "tonga_balls.mark"
codecs.register_error(_MARKING, lambda error: (UNDECODABLE, cast(UnicodeDecodeError, error).end))


@lru_cache(maxsize=1024)
def _encoding_of(sample: bytes, among: tuple[str, ...]) -> str:
    with importing():  # It loads codecs and its models on first use.
        found = chardet.detect(sample, include_encodings=among, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


def chunks(stream: IO[Any], encoding: str | None) -> Iterator[str]:
    """The stream's text in pieces, with `\\n` line ends and no byte-order marks."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    is_text = isinstance(stream.read(0), str)
    # Each read takes what has come, and waits only if that is nothing.
    read = (
        getattr(stream, "readline", None) if is_text else getattr(stream, "read1", None)
    ) or stream.read
    pieces = iter(partial(read, _CHUNK), stream.read(0))
    for piece in pieces if is_text else _decoded(pieces, encoding):
        # Files that were joined have marks in the middle too.
        yield newlines.decode(piece).replace("\ufeff", "")
    yield newlines.decode("", final=True)


def _decoded(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    head = b""
    while len(head) < _SHORTEST_HEAD and (block := next(blocks, b"")):
        head += block
    blocks = chain([head], blocks)
    whole = encoding or _encoding_of(head[:64], _UNICODE)
    if encoding or whole != "utf-8":
        return codecs.iterdecode(blocks, whole, _MARKING)
    # Files that were joined may change their code page from line to line.
    return ("".join(map(_line, lines)) for lines in _whole_lines(blocks))


def _whole_lines(blocks: Iterator[bytes]) -> Iterator[list[bytes]]:
    """Holds back a line that is cut off, unless it is all ASCII so far or very long."""
    held = b""
    for block in blocks:
        block, held = held + block, b""
        # ASCII reads the same in every code page, so it can pass as one line.
        lines = [block] if block.isascii() else block.splitlines(keepends=True)
        if lines and not lines[-1].isascii() and not lines[-1].endswith((b"\n", b"\r")):
            held = lines.pop()
            if len(held) > _CHUNK:
                cut = held.rfind(b",") + 1 or len(held)
                lines, held = [*lines, held[:cut]], held[cut:]
        yield lines
    yield [held]


def _line(line: bytes) -> str:
    """Moves and JSON would drown a short name, so chardet is shown only the words beyond ASCII."""
    if line.isascii():
        return line.decode()
    words = b" ".join(_FOREIGN_WORD.findall(line))[:256]
    return line.decode(_encoding_of(words, _ONE_LINE), _MARKING)
