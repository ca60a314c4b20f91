"""What a match and a tournament cost beyond playing their games."""

from collections.abc import Iterator

import tonga_balls as tb
from harness import Figure, best_rates, one_core

GAMES = 50_000
BOTS = {"random": tb.bots.Random(), "greedy": tb.bots.Greedy()}


def extra_costs(game: tb.Game) -> Iterator[Figure]:
    first, second = BOTS.values()
    keywords = {"opening": 2, "seed": 1, "threads": 1}

    def both_seatings() -> int:
        seatings = [first, second], [second, first]
        return sum(tb.simulate(game, GAMES // 2, bots, **keywords).games for bots in seatings)

    # Bounds so close together never let the test decide.
    contests = {
        "match": lambda: tb.match(game, first, second, GAMES, **keywords).games,
        "match with sprt": lambda: (
            tb.match(game, first, second, GAMES, sprt=(0, 1e-6), **keywords).games
        ),
        "tournament": lambda: tb.tournament(game, BOTS, GAMES, **keywords).games,
    }
    with one_core():
        peer, *rates = best_rates(both_seatings, *contests.values(), rounds=9)
    for name, rate in zip(contests, rates, strict=True):
        extra, name = peer / rate - 1, f"{name}, {type(game).__name__}, on top of simulate"
        yield Figure(
            name,
            f"{rate:,.0f} games/s",
            f"{peer:,.0f}/s",
            f"{extra:+.0%}",
            "+10%",
            extra < 0.1,
            1 / rate,
        )


def figures() -> Iterator[Figure]:
    yield from extra_costs(tb.Tonga())
    yield from extra_costs(tb.Balls())
