"""The bots against those of release 3, which the first run builds."""

from collections.abc import Iterator

import tonga_balls as tb
from duels import SEED, duel, one_among, pool
from harness import Figure
from opponents import Released
from tonga_balls.bots import Expert

DEALS = 100
OTHER_RULES = [
    *(tb.Tonga(size) for size in (5, 7, 11)),
    tb.Tonga.taiji(),
    tb.Tonga(scoring="product"),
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
    deals = [tb.Balls().start(SEED + number) for number in range(DEALS)]
    solutions = pool().map(tb.solve, deals)
    won = [deal for deal, solution in zip(deals, solutions, strict=True) if solution.value == 1]
    bots = [Expert(seconds=0.005), Released(Expert(seconds=0.1))]
    winners = tb.simulate(tb.Positions(won), len(won), bots, seed=SEED, executor=pool()).winners
    kept = int((winners[:, 0] & ~winners[:, 1]).sum())
    name, met = "Balls: won deals kept, 5 ms v 100 ms", kept >= 0.95 * len(won)
    return Figure(name, f"{kept} of {len(won)}", target="95%", met=met)


def equal_time(
    name: str, game: tb.Game, seconds: float, games: int, target: float | None
) -> Figure:
    bot, name = Expert(seconds=seconds), f"{name}, {1000 * seconds:g} ms"
    if game.players == 2:
        return duel(name, game, bot, Released(bot), games, target)
    return one_among(name, game, bot, Released(bot), games // game.players, target)


def figures() -> Iterator[Figure]:
    for seconds, games in ((0.001, 1000), (0.005, 600), (0.05, 160)):
        yield equal_time("Tonga", tb.Tonga(), seconds, games, None)
    yield won_deals_kept()
    for seconds, games in ((0.005, 240), (0.05, 24)):
        for game in OTHER_RULES:
            yield equal_time(repr(game), game, seconds, games, None)
