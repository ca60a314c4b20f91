"""The bots against those of release 2, which the first run builds."""

from collections.abc import Iterator
from functools import partial

import tonga_balls as tb
from against import installed
from duels import SEED, duel, one_among, pool
from harness import Figure, in_new_process, numbers_from, one_core, speed_up
from opponents import RELEASE_2, Released
from tonga_balls.bots import Expert, Level

DEALS = 100
OTHER_RULES = [
    *(tb.Tonga(size) for size in (5, 7, 11)),
    tb.Tonga.taiji(),
    tb.Tonga(scoring="product"),
    tb.Balls(),
    tb.Balls(size=5),
    tb.Balls(size=9),
    tb.Balls(claims=True),
    tb.Balls(3),
    tb.Balls(4),
]


def won_deals_kept() -> Figure:
    deals = [tb.Balls().start(SEED + number) for number in range(DEALS)]
    solutions = pool().map(tb.solve, deals)
    won = [deal for deal, solution in zip(deals, solutions, strict=True) if solution.value == 1]
    bots = [Expert(seconds=0.005), Released(Expert(seconds=0.1))]
    winners = tb.simulate(tb.Positions(won), len(won), bots, seed=SEED, executor=pool()).winners
    kept = int((winners[:, 0] & ~winners[:, 1]).sum())
    name, met = "Balls: won deals kept, 5 ms v 100 ms", kept >= 0.95 * len(won)
    return Figure(name, f"{kept} of {len(won)}", target="95%", met=met)


_RATE = """
import time, tonga_balls as tb
began = time.perf_counter()
tb.simulate(tb.Tonga(), {games}, tb.bots.{bot!r}, opening=2, seed=1, threads=1)
print({games} / (time.perf_counter() - began))
"""


def quick_games() -> Figure:
    def rate(bot: tb.Bot, games: int, **environment: str) -> float:
        return numbers_from(in_new_process(_RATE.format(bot=bot, games=games), **environment))[0]

    theirs = partial(rate, Level(7), 100, PYTHONPATH=str(installed(RELEASE_2)))
    with one_core():
        rates = [(rate(Expert(simulations=1), 1000), theirs()) for _ in range(3)]
    return speed_up(
        "Tonga: the network v level 7", "games", *map(max, zip(*rates, strict=True)), 10
    )


def equal_time(
    name: str, game: tb.Game, seconds: float, games: int, target: float | None
) -> Figure:
    bot, name = Expert(seconds=seconds), f"{name}, {1000 * seconds:g} ms"
    if game.players == 2:
        return duel(name, game, bot, Released(bot), games, target)
    return one_among(name, game, bot, Released(bot), games // game.players, target)


def figures() -> Iterator[Figure]:
    yield quick_games()
    quick, tonga = Expert(simulations=1), tb.Tonga()
    yield duel("Tonga: the network's score v level 7", tonga, quick, Released(Level(7)), 2000, 0.5)
    for seconds, games in ((0.001, 1000), (0.005, 600), (0.05, 160)):
        yield equal_time("Tonga", tonga, seconds, games, 0.58)
    yield won_deals_kept()
    for seconds, games in ((0.005, 240), (0.05, 24)):
        for game in OTHER_RULES:
            yield equal_time(repr(game), game, seconds, games, None)
