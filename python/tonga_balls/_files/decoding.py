"""Turning a file into text, however an editor saved it."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, cast

_CHUNK = 1 << 16
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
# Western words mix accented letters with ASCII ones; Cyrillic words have no ASCII at all.
_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z\xc0-\xff])[\xc0-\xff]{2,}(?![A-Za-z\xc0-\xff])")


def chunks(stream: IO[str] | IO[bytes], encoding: str | None) -> Iterator[str]:
    """The stream's text in pieces, with `\\n` line ends and no byte-order marks.

    Before it raises `UnicodeError` for a binary stream, it yields the lines above the fault.
    """
    if isinstance(stream.read(0), str):
        pieces = iter(lambda: cast("IO[str]", stream).read(_CHUNK), "")
    else:
        pieces = _decoded(cast("IO[bytes]", stream), encoding)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for piece in pieces:
        # Files that were joined have marks in the middle too.
        yield newlines.decode(piece).replace("\ufeff", "")
    yield newlines.decode("", final=True)


def _decoded(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    # A code page is told from a whole line, so a chunk goes on to the end of one.
    blocks = iter(lambda: stream.read(_CHUNK) + stream.readline(_CHUNK), b"")
    block = next(blocks, b"")
    encoding = encoding or _wide_encoding(block)
    errors = "strict" if encoding else "surrogateescape"
    decoder = codecs.getincrementaldecoder(encoding or "utf-8")(errors)
    while True:
        before = decoder.getstate()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError:
            decoder.setstate(before)
            yield from _up_to_a_fault(decoder.decode(bytes([byte])) for byte in block)
            raise
        if encoding is None and not text.isascii() and _ESCAPED_BYTE.search(text):
            yield from _up_to_a_fault(map(_from_code_page, io.StringIO(text, newline="")))
        else:
            yield text
        if not block:
            return
        block = next(blocks, b"")


def _up_to_a_fault(parts: Iterator[str]) -> Iterator[str]:
    """The parts as one piece. If one cannot be decoded, those before it, and then the error."""
    decoded: list[str] = []
    try:
        decoded.extend(parts)
    except UnicodeError:
        yield "".join(decoded)
        raise
    yield "".join(decoded)


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of every ASCII character.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _from_code_page(line: str) -> str:
    if not _ESCAPED_BYTE.search(line):
        return line
    data = line.encode(errors="surrogateescape")
    return data.decode("cp1251" if _CYRILLIC_WORD.search(data) else "cp1252")
