"""Reading and writing files of records."""

import codecs
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import IO, Literal

from tonga_balls._core.errors import shown
from tonga_balls._core.late_imports import importing
from tonga_balls._core.public import public
from tonga_balls._records import reading, writing
from tonga_balls._records.record import Record
from tonga_balls._records.transcript import Transcript

_File = str | os.PathLike[str] | IO[str] | IO[bytes]


@public
def read_records(
    file: _File,
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Record]:
    """Yield the games of a path or an open file, one at a time.

    The content tells the text form, JSON Lines and AbstractPlay's JSON apart.

    Args:
        file: A pipe's games are yielded as they come.
        encoding: That of a file without a byte-order mark. By default, UTF-8.
        on_error: Gets the exception of each game that cannot be read, and reading goes on.

    Raises:
        ParseError, IllegalMoveError, InvalidPositionError: Without `on_error`. It names the line at
            fault, and comes once the games before it have been yielded.
    """
    if on_error is not None and not callable(on_error):
        raise TypeError(f"on_error must be a callable, such as print, not {shown(on_error)}")
    _check_file(file, "read")
    if encoding is not None:
        try:
            with importing():
                "".encode(encoding)
                codecs.lookup(encoding)  # `encode` does not import the commonest codecs.
        except LookupError:
            raise ValueError(f"unknown encoding {shown(encoding)}; try one like 'cp1250'") from None
    return _records(reading.games(file, encoding), on_error)


def _records(
    games: Generator[Transcript | ValueError, None, None],
    on_error: Callable[[ValueError], object] | None,
) -> Iterator[Record]:
    with closing(games):
        for game in games:
            if isinstance(game, Transcript):
                yield Record._of(game)
            elif on_error is None:
                raise game from None
            else:
                on_error(game)


@public
def write_records(
    file: _File, records: Iterable[Record], *, format: Literal["text", "jsonl"] | None = None
) -> None:
    """Write games to a path or an open file, in UTF-8.

    `format` defaults to `"jsonl"` for a name that ends in `.jsonl`, and else to `"text"`.
    A path is replaced in one step: after an error it still holds what it held before. An open file
    is flushed, so that a failure to write shows here.
    """
    _check_file(file, "write")
    if isinstance(records, Record):
        raise TypeError("records must be an iterable of Records; for one game, pass [record]")
    writing.write(file, iter(records), format)


def _check_file(file: object, method: str) -> None:
    if not isinstance(file, str | os.PathLike) and not hasattr(file, method):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
