"""What `tournament` costs beyond playing its games."""

from collections.abc import Iterator

import tonga_balls as tb
from harness import Figure, best_rates, one_core, speed_up

GAMES = 5_000


def figures() -> Iterator[Figure]:
    game, bots = tb.Balls(), {"random": tb.bots.Random(), "greedy": tb.bots.Greedy()}
    with one_core():
        ours, peer = best_rates(
            lambda: tb.tournament(game, bots, GAMES, seed=1, threads=1).games,
            lambda: tb.simulate(game, GAMES, list(bots.values()), seed=1, threads=1).games,
        )
    yield speed_up("tournament, Balls, against simulate", "games", ours, peer, None)
