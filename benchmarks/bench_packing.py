"""Pickling `Positions` against release 3, and a book on a process pool against a local run."""

import multiprocessing
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

import numpy as np

import tonga_balls as tb
from harness import Figure, Work, best_rates, in_new_process, numbers_from, one_core, speed_up
from opponents import under_release_3

GAMES = {"Tonga": tb.Tonga(), "Balls": tb.Balls()}
STATES = 100_000


def _there_and_back(game: tb.Game) -> Work:
    positions = tb.simulate(game, STATES // 10, seed=1).trajectories()[0][:STATES]
    return lambda: len(pickle.loads(pickle.dumps(positions)))


def pickling_rates() -> list[float]:
    return best_rates(*map(_there_and_back, GAMES.values()))


def _pickling() -> Iterator[Figure]:
    code = "import bench_packing; print(*bench_packing.pickling_rates())"
    with one_core():
        sides = in_new_process, under_release_3
        rates = np.max([[numbers_from(side(code)) for side in sides] for _ in range(3)], axis=0)
    for name, (ours, theirs) in zip(GAMES, rates.T, strict=True):
        yield speed_up(f"Pickling Positions and back, {name}", "states", ours, theirs, 20)


def _processor_seconds(run: Callable[..., object], pool: Executor | None) -> float:
    """Those of this process, and of the pool's one worker."""

    def spent() -> float:
        return (pool.submit(time.process_time).result() if pool else 0) + time.process_time()

    before = spent()
    run(seed=1, threads=1, executor=pool)
    return spent() - before


def _books(pool: Executor) -> Iterator[Figure]:
    greedy = tb.bots.Greedy()
    for name, game in GAMES.items():
        book = tb.simulate(game, STATES, seed=1).positions(4)
        book = book[~book.is_over]
        runs = {
            "a match": partial(tb.match, book, greedy, greedy, 2 * len(book)),
            "Greedy": partial(tb.simulate, book, len(book), greedy),
            "random games": partial(tb.simulate, book, len(book)),
        }
        for kind, run in runs.items():
            rounds = [[_processor_seconds(run, place) for place in (pool, None)] for _ in range(5)]
            pooled, local = np.min(rounds, axis=0)
            times = f"{1000 * pooled:,.0f} ms on a pool", f"{1000 * local:,.0f} ms here"
            ratio = pooled / local
            label = f"A book of {STATES:,}, {name}, {kind}"
            # Sending back a random game's row takes as long as playing it, with or without a book.
            target = ("", None) if kind == "random games" else ("2x", ratio <= 2)
            yield Figure(label, *times, f"{ratio:.2f}x", *target, pooled)


def figures() -> Iterator[Figure]:
    yield from _pickling()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield from _books(pool)
