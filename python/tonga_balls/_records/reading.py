"""Telling the formats apart."""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from typing import Any

from tonga_balls._records import abstractplay, json_stream, jsonl, text_reader
from tonga_balls._records.source import Source, placed
from tonga_balls._records.transcript import Transcript


def games(file: Any, encoding: str | None) -> Generator[Transcript | ValueError, None, None]:
    with ExitStack() as stack:
        name = os.fsdecode(file) if isinstance(file, str | os.PathLike) else None
        stream = file if name is None else stack.enter_context(open(file, "rb"))
        for game in _games(Source(stream, encoding)):
            yield (
                game if name is None or isinstance(game, Transcript) else placed(game, f"{name}, ")
            )


def _games(source: Source) -> Iterator[Transcript | ValueError]:
    """Each game, or its fault. The text reader takes the title, and stops where JSON begins."""
    yield from text_reader.games(source)
    for value in json_stream.objects(source):
        if isinstance(value, ValueError):
            yield value
            continue
        try:
            yield (abstractplay if "header" in value.fields else jsonl).read(value)
        except ValueError as error:
            yield error
