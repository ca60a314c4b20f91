"""Two sets of positions to measure Tonga's search on. Running this file makes them again.

The *level book* has starts of two random moves that release 3 takes to be about level. The *close
endings* come from its games against itself from there, and have their exact values. Each set has a
part to tune on, and a part from other seeds that serves only the figures in the manual.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Literal

import tonga_balls as tb
from opponents import under_release_3

Part = Literal["tuning", "reporting"]

FOLDER = Path(__file__).parent / "data"
SEEDS: dict[Part, int] = {"tuning": 3_000_017, "reporting": 3_000_029}

OPENINGS, LEVEL = 14_000, 0.2
"""How many random openings are tried, and how near to 0 the value of a kept one is."""

ENDINGS, EMPTY_CELLS = 1500, (27, 29)
SECONDS = 4
"""An ending that takes longer to solve is left out."""


def level_book(part: Part) -> tb.Positions:
    lines = (FOLDER / f"book-{part}.txt").read_text().splitlines()
    return tb.Positions([tb.Record(tb.Tonga().start(), line.split()).final for line in lines])


def close_endings(part: Part) -> list[tuple[tb.State, int]]:
    """Each with its value for the mover."""
    lines = (FOLDER / f"endings-{part}.txt").read_text().splitlines()
    return [(tb.Tonga().position(board), int(value)) for board, value in map(str.split, lines)]


def level_openings(part: Part) -> Iterator[str]:
    games = tb.simulate(tb.Tonga(), OPENINGS, seed=SEEDS[part])
    records = [tb.Record(tb.Tonga().start(), row.tolist()) for row in games.actions[:, :2]]
    starts = tb.Positions([record.final for record in records])
    values = tb.label(starts, simulations=1500, seed=SEEDS[part]).values
    for record, value in zip(records, values, strict=True):
        if abs(value) <= LEVEL:
            yield " ".join(map(str, record.moves))


def close_boards(part: Part) -> Iterator[str]:
    """One from each game."""
    bot = tb.bots.Expert(simulations=600)
    games = tb.simulate(level_book(part), ENDINGS, bot, seed=SEEDS[part])
    for index, empty in zip(range(ENDINGS), cycle(EMPTY_CELLS)):
        boards = (state.board for state in games.replay(index).states())
        yield from (board for board in boards if board.count(".") == empty)


def from_release_3(function: str, part: Part) -> list[str]:
    code = f"import positions; print(*positions.{function}({part!r}), sep='\\n')"
    process = under_release_3(code)
    lines = process.communicate()[0].splitlines()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, code)
    return lines


def make(part: Part) -> None:
    (FOLDER / f"book-{part}.txt").write_text(
        "\n".join(from_release_3("level_openings", part)) + "\n"
    )
    boards, solved = from_release_3("close_boards", part), 0
    with (FOLDER / f"endings-{part}.txt").open("w", buffering=1) as file:
        for board in boards:
            with suppress(TimeoutError):
                print(board, tb.solve(tb.Tonga().position(board), seconds=SECONDS).value, file=file)
                solved += 1
    print(f"{part}: {solved} of {len(boards)} endings were solved in time")


if __name__ == "__main__":
    for name in SEEDS:
        if name in sys.argv[1:] or not sys.argv[1:]:
            make(name)
