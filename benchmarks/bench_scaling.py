"""Time and memory at a usual size and at ten times that, which should cost ten times as much."""

import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import tonga_balls as tb
from harness import Figure, in_new_process, numbers_from, one_core, own_peak_bytes

MAX_GROWTH = 15
"""Caches make larger work a little slower for each unit."""


def even(observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.ones(masks.shape, np.float32), np.zeros((len(masks), 2), np.float32)


def step_batch(games: int) -> None:
    batch = tb.Batch(tb.Tonga(), games, seed=1, threads=1)
    for _ in range(40):
        batch.step(batch.random_actions())


def sample_batch(games: int) -> None:
    batch, logits = tb.Batch(tb.Tonga(), games, seed=1, threads=1), np.ones((games, 648), "f4")
    for _ in range(40):
        batch.sample(logits)


def deals(count: int) -> tb.Positions:
    return tb.simulate(tb.Balls(), count, seed=1).positions(0)


def turn_and_pickle(count: int) -> object:
    return pickle.loads(pickle.dumps(deals(count).turned(1).canonical()))


def book_on_a_pool(starts: int) -> object:
    with ProcessPoolExecutor(1) as pool:
        return tb.match(deals(starts), *PAIR.values(), 2 * starts, seed=1, executor=pool)


def resume_a_match(games: int) -> object:
    """Ctrl-C comes about five times, and each time the run goes on from a pickle."""

    def rate(positions: tb.Positions) -> np.ndarray:
        nonlocal left
        if (left := left - len(positions)) < 0:
            raise KeyboardInterrupt
        return positions.action_masks()

    begun = None
    while True:
        left = max(2 * games, 50_000)
        try:
            return tb.match(tb.Balls(), tb.bots.Policy(rate), PAIR["random"], games, resume=begun)
        except KeyboardInterrupt as error:
            begun = pickle.loads(pickle.dumps(error.partial))


def write_and_read(games: int) -> None:
    results = tb.simulate(tb.Tonga(), games, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "games.txt")
        tb.write_records(path, map(results.replay, range(games)))
        if sum(1 for _ in tb.read_records(path)) != games:
            sys.exit("games were lost")


def every_score(games: int) -> object:
    return tb.simulate(tb.Tonga(), games, seed=1).trajectories()[0].scores


def label(positions: int) -> object:
    return tb.label(tb.simulate(tb.Tonga(), positions, seed=1).positions(10), seed=1)


PAIR = {"greedy": tb.bots.Greedy(), "random": tb.bots.Random()}
ANY_MOVE = tb.bots.Policy(tb.Positions.action_masks)
WORK: dict[str, tuple[int, Callable[[int], object]]] = {
    "games kept": (2_000_000, lambda n: tb.simulate(tb.Tonga(), n, seed=1)),
    "games as actions": (500_000, lambda n: tb.simulate(tb.Tonga(), n, seed=1).actions),
    "games as positions": (500_000, lambda n: tb.simulate(tb.Tonga(), n, seed=1).positions()),
    "games as trajectories": (50_000, every_score),
    "positions labelled": (500, label),
    "games of Greedy": (20_000, lambda n: tb.simulate(tb.Tonga(), n, PAIR["greedy"], seed=1)),
    "games of a policy": (20_000, lambda n: tb.simulate(tb.Balls(), n, ANY_MOVE, seed=1)),
    "games in a batch": (8_192, step_batch),
    "games sampled in a batch": (8_192, sample_batch),
    "positions turned and pickled": (200_000, turn_and_pickle),
    "starts on a process pool": (100_000, book_on_a_pool),
    "games in a resumed match": (100_000, resume_a_match),
    "games of self-play": (128, lambda n: tb.selfplay(tb.Tonga(5), even, n, batch_size=64, seed=1)),
    "games in a tournament": (20_000, lambda n: tb.tournament(tb.Balls(), PAIR, n, seed=1)),
    "simulations of MCTS": (50_000, lambda n: tb.bots.MCTS(simulations=n)(tb.Tonga().start())),
    "records in a file": (1_000, write_and_read),
}


def print_cost(name: str, factor: int) -> None:
    """Runs in a process of its own, whose peak memory is then this work's."""
    size, work = WORK[name]
    work(2)
    before, began = own_peak_bytes(), time.perf_counter()
    work(size * factor)
    print(time.perf_counter() - began, (own_peak_bytes() - before) / 1e6)


def figures() -> Iterator[Figure]:
    for name, (size, _) in WORK.items():
        with one_core():
            (few_seconds, few_mb), (seconds, mb) = (
                numbers_from(in_new_process(f"import bench_scaling as b; b.print_cost{arguments}"))
                for arguments in ((name, 1), (name, 10))
            )
        # Below a megabyte, the peak says nothing.
        growth = max(seconds / few_seconds, mb / max(few_mb, 1))
        yield Figure(
            f"{size:,} {name}, then 10x",
            f"{few_seconds:.2f} s, then {seconds:.2f} s",
            f"{few_mb:.0f} MB, then {mb:.0f} MB",
            f"{growth:.1f}x",
            f"{MAX_GROWTH}x",
            growth <= MAX_GROWTH,
            seconds,
        )
