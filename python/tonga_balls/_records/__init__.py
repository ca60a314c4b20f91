"""Record files: the two public functions, which load the formats on first use."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Literal, cast

from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_RECORD_LENGTH
from tonga_balls._core.public import public
from tonga_balls._core.record import Record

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
    from tonga_balls._records import reading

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
    from tonga_balls._records import atomic, jsonl, text_writer

    _check_file(file, "write")
    if format is None:
        name = file if isinstance(file, str) else str(getattr(file, "name", ""))
        format = "jsonl" if name.lower().endswith(".jsonl") else "text"
    if format not in ("text", "jsonl"):
        raise ValueError(f"format must be 'text' or 'jsonl', not {shown(format)}")
    if isinstance(records, Record):
        raise TypeError("records must be an iterable of Records; for one game, pass [record]")
    form = (text_writer.HEADING, text_writer.write) if format == "text" else ("", jsonl.write)
    pieces = _pieces(iter(records), *form)
    if isinstance(file, str | os.PathLike):
        with atomic.replacing(file) as stream:
            stream.writelines(piece.encode() for piece in pieces)
    elif isinstance(file, io.RawIOBase | io.BufferedIOBase) or _mode_is_binary(file):
        for piece in pieces:
            cast("IO[bytes]", file).write(piece.encode())
    else:
        for piece in pieces:
            cast("IO[str]", file).write(piece)


def _pieces(
    records: Iterator[Record], heading: str, write: Callable[[Record], str]
) -> Iterator[str]:
    yield heading
    for index, record in enumerate(records):
        if not isinstance(record, Record):
            raise TypeError(f"records[{index}] is a {type(record).__name__}, not a Record")
        piece = write(record)
        if len(piece) > MAX_RECORD_LENGTH:
            raise ValueError(
                f"records[{index}] could not be read back: its names make it longer than "
                f"{MAX_RECORD_LENGTH:,} characters"
            )
        yield piece


def _mode_is_binary(file: object) -> bool:
    """For wrappers such as `tempfile`'s, which descend from none of the `io` classes."""
    return not hasattr(file, "encoding") and "b" in str(getattr(file, "mode", ""))


def _check_file(file: object, method: str) -> None:
    if not isinstance(file, str | os.PathLike) and not hasattr(file, method):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
