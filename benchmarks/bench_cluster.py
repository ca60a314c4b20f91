"""Two workers against two local threads, on runs of ten seconds or more."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

from distributed import Client, LocalCluster

import tonga_balls as tb
from harness import Figure, best_rates, speed_up

SECONDS = 12


def _play(games: int, executor: Executor | None = None) -> int:
    threads = 1 if executor else 2
    return tb.simulate(
        tb.Tonga(), games, seed=1, threads=threads, keep=False, executor=executor
    ).games


def figures() -> Iterator[Figure]:
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool,
    ):
        executors = None, client.get_executor(), pool
        # A short run first starts the workers, and says how many games fill the time.
        warm = best_rates(*(partial(_play, 30_000_000, each) for each in executors), rounds=2)
        games = int(warm[0] * SECONDS)
        local, dask, pooled = best_rates(
            *(partial(_play, games, each) for each in executors), rounds=1
        )
    length = f"{games / local:.0f} s"
    yield speed_up(f"Two Dask workers, {length}", "games", dask, local, 0.8)
    yield speed_up(f"Two pool processes, {length}", "games", pooled, local, 0.8)
