"""Prints the fairest head start for each size of Tonga and each table of Balls, for balance.md."""

from itertools import product

import numpy as np

import tonga_balls as tb

CHOOSING, REPORTING = 1, 2
"""The seeds. The games that chose a head start would flatter it."""


def shares(game: tb.Game, games: int, seed: int) -> np.ndarray:
    """By game and seat, of the win. Small boards mislead a weak bot, and cost little."""
    is_small = isinstance(game, tb.Tonga) and game.size <= 6
    bot = tb.bots.Expert(simulations=1000 if is_small else 200)
    winners = tb.simulate(game, games, bot, seed=seed).winners
    return winners / winners.sum(axis=1, keepdims=True)


def fairest(game: tb.Game, games: int) -> tb.Game:
    """Gives a point to the seat that does worst, again and again, and keeps the most even rules."""
    points, gaps = np.zeros(game.players, int), {}
    while (rules := type(game)(**game.options | {"head_start": points})) not in gaps:
        means = shares(rules, games, CHOOSING).mean(axis=0)
        gaps[rules] = np.ptp(means)
        points[means.argmin()] += gaps[rules] > 0.05
        points -= points.min()
    return min(gaps, key=gaps.__getitem__)


def main() -> None:
    tables = [
        tb.Balls(players, claims=claims) for players, claims in product((2, 3, 4), (False, True))
    ]
    for game in [*map(tb.Tonga, range(3, 12)), *tables]:
        games = 160 if isinstance(game, tb.Tonga) else 600
        rules = fairest(game, games // 3)
        means = shares(rules, games, REPORTING).mean(axis=0)
        print(f"{rules!r}: {', '.join(f'{mean:.0%}' for mean in means)} of {games}", flush=True)


if __name__ == "__main__":
    main()
