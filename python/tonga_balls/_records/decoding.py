"""Turning a file into text. chardet tells its encoding."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import IO, Any, cast

import chardet

UNDECODABLE = "\udfff"
"""Stands for bytes that are no text, so that the reader can name their line."""

_CHUNK = 1 << 16
_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_ONE_LINE = ("utf-8", "cp1251", "cp1252")
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")
_MARKING = "tonga_balls.mark"
codecs.register_error(_MARKING, lambda error: (UNDECODABLE, cast(UnicodeDecodeError, error).end))


@lru_cache(maxsize=1024)
def _encoding_of(sample: bytes, among: tuple[str, ...]) -> str:
    return (
        chardet.detect(sample, include_encodings=among, no_match_encoding="utf-8")["encoding"]
        or "utf-8"
    )


def chunks(stream: IO[Any], encoding: str | None) -> Iterator[str]:
    """The stream's text in pieces, with `\\n` line ends and no byte-order marks."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    is_text = isinstance(stream.read(0), str)
    for piece in iter(partial(stream.read, _CHUNK), "") if is_text else _decoded(stream, encoding):
        # Files that were joined have marks in the middle too.
        yield newlines.decode(piece).replace("\ufeff", "")
    yield newlines.decode("", final=True)


def _decoded(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    blocks = iter(lambda: stream.read(_CHUNK) + stream.readline(_CHUNK), b"")
    head = next(blocks, b"")
    whole = encoding or _encoding_of(head[:64], _UNICODE)
    if encoding or whole != "utf-8":
        return codecs.iterdecode(chain([head], blocks), whole, _MARKING)
    # Files that were joined may change their code page from line to line.
    return ("".join(map(_line, block.splitlines(keepends=True))) for block in chain([head], blocks))


def _line(line: bytes) -> str:
    """Moves and JSON would drown a short name, so chardet is shown only the words beyond ASCII."""
    if line.isascii():
        return line.decode()
    words = b" ".join(_FOREIGN_WORD.findall(line))[:256]
    return line.decode(_encoding_of(words, _ONE_LINE), _MARKING)
