"""Writing records to a path or an open file, in either format."""

import codecs
import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from tonga_balls._core.arguments import File, check_file
from tonga_balls._core.atomic import replacing
from tonga_balls._core.public import public
from tonga_balls._core.streams import drop_code_page, write_all
from tonga_balls._native import RecordWriter
from tonga_balls._records.record import Record


@public
def write_records(
    file: File, records: Iterable[Record], *, format: Literal["text", "jsonl"] | None = None
) -> None:
    """Write games to a path or an open file, in UTF-8.

    `format` defaults to `"jsonl"` for a name that ends in `.jsonl`, and else to `"text"`.
    A path is replaced in one step: after an error it still holds what it held before. An open file
    is flushed, so that a failure to write shows here.
    """
    check_file(file, "write")
    if isinstance(records, Record):
        raise TypeError("records must be an iterable of Records; for one game, pass [record]")
    _write(file, iter(records), format)


def _write(file: Any, records: Iterator[Record], format: str | None) -> None:
    is_path = isinstance(file, str | os.PathLike)
    if format is None:
        name = file if is_path else getattr(file, "name", "")
        is_named = isinstance(name, str | bytes | os.PathLike)
        format = "jsonl" if is_named and os.fsdecode(name).lower().endswith(".jsonl") else "text"
    writer = RecordWriter(format)
    if is_path:
        with replacing(file) as stream:
            return _write(stream, records, format)
    drop_code_page(file)
    put = _sink(file)
    if format == "text" and _is_appending(file):
        # The text that is there already may lack its last line end.
        put("\n")
    for index, record in enumerate(records):
        if not isinstance(record, Record):
            raise TypeError(f"records[{index}] is a {type(record).__name__}, not a Record")
        put(writer.write(record._game, index))
    put(writer.finish())
    if hasattr(file, "flush"):
        file.flush()


def _sink(file: Any) -> Callable[[str], object]:
    """A function that writes all of a text, or raises."""
    is_unbuffered = isinstance(file, io.TextIOWrapper) and isinstance(file.buffer, io.RawIOBase)
    if is_unbuffered and codecs.lookup(file.encoding).name == "utf-8":
        # A text wrapper around an unbuffered file, as with `python -u`, ignores short writes.
        file.flush()
        return _sink(file.buffer)
    # Wrappers such as `tempfile`'s descend from none of the `io` classes.
    has_binary_mode = not hasattr(file, "encoding") and "b" in str(getattr(file, "mode", ""))
    if isinstance(file, io.RawIOBase | io.BufferedIOBase) or has_binary_mode:
        return lambda text: write_all(file, text.encode())
    return partial(file.write)


def _is_appending(file: Any) -> bool:
    with suppress(AttributeError, OSError):
        return "a" in str(file.mode) and file.tell() > 0
    return False
