"""Two threads, against two separate processes."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import tonga_balls as tb
from harness import Figure, best_rates, speed_up


def play(game: tb.Game, games: int, threads: int = 1) -> int:
    return tb.simulate(game, games, seed=1, threads=threads, keep=False).games


def halves(pool: ProcessPoolExecutor, game: tb.Game, games: int) -> int:
    return sum(pool.map(play, [game] * 2, [games // 2] * 2))


def figures() -> Iterator[Figure]:
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for game, games in [(tb.Tonga(), 20_000_000), (tb.Balls(), 4_000_000)]:
            sides = partial(play, game, games, 2), partial(halves, pool, game, games)
            yield speed_up(f"{type(game).__name__}, two threads", "games", *best_rates(*sides), 0.9)
