"""Reading record files, with every move and result checked, and `view`, beside release 3."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tonga_balls as tb
from against import RELEASE_3, installed
from harness import Figure, best_rates, in_new_process, numbers_from, one_core, speed_up

GAMES = 3000
VIEWED_GAMES = 10
ROUNDS = 3
TARGET = 4


def read(path: Path) -> int:
    return sum(1 for _ in tb.read_records(path))


def view(records: list[tb.Record]) -> int:
    return sum(1 for _ in map(tb.view, records))


def rates(game: tb.Game) -> list[float]:
    """Games read a second in each form, and views a second of every position of some games."""
    games = map(tb.simulate(game, GAMES, seed=1).replay, range(GAMES))
    records = [tb.Record(one.start, one.moves, names=["Ana", "Boris"]) for one in games]
    viewed = [one.undo(n) for one in records[:VIEWED_GAMES] for n in range(len(one.moves) + 1)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("games.txt", "games.jsonl")]
        for path in paths:
            tb.write_records(path, records)
        return best_rates(*(partial(read, path) for path in paths), partial(view, viewed))


def figures() -> Iterator[Figure]:
    sides = {}, {"PYTHONPATH": str(installed(RELEASE_3))}
    for game in ("Tonga", "Balls"):
        code = f"from bench_records import *; print(*rates(tb.{game}()))"
        with one_core():
            runs = [numbers_from(in_new_process(code, **side)) for side in sides * ROUNDS]
        ours, theirs = (list(map(max, *runs[side::2])) for side in (0, 1))
        yield speed_up(f"read_records, {game}, text", "games", ours[0], theirs[0], TARGET)
        yield speed_up(f"read_records, {game}, JSON Lines", "games", ours[1], theirs[1])
        yield speed_up(f"view, {game}", "views", ours[2], theirs[2], TARGET)
