"""Every set of rules that the package offers."""

from itertools import cycle, product

import pytest

import reference
import tonga_balls as tb

SCORINGS = ("sum", "squares", "product")
TIES = ("next_island", "draw", "second_player")
BALLS_BOARDS = [(5, 4), (5, 6), (7, 4), (7, 6), (7, 8), (9, 4), (9, 5), (9, 8)]  # size, colors

TONGA_GAMES = [
    tb.Tonga(size, diagonal=diagonal, islands=islands, scoring=scoring, ties=ties)
    for size, diagonal, islands, scoring, ties in product(
        range(3, 12), (True, False), (1, 2, 3), SCORINGS, TIES
    )
]
BALLS_GAMES = [
    tb.Balls(players, size=size, colors=colors, claims=claims)
    for (size, colors), players, claims in product(BALLS_BOARDS, (2, 3, 4), (False, True))
]


def with_head_start(game, *points):
    return type(game)(**game.options | {"head_start": points[: game.players]})


# Small ones leave the games close, and the largest tries the limits.
HEAD_STARTS = [(0, 1, 1, 2), (2, 0, 1, 0), (1, 4, 0, 3), (3, 2, 2, 3), (100, 99, 100, 0)]
for games, step in ((TONGA_GAMES, 7), (BALLS_GAMES, 2)):
    games += [with_head_start(g, *points) for g, points in zip(games[::step], cycle(HEAD_STARTS))]
ALL_GAMES = TONGA_GAMES + BALLS_GAMES

# For tests too slow to run on all: each value of each option, and each board, at least once.
SOME_GAMES = [
    tb.Tonga(),
    tb.Tonga(3, islands=1, ties="draw"),
    tb.Tonga(4, diagonal=False, islands=2, scoring="product"),
    tb.Tonga(5, scoring="squares", ties="second_player"),
    tb.Tonga(6, islands=1),
    tb.Tonga.taiji(7),
    tb.Tonga(8, islands=2, scoring="squares"),
    tb.Tonga(10, diagonal=False, ties="draw"),
    tb.Tonga(11, scoring="product"),
    tb.Balls(),
    tb.Balls(2, size=5, colors=4, claims=True),
    tb.Balls(4, size=5),
    tb.Balls(3, colors=4),
    tb.Balls(3, colors=8, claims=True),
    tb.Balls(2, size=9, colors=4),
    tb.Balls(3, size=9, colors=5),
    tb.Balls(4, size=9, claims=True),
    tb.Tonga(7, head_start=(0, 2)),
    tb.Balls(3, size=5, head_start=(0, 1, 1)),
]


def is_tonga(game):
    return isinstance(game, tb.Tonga)


def model_of(game):
    return (reference.Tonga if is_tonga(game) else reference.Balls)(**game.options)


def label(game):
    return "-".join(map(str, [type(game).__name__, *game.options.values()]))


all_games = pytest.mark.parametrize("game", ALL_GAMES, ids=label)
some_games = pytest.mark.parametrize("game", SOME_GAMES, ids=label)
both_games = pytest.mark.parametrize("game", [tb.Tonga(), tb.Balls(3, claims=True)], ids=label)
