"""`solve`: fresh Balls deals, Tonga endings and small Tonga boards."""

import statistics
import time
from collections.abc import Iterator

import tonga_balls as tb
from harness import Figure, one_core, rate
from peers import yardstick

DEALS = 100
ENDINGS = 10


def seconds_to_solve(state: tb.State) -> float:
    began = time.perf_counter()
    tb.solve(state)
    return time.perf_counter() - began


def balls() -> Iterator[Figure]:
    deals = [tb.Balls().start(seed) for seed in range(DEALS)]
    peer, rounds = rate(yardstick), []
    for _ in range(2):
        rounds.append([seconds_to_solve(deal) for deal in deals])
        peer = max(peer, rate(yardstick))
    times = [min(both) for both in zip(*rounds, strict=True)]
    for name, seconds in (("median", statistics.median(times)), (f"worst of {DEALS}", max(times))):
        columns = f"{seconds * 1000:,.1f} ms", f"{peer:,.0f}/s", f"{seconds * peer:,.0f}"
        yield Figure(f"Balls deal, {name}, in yardstick games", *columns, cost=seconds)


def tonga_endings() -> Iterator[Figure]:
    """Goes back through random games, a move at a time, until most take over a second."""
    results = tb.simulate(tb.Tonga(), ENDINGS, seed=1)
    games = [list(results.replay(index).states()) for index in range(ENDINGS)]
    for empty in range(25, 81, 2):
        solved = sum(is_solved_in_a_second(game[(81 - empty) // 2]) for game in games)
        yield Figure(f"Tonga, {empty} empty cells, solved in 1 s", f"{solved} of {ENDINGS}")
        if solved < ENDINGS / 2:
            return


def is_solved_in_a_second(state: tb.State) -> bool:
    try:
        tb.solve(state, seconds=1)
    except TimeoutError:
        return False
    return True


def figures() -> Iterator[Figure]:
    with one_core():
        yield from balls()
        yield from tonga_endings()
        for size in (3, 4):
            start = tb.Tonga(size).start()
            name = f"Tonga {size}x{size}, whose value is {tb.solve(start).value}"
            seconds = seconds_to_solve(start)
            yield Figure(name, f"{seconds * 1000:,.1f} ms", cost=seconds)
