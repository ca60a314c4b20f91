"""Record files: the two public functions, which load the formats on first use."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from typing import IO, Literal, cast

from tonga_balls._errors import shown
from tonga_balls._public import public
from tonga_balls._record import Record

_Path = str | os.PathLike[str]


@public
def read_records(
    file: _Path | IO[str] | IO[bytes], *, encoding: str | None = None
) -> Iterator[Record]:
    """Yield the games of a path or an open file, one at a time.

    The content tells the text form, JSON Lines and AbstractPlay's JSON apart. Unless
    `encoding` is given, it also tells UTF-8, UTF-16 and the Western and Cyrillic Windows
    code pages apart.

    Raises:
        ParseError, IllegalMoveError, InvalidPositionError: With the line at fault, once
            the games before it have been yielded.
    """
    from tonga_balls._files import reading

    _check_file(file, "read")
    if encoding is not None:
        try:
            "".encode(encoding)
        except LookupError:
            raise ValueError(f"unknown encoding {shown(encoding)}; try one like 'cp1250'") from None
    return reading.read(file, encoding)


@public
def write_records(
    file: _Path | IO[str] | IO[bytes],
    records: Iterable[Record],
    *,
    format: Literal["text", "jsonl"] | None = None,
) -> None:
    """Write games to a path or an open file, in UTF-8.

    `format` defaults to `"jsonl"` for a name that ends in `.jsonl`, and else to `"text"`.
    A path is replaced in one step: after an error it still holds what it held before.
    """
    from tonga_balls._files import atomic, writing

    _check_file(file, "write")
    if format is None:
        name = file if isinstance(file, str) else str(getattr(file, "name", ""))
        format = "jsonl" if name.lower().endswith(".jsonl") else "text"
    pieces = writing.pieces(records, format)
    if isinstance(file, str | os.PathLike):
        with atomic.replacing(file) as stream:
            stream.writelines(piece.encode() for piece in pieces)
    elif isinstance(file, io.RawIOBase | io.BufferedIOBase) or _mode_is_binary(file):
        for piece in pieces:
            cast("IO[bytes]", file).write(piece.encode())
    else:
        for piece in pieces:
            cast("IO[str]", file).write(piece)


def _mode_is_binary(file: object) -> bool:
    """For wrappers such as `tempfile`'s, which descend from none of the `io` classes."""
    return not hasattr(file, "encoding") and "b" in str(getattr(file, "mode", ""))


def _check_file(file: object, method: str) -> None:
    if not isinstance(file, str | os.PathLike) and not hasattr(file, method):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
