"""The one drawing of each game, as SVG."""

from __future__ import annotations

import tonga_balls as tb
from tonga_balls._pictures import balls, tonga
from tonga_balls._values import MoveLike


def draw(state: tb.State, last_move: MoveLike | None) -> str:
    if isinstance(state, tb.TongaState):
        return tonga.draw(state, None if last_move is None else state.move(last_move))
    if isinstance(state, tb.BallsState):
        return balls.draw(state, None if last_move is None else state.move(last_move))
    raise TypeError(f"can only draw a state, such as game.start(), not {type(state).__name__}")
