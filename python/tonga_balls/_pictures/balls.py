"""Balls' picture: the board of hollows, and a tray for each seat."""

from functools import cache

from tonga_balls._core.colors import BALL_COLORS
from tonga_balls._native import BallsMove, BallsState
from tonga_balls._pictures import canvas
from tonga_balls._pictures.canvas import CELL, MARGIN, at, element, square, text

_FRAME = "#2c3547"
_FLOOR = "#3a455b"
_HOLLOW = "#2a3243"
_RADIUS = 20
_SLOT = 44
# Laid over the ball of a colour that a tray lacks.
_FADE = element("circle", r=13, fill=_FLOOR, opacity=0.7)
# How far the arrow, which points right, is turned for each way.
_TURNS = {"R": 0, "D": 90, "L": 180, "U": 270}


def board(state: BallsState, grid: canvas.Grid, last_move: BallsMove | None) -> list[str]:
    game = state.game
    middle = (grid.side / 2, grid.side / 2)
    hollows = [
        square(grid.centre(cell), _RADIUS - 3, rx=_RADIUS, data_cell=cell) for cell in game.cells
    ]
    parts = [
        element("rect", width=grid.side, height=grid.side, rx=16, fill=_FRAME),
        square(middle, grid.size * CELL / 2 + 2, rx=12, fill=_FLOOR),
        element("g", *hollows, fill=_HOLLOW),
        grid.coordinates("#c3cbdc"),
    ]
    if last_move is not None and last_move.line and last_move.way:
        parts.append(_last_push(last_move.line, last_move.way, grid))
    for cell in game.cells:
        if color := state[cell]:
            parts.append(at(grid.centre(cell), _ball(color), data_piece=cell))
    return parts


@cache
def _ball(letter: str) -> str:
    color = BALL_COLORS[letter]
    shine = {"fill": "none", "stroke": "#fff", "stroke_width": 2.5, "stroke_linecap": "round"}
    return "".join(
        [
            element("circle", r=_RADIUS, cy=1.8, fill="#000", opacity=0.3),
            element("circle", r=_RADIUS, fill=color.fill),
            element("path", d="M16 -12A20 20 0 0 1 -12 16 22 22 0 0 0 16 -12Z", opacity=0.14),
            element("path", d="M-14.5 -6A15.7 15.7 0 0 1 -6 -14.5", opacity=0.55, **shine),
            element(
                "path", d=color.mark, fill="#3a2a10" if color.is_light else "#fff", opacity=0.85
            ),
        ]
    )


def _last_push(line: str, way: str, grid: canvas.Grid) -> str:
    """The line, lit, with an arrow on the side that it was pushed from."""
    is_rank = line in grid.ranks
    along = MARGIN + ((grid.ranks if is_rank else grid.files).index(line) + 0.5) * CELL
    middle = (grid.side / 2, along) if is_rank else (along, grid.side / 2)
    length = grid.size * CELL
    lane = element(
        "rect", x=-length / 2, y=-CELL / 2, width=length, height=CELL, rx=CELL / 2, opacity=0.3
    )
    arrow = at((-(length + MARGIN) / 2, 0), element("path", d="M-13 -14H3L15 0 3 14H-13Z"))
    turned = element("g", lane, arrow, fill=canvas.ACCENT, transform=f"rotate({_TURNS[way]})")
    edge = MARGIN / 2 - 2 if way in "RD" else grid.side - MARGIN / 2 + 2
    x, y = (edge, along) if is_rank else (along, edge)
    label = text(line, x, y, 15, fill=canvas.INK, text_anchor="middle")
    return element("g", at(middle, turned), label, data_part="last-move")


def strip(state: BallsState, seat: int) -> canvas.Strip:
    width = _SLOT * len(state.game.palette) + 10
    parts = [element("rect", width=width, height=38, rx=19, fill=_FLOOR)]
    for index, (letter, count) in enumerate(
        zip(state.game.palette, state.trays[seat], strict=True)
    ):
        ball = element("g", _ball(letter), transform="scale(0.56)")
        number = text(count, 14, 0, 14, fill="#fff") if count else _FADE
        place = (20 + _SLOT * index, 19)
        parts.append(at(place, ball, number, data_color=letter))
    return canvas.Strip(f"Seat {seat}", "".join(parts), width, 38)
