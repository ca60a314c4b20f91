"""Writing records to a path or an open file, in either format."""

import codecs
import io
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from tonga_balls._core.atomic import replacing
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_RECORD_LENGTH
from tonga_balls._core.streams import write_all
from tonga_balls._records import fields, jsonl, text_writer
from tonga_balls._records.transcript import Transcript


def write(file: Any, records: Iterator[Transcript], format: str | None) -> None:
    is_path = isinstance(file, str | os.PathLike)
    if format is None:
        name = file if is_path else getattr(file, "name", "")
        is_named = isinstance(name, str | bytes | os.PathLike)
        format = "jsonl" if is_named and os.fsdecode(name).lower().endswith(".jsonl") else "text"
    if format not in ("text", "jsonl"):
        raise ValueError(f"format must be 'text' or 'jsonl', not {shown(format)}")
    if is_path:
        with replacing(file) as stream:
            return write(stream, records, format)
    put, version = _writer(file), 0
    if format == "text" and _is_appending(file):
        # The text that is there already may lack its last line end.
        put("\n")
    for index, record in enumerate(records):
        if not isinstance(record, Transcript):
            raise TypeError(f"records[{index}] is a {type(record).__name__}, not a Record")
        piece = (text_writer if format == "text" else jsonl).write(record)
        if len(piece) > MAX_RECORD_LENGTH:
            raise ValueError(
                f"records[{index}] could not be read back: its names and tags make it longer than "
                f"{MAX_RECORD_LENGTH:,} characters"
            )
        if format == "text" and version != (version := fields.version_of(record)):
            piece = "\n" * bool(index) + text_writer.heading(version) + piece
        put(piece)
    if format == "text" and not version:
        put(text_writer.heading(1))
    if hasattr(file, "flush"):
        file.flush()


def _writer(file: Any) -> Callable[[str], object]:
    """A function that writes all of a text, or raises."""
    is_unbuffered = isinstance(file, io.TextIOWrapper) and isinstance(file.buffer, io.RawIOBase)
    if is_unbuffered and codecs.lookup(file.encoding).name == "utf-8":
        # Such a wrapper, as `python -u` has, does not notice when its file takes only a part.
        file.flush()
        return _writer(file.buffer)
    # Wrappers such as `tempfile`'s descend from none of the `io` classes.
    has_binary_mode = not hasattr(file, "encoding") and "b" in str(getattr(file, "mode", ""))
    if isinstance(file, io.RawIOBase | io.BufferedIOBase) or has_binary_mode:
        return lambda text: write_all(file, text.encode())
    return partial(file.write)


def _is_appending(file: Any) -> bool:
    with suppress(AttributeError, OSError):
        return "a" in str(file.mode) and file.tell() > 0
    return False
