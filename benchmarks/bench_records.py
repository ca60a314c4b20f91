"""Reading record files, with every move and result checked."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tonga_balls as tb
from harness import Figure, best_rates, one_core

GAMES = 3000
TARGET = 10_000


def read(path: Path) -> int:
    return sum(1 for _ in tb.read_records(path))


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, one_core():
        for game in (tb.Tonga(), tb.Balls()):
            results = tb.simulate(game, GAMES, seed=1)
            games = map(results.replay, range(GAMES))
            records = [tb.Record(one.start, one.moves, names=["Ana", "Boris"]) for one in games]
            for name in ("games.txt", "games.jsonl"):
                path = Path(folder, name)
                tb.write_records(path, records)
                (rate,) = best_rates(partial(read, path), rounds=3)
                yield Figure(
                    f"read_records, {type(game).__name__}, {path.suffix}",
                    f"{rate:,.0f} games/s",
                    target=f"{TARGET:,}/s",
                    met=rate >= TARGET,
                    cost=1 / rate,
                )
