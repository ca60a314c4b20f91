"""`Expert` against that of release 1, whose Python the variable RELEASE_1 names."""

import os
from collections.abc import Iterator

import tonga_balls as tb
from duels import SEED, duel, one_among, pool
from harness import Figure
from opponents import OtherExpert
from tonga_balls.bots import Expert

DEALS = 200
OTHER_RULES = [
    *(tb.Tonga(size) for size in (5, 7, 11)),
    tb.Tonga.taiji(),
    tb.Tonga(scoring="product"),
    tb.Balls(),
    tb.Balls(size=5),
    tb.Balls(size=9),
    tb.Balls(claims=True),
]


def won_deals_kept(python: str) -> Figure:
    deals = [tb.Balls().start(SEED + number) for number in range(DEALS)]
    solutions = pool().map(tb.solve, deals)
    won = [deal for deal, solution in zip(deals, solutions, strict=True) if solution.value == 1]
    bots = [Expert(seconds=0.005), OtherExpert(python, 0.1)]
    winners = tb.simulate(tb.Positions(won), len(won), bots, seed=SEED, executor=pool()).winners
    kept = int((winners[:, 0] & ~winners[:, 1]).sum())
    name, met = "Balls: won deals kept, 5 ms v 100 ms", kept >= 0.95 * len(won)
    return Figure(name, f"{kept} of {len(won)}", target="95%", met=met)


def at(seconds: float, python: str, games: int, deals: int) -> Iterator[Figure]:
    bots, clock = (Expert(seconds=seconds), OtherExpert(python, seconds)), f"{1000 * seconds:g} ms"
    yield duel(f"Tonga, {clock}", tb.Tonga(), *bots, games, 0.7)
    yield one_among(f"Balls, one among three, {clock}", tb.Balls(3), *bots, deals, 0.38)
    yield one_among(f"Balls, one among four, {clock}", tb.Balls(4), *bots, deals, 0.29)


def figures() -> Iterator[Figure]:
    if not (python := os.environ.get("RELEASE_1")):
        yield Figure("Left out: RELEASE_1 is not set", "")
        return
    yield from at(0.005, python, games=600, deals=400)
    yield won_deals_kept(python)
    for game in OTHER_RULES:
        yield duel(f"{game!r}, 5 ms", game, Expert(seconds=0.005), OtherExpert(python, 0.005), 200)
    yield from at(0.05, python, games=160, deals=70)
