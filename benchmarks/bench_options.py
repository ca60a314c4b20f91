"""Other sizes, options and starts, which run on the same kernels as the default rules."""

from collections.abc import Iterator

import tonga_balls as tb
from harness import Figure, best_rates, one_core

GAMES = 200_000


def halfway(game: tb.Game) -> tb.State:
    states = tb.simulate(game, 1, seed=1).replay(0).states()
    return states[len(states) // 2]


def figures() -> Iterator[Figure]:
    starts: dict[str, tb.Game | tb.State] = {
        "Tonga(5)": tb.Tonga(5),
        "Tonga(11)": tb.Tonga(11),
        "Tonga.taiji(9)": tb.Tonga.taiji(9),
        "Tonga(), from halfway": halfway(tb.Tonga()),
        "Balls(4, claims=True)": tb.Balls(4, claims=True),
        "Balls(size=5)": tb.Balls(size=5),
        "Balls(size=9)": tb.Balls(size=9),
        "Balls(size=9, colors=4)": tb.Balls(size=9, colors=4),
        "Balls(), from halfway": halfway(tb.Balls()),
    }
    with one_core():
        for name, start in starts.items():
            [games] = best_rates(lambda at=start: tb.simulate(at, GAMES, seed=1).games, rounds=3)
            moves = games * tb.simulate(start, 10_000, seed=1).mean_length
            yield Figure(name, f"{games:,.0f} games/s, {1e9 / moves:.1f} ns a move", cost=1 / games)
