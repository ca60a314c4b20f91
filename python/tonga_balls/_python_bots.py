"""Playing games with bots that are Python code."""

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

from tonga_balls._errors import shown
from tonga_balls._native import State, dumps
from tonga_balls._values import Bot, MoveLike

Chooser: TypeAlias = Callable[[State], MoveLike]


def name_of(bot: Bot) -> str:
    name = getattr(bot, "__qualname__", None)
    return name if isinstance(name, str) else shown(bot)


def chooser(
    bots: Sequence[Bot], names: Sequence[str], seed: int, index: int, bot_seed: int
) -> Chooser:
    """The function that asks the seat's bot for each move of game `index`, and checks it."""
    rngs = [random.Random((bot_seed << 64 | index) << 2 | seat) for seat in range(len(bots))]

    def choose(state: State) -> MoveLike:
        seat = state.to_move
        try:
            move = bots[seat](state, rngs[seat])
            state.play(move)
        except Exception as error:
            error.add_note(
                f"from the bot {names[seat]} in seat {seat}, in game {index} of seed {seed}, "
                f"at tonga_balls.loads({dumps(state)!r})"
            )
            raise
        return move

    return choose
