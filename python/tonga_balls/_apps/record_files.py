"""A file's games and faults in one sequence, as the commands and the page list them."""

from collections.abc import Iterator
from typing import IO

import tonga_balls as tb
from tonga_balls._core import narration


def games_and_faults(
    file: str | IO[bytes], encoding: str | None
) -> Iterator[tb.Record | ValueError]:
    faults: list[ValueError] = []
    for record in tb.read_records(file, encoding=encoding, on_error=faults.append):
        yield from faults
        faults.clear()
        yield record
    yield from faults


def summary(record: tb.Record) -> str:
    """One line that tells a game from the others in its file."""
    game = record.start.game
    names = narration.seat_names(game, record.names)
    end = narration.ending(record.final, names, record.ending)
    moves, scores = narration.counted(len(record.moves), "move"), map(str, record.final.scores)
    why = f" by {record.ending[0]}".replace("by time", "on time") if record.ending else ""
    return (
        f"{type(game).__name__}, {' v '.join(names)}, {moves}: "
        f"{'-'.join(scores)}. {end[0] if end else 'Unfinished'}{why}."
    )
