"""The bots against those of release 3, which the first run builds."""

from collections.abc import Iterator

import numpy as np

import tonga_balls as tb
from duels import SEED, duel, one_among, pool
from harness import Figure, numbers_from, peak_bytes, peak_script
from opponents import Released, under_release_3
from positions import level_book
from tonga_balls.bots import Expert

DEALS, GAMES = 400, 300
OTHER_RULES = [
    *(tb.Tonga(size) for size in (5, 7, 11)),
    tb.Tonga.taiji(),
    tb.Tonga(scoring="product"),
    tb.Tonga(scoring="squares", islands=2, ties="draw"),
    tb.Tonga(head_start=(0, 1)),
    tb.Balls(),
    tb.Balls(head_start=(0, 2)),
    tb.Balls(size=5),
    tb.Balls(size=9),
    tb.Balls(claims=True),
    tb.Balls(3),
    tb.Balls(4),
]


def won_deals_kept() -> Figure:
    deals = tb.Positions([tb.Balls().start(SEED + number) for number in range(DEALS)])
    won = deals[np.flatnonzero(tb.solve_all(deals).values == 1)]
    bots = [Expert(seconds=0.005), Released(Expert(seconds=0.1))]
    winners = tb.simulate(won, len(won), bots, seed=SEED, executor=pool()).winners
    kept = int((winners[:, 0] & ~winners[:, 1]).sum())
    name, met = "Balls: won deals kept, 5 ms v 100 ms", kept >= 0.95 * len(won)
    return Figure(name, f"{kept} of {len(won)}", target="95%", met=met)


def tree_memory() -> Figure:
    """The growth of the peak between two searches of Tonga, in which neither tree is full."""
    few, many = 50_000, 250_000
    search = "tb.bots.Expert(simulations={}, memory_mb=4000)(tb.Tonga().start().play('b2,a1'))"

    def released(code: str) -> float:
        return numbers_from(under_release_3(peak_script(code)))[-1]

    ours, theirs = (
        (peak(search.format(many)) - peak(search.format(few))) / (many - few)
        for peak in (peak_bytes, released)
    )
    name, ratio = "Tonga: a tree's bytes for each simulation", theirs / ours
    return Figure(name, f"{ours:.0f}", f"{theirs:.0f}", f"{ratio:.1f}x", "3x", ratio >= 3)


def figures() -> Iterator[Figure]:
    yield tree_memory()
    for seconds, games in ((0.001, 2000), (0.005, 1200), (0.05, 400)):
        bot, name = Expert(seconds=seconds), f"Tonga from the level book, {1000 * seconds:g} ms"
        yield duel(name, level_book("reporting"), bot, Released(bot), games, 0.6)
    yield won_deals_kept()
    bot = Expert(seconds=0.005)
    for game in OTHER_RULES:
        if game.players == 2:
            yield duel(f"{game!r}, 5 ms", game, bot, Released(bot), GAMES)
        else:
            yield one_among(f"{game!r}, 5 ms", game, bot, Released(bot), GAMES // game.players)
