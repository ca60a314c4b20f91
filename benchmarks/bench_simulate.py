"""Random games on each kernel, against the yardstick and the reference model."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import tonga_balls as tb
from harness import Figure, Work, best_rates, in_new_process, numbers_from, one_core, speed_up
from peers import yardstick

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import reference

KERNELS = ["portable", "avx2", "avx512"]


def simulation(game: tb.Game, games: int) -> Work:
    """`simulate` as it is by default: every game is kept."""
    return lambda: tb.simulate(game, games, seed=1, threads=1).games


def print_rates() -> None:
    """Runs in a process of its own, since a process chooses its kernel once."""
    with one_core():
        tonga, balls = simulation(tb.Tonga(), 2_000_000), simulation(tb.Balls(), 400_000)
        print(*best_rates(yardstick, tonga, balls))


def by_model(game: reference.Tonga | reference.Balls) -> Work:
    def play() -> int:
        return len([reference.play_random_game(game, random.Random(seed)) for seed in range(20)])

    return play


def figures() -> Iterator[Figure]:
    code = "import bench_simulate; bench_simulate.print_rates()"
    for kernel in KERNELS:
        peer, tonga, balls = numbers_from(in_new_process(code, TONGA_BALLS_KERNEL=kernel))
        yield speed_up(f"Tonga, {kernel}", "games", tonga, peer)
        yield speed_up(f"Balls, {kernel}", "games", balls, peer)
        if kernel == tb.kernel():
            break
    with one_core():
        models = best_rates(by_model(reference.Tonga()), by_model(reference.Balls()), rounds=3)
    yield speed_up("Tonga, against the reference model", "games", tonga, models[0])
    yield speed_up("Balls, against the reference model", "games", balls, models[1])
