"""The keywords of the Gymnasium environments, single and vector."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb
from tonga_balls._arguments import integer
from tonga_balls._errors import shown

ILLEGAL_REWARD = -1.0
"""No loss is worse, with any number of players."""


def checked_match(
    kind: type[tb.Tonga | tb.Balls],
    game: tb.Game | None,
    opponent: tb.Bot | None,
    seat: int | None,
    on_illegal: str,
) -> tuple[tb.Game, tb.Bot, int | None, str]:
    game = kind() if game is None else game
    if not isinstance(game, kind):
        raise TypeError(f"game must be a game such as {kind.__name__}(), not {shown(game)}")
    opponent = tb.bots.Random() if opponent is None else opponent
    if isinstance(opponent, type) or not callable(opponent):
        raise TypeError(f"opponent must be a bot, such as bots.Greedy(), not {shown(opponent)}")
    if on_illegal not in ("lose", "raise"):
        raise ValueError(f"on_illegal must be 'lose' or 'raise', not {shown(on_illegal)}")
    seat = None if seat is None else integer("seat", seat, 0, game.players - 1)
    return game, opponent, seat, on_illegal


def fresh_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def pick_seats(
    seat: int | None, game: tb.Game, count: int, generator: np.random.Generator
) -> NDArray[Any]:
    return generator.integers(game.players, size=count) if seat is None else np.full(count, seat)


def reply(opponent: tb.Bot, state: tb.State, rng: random.Random) -> int:
    """The opponent's action, which is legal."""
    try:
        move = opponent(state, rng)
        state.play(move)
    except Exception as error:
        error.add_note(f"from the opponent, at tonga_balls.loads({tb.dumps(state)!r})")
        raise
    return state.action(move)
