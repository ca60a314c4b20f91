"""Looking inside simulations, against the time that playing them takes."""

from collections.abc import Callable, Iterator

import tonga_balls as tb
from harness import Figure, Work, best_rates, one_core

GAMES = 20_000
ROUNDS = 9


def after_playing(game: tb.Game, look: Callable[[tb.Results], object]) -> Work:
    """Results that nobody has looked into, made beforehand for each round."""
    fresh = [tb.simulate(game, GAMES, seed=1) for _ in range(ROUNDS)]
    return lambda: (look(fresh.pop()), GAMES)[1]


LOOKS: dict[str, Callable[[tb.Results], object]] = {
    "actions": lambda results: results.actions,
    "scores after every move": lambda results: results.trajectories()[0].scores,
}


def of_games(game: tb.Game) -> Iterator[Figure]:
    playing, *looking = best_rates(
        lambda: tb.simulate(game, GAMES, seed=1, threads=1).games,
        *(after_playing(game, look) for look in LOOKS.values()),
        rounds=ROUNDS,
    )
    for name, rate in zip(LOOKS, looking, strict=True):
        yield Figure(
            f"{type(game).__name__}, {name}",
            f"{1e9 / rate:,.0f} ns a game",
            f"{1e9 / playing:,.0f} ns to play",
            f"{playing / rate:.1f}x",
            cost=1 / rate,
        )


def of_positions() -> Iterator[Figure]:
    middle = tb.simulate(tb.Tonga(), GAMES, seed=1).positions(20)
    works: dict[str, Work] = {
        "scores": lambda: len(middle.scores),
        "boards": lambda: len(middle.boards),
        "island_sizes(3)": lambda: len(middle.island_sizes(3)),
        "island_labels()": lambda: len(middle.island_labels()),
        "gains()": lambda: len(middle.gains()),
    }
    for name, rate in zip(works, best_rates(*works.values(), rounds=15), strict=True):
        yield Figure(f"Tonga, {name} at move 20", f"{1e9 / rate:.0f} ns each", cost=1 / rate)


def figures() -> Iterator[Figure]:
    with one_core():
        for game in (tb.Tonga(), tb.Balls()):
            yield from of_games(game)
        yield from of_positions()
