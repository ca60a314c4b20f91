"""The functions of `tonga_balls.render`. They check their arguments, and Rust draws."""

from dataclasses import dataclass
from typing import Any

from tonga_balls._core.arguments import checked_game, number, real
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_PICTURE_SCALE, MIN_PICTURE_SCALE
from tonga_balls._core.public import public_in
from tonga_balls._core.values import MoveLike, Outcome
from tonga_balls._native import BallsMove, Game, Geometry, Scene, State, checked_state, flag
from tonga_balls._native import piece as piece_in_rust
from tonga_balls._records.record import Record


@public_in("tonga_balls.render")
def svg(
    state: State | Record,
    *,
    last_move: MoveLike | None = None,
    flat: bool = False,
    outcome: Outcome | None = None,
    pieces: bool = True,
    lang: str = "en",
) -> str:
    """Draw a state or a record as SVG, with no ids, styles or scripts.

    Args:
        state: A record is shown at its end, with its last move, its outcome and its names.
        last_move: The move that led to the state, as a `Move`, text or an action. It is marked.
        flat: Draw the PNG's picture with paths only, for limited SVG readers such as pygame's.
        outcome: Shows who won a game that ended early.
        pieces: If false, the board is drawn empty, so that you can animate each `piece` over it.
        lang: The language of the picture's text.
    """
    scene = _scene(state, last_move, outcome, pieces, lang)
    return scene.flat_svg() if flag("flat", flat) else scene.svg()


@public_in("tonga_balls.render")
def png(
    state: State | Record,
    *,
    last_move: MoveLike | None = None,
    scale: float = 2.0,
    outcome: Outcome | None = None,
    pieces: bool = True,
) -> bytes:
    """Draw the same picture as `svg`, as a PNG with `scale` pixels per SVG unit.

    It has no words: the seats are numbered from 1.
    """
    return _scene(state, last_move, outcome, pieces).png(_checked_scale(scale))


@public_in("tonga_balls.render")
def piece(game: Game, color: str, *, scale: float = 2.0) -> bytes:
    """One stone or ball as a transparent PNG of a cell's size. `color` is like `"r"` or `"red"`."""
    return piece_in_rust(checked_game(game), color, _checked_scale(scale))


def _scene(
    state: object, last_move: object, outcome: object, pieces: object, lang: str = "en"
) -> Scene:
    if outcome is not None and not isinstance(outcome, Outcome):
        raise TypeError(f"outcome must be an Outcome, such as record.outcome, not {shown(outcome)}")
    record: Any = state if isinstance(state, Record) else Record(checked_state("state", state), ())
    winners = outcome.winners if outcome else None
    return Scene(record._game, last_move, winners, flag("pieces", pieces), lang)


def _checked_scale(scale: object) -> float:
    return real("scale", scale, MAX_PICTURE_SCALE, low=MIN_PICTURE_SCALE)


@public_in("tonga_balls.render")
@dataclass(frozen=True)
class Layout:
    """Where the cells lie in every picture of a game, in the SVG's units."""

    game: Game
    size: tuple[int, int]
    """The picture's width and height."""
    corner: tuple[float, float]
    """The top left corner of the top left cell."""
    cell_size: int

    def center(self, cell: str) -> tuple[float, float]:
        """The middle of a cell such as `"e5"`."""
        return Geometry(self.game).center(cell)

    def arrow(self, move: MoveLike) -> tuple[float, float] | None:
        """The point on the frame where a push's arrow lies. Any other move has `None`."""
        return Geometry(self.game).arrow(move)

    def cell_at(self, x: float, y: float) -> str | None:
        """The cell under a point, or `None` off the cells."""
        return Geometry(self.game).cell_at(_point("the point", (x, y)))

    def move_at(self, x: float, y: float) -> BallsMove | None:
        """In Balls, the push that starts from a click on the board's frame. It may be illegal."""
        return Geometry(self.game).move_at(_point("the point", (x, y)))

    def swipe(self, start: tuple[float, float], end: tuple[float, float]) -> BallsMove | None:
        """In Balls, the push of the line on which a drag starts, if the drag is long enough."""
        return Geometry(self.game).swipe(_point("start", start), _point("end", end))


def _point(name: str, point: Any) -> tuple[float, float]:
    try:
        x, y = point
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a point (x, y), not {shown(point)}") from None
    return float(number("x", x)), float(number("y", y))


@public_in("tonga_balls.render")
def layout(game: Game) -> Layout:
    """The geometry of the game's pictures, to turn clicks into moves."""
    return Layout(game, *Geometry(checked_game(game)).measures())
