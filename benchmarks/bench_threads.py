"""Two threads, against two separate processes. Without the GIL, also for a bot in Python."""

import multiprocessing
import random
import sysconfig
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import tonga_balls as tb
from harness import Figure, best_rates, speed_up


def in_python(state: tb.State, rng: random.Random) -> int:
    return max(state.legal_actions(), key=lambda action: state.play(action).scores[state.to_move])


def play(game: tb.Game, bot: tb.Bot | None, games: int, threads: int = 1) -> int:
    return tb.simulate(game, games, bot, seed=1, threads=threads, keep=False).games


def halves(pool: ProcessPoolExecutor, game: tb.Game, bot: tb.Bot | None, games: int) -> int:
    return sum(pool.map(partial(play, game, bot), [games // 2] * 2))


def search(state: tb.State, simulations: int, threads: int = 1) -> int:
    tb.bots.Expert(simulations=simulations, threads=threads)(state)
    return simulations


def two_searches(pool: ProcessPoolExecutor, state: tb.State, simulations: int) -> int:
    return sum(pool.map(search, [state] * 2, [simulations] * 2))


def figures() -> Iterator[Figure]:
    runs: list[tuple[str, tb.Game, tb.Bot | None, int]] = [
        ("Tonga", tb.Tonga(), None, 20_000_000),
        ("Balls", tb.Balls(), None, 4_000_000),
    ]
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        runs.append(("A bot in Python", tb.Balls(), in_python, 20_000))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for name, game, bot, games in runs:
            sides = partial(play, game, bot, games, 2), partial(halves, pool, game, bot, games)
            yield speed_up(f"{name}, two threads", "games", *best_rates(*sides), 0.9)
        # With three players, none of the budget goes to the solver.
        for state in (tb.Tonga().start().play("b2,a1"), tb.Balls(3, size=9).start(1)):
            sides = partial(search, state, 30_000, 2), partial(two_searches, pool, state, 30_000)
            name = f"Expert in {type(state.game).__name__}, two threads"
            yield speed_up(name, "simulations", *best_rates(*sides, rounds=9), 0.85)
