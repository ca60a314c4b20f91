"""Tonga's picture: stones in a sea, with the islands that score drawn as land."""

from functools import cache
from typing import NamedTuple

from tonga_balls._native import TongaMove, TongaState
from tonga_balls._pictures import canvas
from tonga_balls._pictures.canvas import CELL, at, element, square, text
from tonga_balls._pictures.outline import outline

_FRAME = "#17566b"
_SEA = "#3d93a8"
_RADIUS = 17.5
_SIZES_SHOWN = 6


class _Look(NamedTuple):
    name: str
    stone: str
    rim: str
    ink: str
    land: str
    shore: str
    mark: str


_RING = element("circle", r=4.5, fill="none", stroke="#a9a08c", stroke_width=1.8)
_DIAMOND = element("path", d="M0 -5 5 0 0 5 -5 0Z", fill="#75828f")
_LOOKS = [
    _Look("White", "#fffdf7", "#b3a88e", canvas.INK, "#ecd9a8", "#fff6dc", _RING),
    _Look("Black", "#1d232b", "#05080b", "#ffffff", "#666c7e", "#101820", _DIAMOND),
]


def board(state: TongaState, grid: canvas.Grid, last_move: TongaMove | None) -> list[str]:
    game = state.game
    parts = [
        element("rect", width=grid.side, height=grid.side, rx=16, fill=_FRAME),
        grid.coordinates("#cfe8ee"),
    ]
    cells = [square(grid.centre(cell), CELL / 2 - 1, rx=5, data_cell=cell) for cell in game.cells]
    parts.append(element("g", *cells, fill=_SEA))

    sizes: dict[str, int] = {}
    for seat, look in enumerate(_LOOKS):
        for island in state.islands(seat)[: game.islands]:
            shape = outline({grid.places[cell] for cell in island})
            paint = {"fill": look.land, "stroke": look.shore, "stroke_width": 2}
            parts.append(element("path", d=shape, data_part="island", **paint))
            sizes[_middle_stone(island, grid)] = len(island)

    for cell in game.cells:
        if color := state[cell]:
            stone = _stone(_LOOKS[game.palette.index(color)], sizes.get(cell))
            parts.append(at(grid.centre(cell), stone, data_piece=cell))
    if last_move is not None:
        parts.append(_last_move(state, last_move, grid))
    return parts


def _middle_stone(island: frozenset[str], grid: canvas.Grid) -> str:
    """The stone nearest to the others, which carries the island's size."""
    places = [grid.places[cell] for cell in island]

    def spread(cell: str) -> int:
        column, row = grid.places[cell]
        return sum((column - x) ** 2 + (row - y) ** 2 for x, y in places)

    return min(sorted(island), key=spread)


@cache
def _stone(look: _Look, size: int | None) -> str:
    face = look.mark if size is None else text(size, 0, 0, 18, fill=look.ink, text_anchor="middle")
    shadow = element("circle", r=_RADIUS, cy=1.8, fill="#000", opacity=0.28)
    return shadow + element("circle", r=_RADIUS, fill=look.stone, stroke=look.rim) + face


def _last_move(state: TongaState, move: TongaMove, grid: canvas.Grid) -> str:
    cells = sorted([move.white, move.black])
    # An action names the stones from its mover's side, so the colours may come either way round.
    if {state[cell] for cell in cells} != set(state.game.palette):
        raise ValueError(
            f"{move} cannot be the last move: its stones are not on this board; "
            "draw the state after the move"
        )
    rings = [at(grid.centre(cell), element("circle", r=_RADIUS + 0.5)) for cell in cells]
    return element(
        "g", *rings, fill="none", stroke="#ff7a1a", stroke_width=4, data_part="last-move"
    )


def strip(state: TongaState, seat: int) -> canvas.Strip:
    """The sizes of the largest islands: on stones where they score, and faint after that."""
    look = _LOOKS[seat]
    parts = []
    for index, size in enumerate(state.island_sizes(seat)[:_SIZES_SHOWN]):
        scores = index < state.game.islands
        faint = text(size, 0, 0, 15, fill=canvas.FAINT_INK, text_anchor="middle")
        parts.append(at((20 + 40 * index, 20), _stone(look, size) if scores else faint))
    return canvas.Strip(look.name, "".join(parts), 40 * _SIZES_SHOWN, 42)
