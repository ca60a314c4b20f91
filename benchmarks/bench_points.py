"""Whether the strong bots gain as many points with a head start, either way, as without one."""

from collections.abc import Iterator

import numpy as np

import tonga_balls as tb
from duels import SEED
from harness import Figure
from tonga_balls.bots import Expert, Level, Random

HEAD_STARTS = (-10, -5, -2, 2, 5, 10)
TARGET = 0.5
BOTS = {
    "level 7": (Level(7), 2000),
    "level 8": (Level(8), 600),
    "level 9": (Level(9), 400),
    "expert@1000": (Expert(simulations=1000), 200),
}


def gain(game: tb.Game, bots: list[tb.Bot], games: int, lead: int) -> float:
    """The points that seat 0 earns beyond the others' mean, when it starts with this lead."""
    points = [max(lead, 0), *[max(-lead, 0)] * (game.players - 1)]
    rules = type(game)(**game.options | {"head_start": points})
    opening = 2 if isinstance(game, tb.Tonga) else 0
    results = tb.simulate(rules, games, bots, opening=opening, seed=SEED, keep=False)
    own, *others = np.subtract(results.mean_scores, points)
    return own - np.mean(others)


def figures() -> Iterator[Figure]:
    games = {"Tonga": tb.Tonga(), "Balls": tb.Balls(), "Balls for 3": tb.Balls(3)}
    for name, game in games.items():
        for rival_name, rival in (("random", Random()), ("level 7", Level(7))):
            for bot_name, (bot, count) in BOTS.items():
                bots = [bot, *[rival] * (game.players - 1)]
                usual, *others = (gain(game, bots, count, lead) for lead in (0, *HEAD_STARTS))
                worst = max(abs(other - usual) for other in others)
                yield Figure(
                    f"{name}: {bot_name} v {rival_name}",
                    f"{min(others):.2f} to {max(others):.2f} pts",
                    f"{usual:.2f} without",
                    f"{worst:.2f}",
                    f"{TARGET}",
                    bool(worst <= TARGET),
                )
