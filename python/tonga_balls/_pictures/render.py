"""The public functions."""

from dataclasses import dataclass
from typing import Any

from tonga_balls._core.arguments import checked_game, number, real
from tonga_balls._core.limits import MAX_PICTURE_SCALE, MIN_PICTURE_SCALE
from tonga_balls._core.public import public_in
from tonga_balls._core.values import MoveLike
from tonga_balls._native import (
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


@public_in("tonga_balls.render")
def svg(state: State, *, last_move: MoveLike | None = None, flat: bool = False) -> str:
    """Draw a state as SVG. `last_move`, the move that led to it, is marked.

    The picture has no ids, styles or scripts, so any number of them can share a page. With
    `flat`, it is nothing but paths, for programs such as pygame that know little of SVG.
    """
    game: Any = tonga if isinstance(checked_state("state", state), TongaState) else balls
    picture: str = game.draw(state, None if last_move is None else state.move(last_move))
    return flatten(picture) if flag("flat", flat) else picture


@public_in("tonga_balls.render")
def png(state: State, *, last_move: MoveLike | None = None, scale: float = 2.0) -> bytes:
    """Draw the same picture as PNG, with `scale` pixels for each of the SVG's."""
    scale = real("scale", scale, MAX_PICTURE_SCALE, low=MIN_PICTURE_SCALE)
    return rasterize(svg(state, last_move=last_move), scale)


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
        column = (number("x", x) - self.corner[0]) / self.cell_size
        row = (number("y", y) - self.corner[1]) / self.cell_size
        size = self.game.size
        if not (0 <= column < size and 0 <= row < size):
            return None
        return self.game.cells[int(row) * size + int(column)]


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
