"""Each level against the one below. No clock is involved, so the figures repeat."""

from collections.abc import Iterator

import tonga_balls as tb
from duels import SEED, duel
from harness import Figure
from tonga_balls.bots import Level, Random

GAMES = {tb.Tonga(): [2000] * 6 + [1000, 1000, 300, 40], tb.Balls(): [10_000] * 9 + [400]}
OTHER_RULES = [tb.Tonga(5), tb.Tonga(11), tb.Balls(size=5), tb.Balls(3), tb.Balls(4, size=9)]


def figures() -> Iterator[Figure]:
    bots = [Random(), *map(Level, range(1, 11))]
    for game, counts in GAMES.items():
        for n, games in enumerate(counts, 1):
            results = tb.match(game, bots[n], bots[n - 1], games, seed=SEED)
            elo = f"{results.elo.value:+.0f} ({results.elo.low:.0f} to {results.elo.high:.0f})"
            name = f"{type(game).__name__}: level {n} v the one below, Elo"
            yield Figure(name, elo, f"{games} games", f"{results.score.value:.1%}")
    for game in OTHER_RULES:
        for n in range(2, 10):
            games = 100 if isinstance(game, tb.Tonga) else 1500
            yield duel(f"{game!r}: level {n}", game, bots[n], bots[n - 1], games, 0.5)
