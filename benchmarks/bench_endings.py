"""Tonga's close endings: how often Expert keeps their value, and how long `solve` takes.

Release 3 runs the same functions in a process of its own.
"""

import random
import statistics
import time
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

import tonga_balls as tb
from harness import Figure, numbers_from, one_core
from opponents import under_release_3
from positions import Part, close_endings

PART: Part = "reporting"
SIMULATIONS = 1000

SOLVED, PATIENCE = 60, 5
"""How many endings are timed, and the seconds after which a search is given up."""


def not_lost() -> list[tuple[tb.State, int]]:
    return [(state, value) for state, value in close_endings(PART) if value >= 0]


def mean_time_and_actions(simulations: int | None, seconds: float | None) -> list[float]:
    bot, states = tb.bots.Expert(simulations=simulations, seconds=seconds), not_lost()
    began = time.perf_counter()
    actions = [state.action(bot(state, random.Random(at))) for at, (state, _) in enumerate(states)]
    return [(time.perf_counter() - began) / len(actions), *actions]


def solving_times() -> list[float]:
    times = []
    for state, value in close_endings(PART)[:SOLVED]:
        began = time.perf_counter()
        with suppress(TimeoutError):
            if tb.solve(state, seconds=PATIENCE).value != value:
                raise RuntimeError(f"the value of {state.board} is not {value}")
        times.append(time.perf_counter() - began)
    return times


def in_release_3(call: str) -> list[float]:
    return numbers_from(under_release_3(f"import bench_endings; print(*bench_endings.{call})"))


def shares_kept(*choices: list[float]) -> list[float]:
    """For each list of actions, the share that keep the value."""
    endings = not_lost()
    results = [
        [state.play(int(action)) for (state, _), action in zip(endings, actions, strict=True)]
        for actions in choices
    ]
    distinct = list({state for states in results for state in states})
    values = dict(zip(distinct, tb.solve_all(tb.Positions(distinct)).values, strict=True))
    kept = [[-values[state] for state in states] for states in results]
    return list(np.equal(kept, [value for _, value in endings]).mean(axis=1))


def figures() -> Iterator[Figure]:
    with one_core():
        ours, theirs = solving_times(), in_release_3("solving_times()")
        seconds, *released = in_release_3(f"mean_time_and_actions({SIMULATIONS}, None)")
        _, *actions = mean_time_and_actions(None, seconds)
    for name, of in (("median", statistics.median), ("mean", statistics.mean)):
        times, ratio = (
            (f"{1000 * of(each):,.0f} ms" for each in (ours, theirs)),
            of(theirs) / of(ours),
        )
        yield Figure(f"solve, {name} of {SOLVED}", *times, f"{ratio:.1f}x", "2x", ratio >= 2)
    kept, before = shares_kept(actions, released)
    name = f"Values kept in {1000 * seconds:.1f} ms, of {len(actions)}"
    yield Figure(name, f"{kept:.1%}", f"{before:.1%}", target="95%", met=kept >= 0.95)
