"""The public functions."""

import math
from dataclasses import dataclass
from typing import Any

from tonga_balls._core.arguments import checked_game, number, real
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_PICTURE_SCALE, MIN_PICTURE_SCALE
from tonga_balls._core.public import public_in
from tonga_balls._core.values import MoveLike, Outcome
from tonga_balls._native import (
    Balls,
    BallsMove,
    Game,
    State,
    TongaState,
    cell_index,
    checked_state,
    flag,
    flatten,
    rasterize,
)
from tonga_balls._pictures import balls, canvas, tonga

_MIN_SWIPE = 3 / 8
"""In cells. A shorter drag is a click that slipped."""


@public_in("tonga_balls.render")
def svg(
    state: State,
    *,
    last_move: MoveLike | None = None,
    flat: bool = False,
    outcome: Outcome | None = None,
) -> str:
    """Draw a state as SVG. `last_move`, the move that led to it, is marked.

    The picture has no ids, styles or scripts, so any number of them can share a page. With
    `flat`, it is nothing but paths, for programs such as pygame that know little of SVG. A
    record's `outcome` shows who won a game that ended early.
    """
    game: Any = tonga if isinstance(checked_state("state", state), TongaState) else balls
    if outcome is not None and not isinstance(outcome, Outcome):
        raise TypeError(f"outcome must be an Outcome, such as record.outcome, not {shown(outcome)}")
    grid = canvas.Grid(state.game)
    board = game.board(state, grid, None if last_move is None else state.move(last_move))
    strips = [game.strip(state, seat) for seat in range(state.game.players)]
    picture = canvas.picture(state, outcome or state.outcome, grid, board, strips)
    return flatten(picture) if flag("flat", flat) else picture


@public_in("tonga_balls.render")
def png(
    state: State,
    *,
    last_move: MoveLike | None = None,
    scale: float = 2.0,
    outcome: Outcome | None = None,
) -> bytes:
    """Draw the same picture as PNG, with `scale` pixels for each of the SVG's."""
    scale = real("scale", scale, MAX_PICTURE_SCALE, low=MIN_PICTURE_SCALE)
    return rasterize(svg(state, last_move=last_move, outcome=outcome), scale)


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
        row, column = divmod(cell_index(self.game, cell), self.game.size)
        left, top = self.corner
        return left + (column + 0.5) * self.cell_size, top + (row + 0.5) * self.cell_size

    def cell_at(self, x: float, y: float) -> str | None:
        """The cell under a point, or `None` off the cells."""
        (column, row), size = self._in_cells(x, y), self.game.size
        if not (0 <= column < size and 0 <= row < size):
            return None
        return self.game.cells[int(row) * size + int(column)]

    def move_at(self, x: float, y: float) -> BallsMove | None:
        """In Balls, the push away from a click on the frame beside a line. It may be illegal."""
        (column, row), size = self._in_cells(x, y), self.game.size
        frame = canvas.MARGIN / self.cell_size
        for along, across, ways in ((column, row, "RL"), (row, column, "DU")):
            if -frame <= along < 0 or size <= along < size + frame:
                return self._push(across, ways[along > 0])
        return None

    def swipe(self, start: tuple[float, float], end: tuple[float, float]) -> BallsMove | None:
        """In Balls, the push of the line on which a drag starts, if it goes far enough."""
        (column, row), to = (self._in_cells(*_point(*p)) for p in (("start", start), ("end", end)))
        right, down, frame = to[0] - column, to[1] - row, canvas.MARGIN / self.cell_size
        is_on_board = all(-frame <= at < self.game.size + frame for at in (column, row))
        if not (is_on_board and math.hypot(right, down) >= _MIN_SWIPE):
            return None
        if abs(right) > abs(down):
            return self._push(row, "LR"[right > 0])
        return self._push(column, "UD"[down > 0])

    def _in_cells(self, x: float, y: float) -> tuple[float, float]:
        (left, top), side = self.corner, self.cell_size
        return float((number("x", x) - left) / side), float((number("y", y) - top) / side)

    def _push(self, line: float, way: str) -> BallsMove | None:
        if not isinstance(self.game, Balls) or not 0 <= line < self.game.size:
            return None
        diagonal = self.game.cells[int(line) * (self.game.size + 1)]
        return BallsMove(diagonal[1:] if way in "LR" else diagonal[0], way)


def _point(name: str, point: Any) -> tuple[float, float]:
    try:
        x, y = point
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a point (x, y), not {shown(point)}") from None
    return x, y


@public_in("tonga_balls.render")
def layout(game: Game) -> Layout:
    """The geometry of the game's pictures, to turn clicks into moves."""
    start, grid = checked_game(game).start(0), canvas.Grid(game)
    drawing: Any = tonga if isinstance(start, TongaState) else balls
    width, height = canvas.extent(
        grid, [drawing.strip(start, seat) for seat in range(game.players)]
    )
    left, top = canvas.board_corner(grid, width)
    corner = left + canvas.MARGIN, top + canvas.MARGIN
    return Layout(game, (int(width), int(height)), corner, canvas.CELL)
