"""The public functions, which load the drawings on first use."""

from typing import Any

from tonga_balls._core.arguments import real
from tonga_balls._core.imports import importing
from tonga_balls._core.limits import MAX_PICTURE_SCALE, MIN_PICTURE_SCALE
from tonga_balls._core.public import public_in
from tonga_balls._core.values import MoveLike
from tonga_balls._native import State, TongaState, checked_state, flag, flatten, rasterize


@public_in("tonga_balls.render")
def svg(state: State, *, last_move: MoveLike | None = None, flat: bool = False) -> str:
    """Draw a state as SVG. `last_move`, the move that led to it, is marked.

    The picture has no ids, styles or scripts, so any number of them can share a page. With
    `flat`, it is nothing but paths, for programs such as pygame that know little of SVG.
    """
    with importing():
        from tonga_balls._pictures import balls, tonga

    game: Any = tonga if isinstance(checked_state("state", state), TongaState) else balls
    picture: str = game.draw(state, None if last_move is None else state.move(last_move))
    return flatten(picture) if flag("flat", flat) else picture


@public_in("tonga_balls.render")
def png(state: State, *, last_move: MoveLike | None = None, scale: float = 2.0) -> bytes:
    """Draw the same picture as PNG, with `scale` pixels for each of the SVG's."""
    scale = real("scale", scale, MAX_PICTURE_SCALE, low=MIN_PICTURE_SCALE)
    return rasterize(svg(state, last_move=last_move), scale)
