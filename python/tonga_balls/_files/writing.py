"""Records as the pieces of a file, in either format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

import tonga_balls as tb
from tonga_balls._errors import shown
from tonga_balls._files import jsonl, text_writer
from tonga_balls._limits import MAX_RECORD_LENGTH

_FORMATS = {"text": (text_writer.HEADING, text_writer.write), "jsonl": ("", jsonl.write)}


def pieces(records: Iterable[tb.Record], format: str) -> Iterator[str]:
    """Checks its arguments at once, before the caller opens anything."""
    if format not in _FORMATS:
        raise ValueError(f"format must be 'text' or 'jsonl', not {shown(format)}")
    if isinstance(records, tb.Record):
        raise TypeError("records must be an iterable of Records; for one game, pass [record]")
    return _pieces(iter(records), *_FORMATS[format])


def _pieces(
    records: Iterator[tb.Record], heading: str, write: Callable[[tb.Record], str]
) -> Iterator[str]:
    yield heading
    for index, record in enumerate(records):
        if not isinstance(record, tb.Record):
            raise TypeError(f"records[{index}] is a {type(record).__name__}, not a Record")
        piece = write(record)
        if len(piece) > MAX_RECORD_LENGTH:
            raise ValueError(
                f"records[{index}] could not be read back: its names make it longer than "
                f"{MAX_RECORD_LENGTH:,} characters"
            )
        yield piece
