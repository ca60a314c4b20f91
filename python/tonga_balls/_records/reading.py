"""Telling the formats apart."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from tonga_balls._core.errors import IllegalMoveError, InvalidPositionError, ParseError, shown
from tonga_balls._core.record import Record
from tonga_balls._records import abstractplay, json_stream, jsonl, text_reader
from tonga_balls._records.source import Source, fault, placed

# A title may well start with a bracket; JSON goes on with a key or an object.
_JSON_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*(?:["}]|\w+\s*:|\'|$))|\s*\[\s*(?:\]\s*)?$')


def read(
    file: str | os.PathLike[str] | IO[str] | IO[bytes], encoding: str | None
) -> Iterator[Record]:
    with ExitStack() as stack:
        if not isinstance(file, str | os.PathLike):
            yield from _records(Source(file, encoding))
            return
        try:
            yield from _records(Source(stack.enter_context(open(file, "rb")), encoding))
        except (ParseError, IllegalMoveError, InvalidPositionError) as error:
            raise placed(error, f"{os.fsdecode(file)}, ") from None


def _records(source: Source) -> Iterator[Record]:
    title: tuple[int, str] | None = None
    while (line := source.peek_line()) is not None:
        if _JSON_START.match(line):
            for value in json_stream.objects(source):
                yield (abstractplay if "header" in value.fields else jsonl).read(value)
            return
        content = text_reader.without_comment(line)
        if text_reader.starts_game(content):
            yield from text_reader.read(source)
            return
        if '"moves"' in content:
            raise fault(source.line, f"a JSON record starts with '{{', unlike {shown(content)}")
        if text_reader.is_title(source.line, content) and title is None:
            title = source.line, content
        source.take_line()
    if title is not None:
        raise fault(
            title[0],
            f"found no game, only text such as {shown(title[1])}; "
            "a game starts with a line like 'Game: Tonga', or is a JSON object",
        )
