"""What the pictures of both games share: elements, the grid, and the layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from tonga_balls._core.values import Outcome
from tonga_balls._native import Game, State

CELL = 48
MARGIN = 36
PAPER = "#f7f3ea"
INK = "#22303a"
FAINT_INK = "#5d6b74"
ACCENT = "#ffb020"
_FONT = "DejaVu Sans, Verdana, sans-serif"
_LABEL_WIDTH = 120
_SCORE = {"fill": INK, "text_anchor": "end"}
_PADDING = 12
_GAP = 6

Point = tuple[float, float]


def element(tag: str, *children: str, **attributes: object) -> str:
    """An SVG element. Underscores in the attributes' names become hyphens."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(_plain(value))}"' for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def _plain(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def text(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    """Text that is centred on `y`. Viewers disagree on `dominant-baseline`, so it is shifted."""
    return element("text", escape(str(words)), x=x, y=y + 0.36 * size, font_size=size, **attributes)


def at(point: Point, *children: str, **attributes: object) -> str:
    return element("g", *children, transform=f"translate({point[0]:g} {point[1]:g})", **attributes)


def square(point: Point, half: float, **attributes: object) -> str:
    x, y = point
    return element("rect", x=x - half, y=y - half, width=2 * half, height=2 * half, **attributes)


class Grid:
    """Where the cells of a game are."""

    def __init__(self, game: Game) -> None:
        self.size = game.size
        self.side = self.size * CELL + 2 * MARGIN
        self.places = {
            cell: divmod(index, self.size)[::-1] for index, cell in enumerate(game.cells)
        }
        self.files = [cell[0] for cell in game.cells[: self.size]]
        self.ranks = [cell[1:] for cell in game.cells[:: self.size]]

    def centre(self, cell: str) -> Point:
        column, row = self.places[cell]
        return MARGIN + (column + 0.5) * CELL, MARGIN + (row + 0.5) * CELL

    def coordinates(self, color: str) -> str:
        labels = []
        for index, names in enumerate(zip(self.files, self.ranks, strict=True)):
            along = MARGIN + (index + 0.5) * CELL
            for edge in (MARGIN / 2, self.side - MARGIN / 2):
                labels += [text(names[0], along, edge, 15), text(names[1], edge, along, 15)]
        return element("g", *labels, fill=color, text_anchor="middle", data_part="coordinates")


@dataclass(frozen=True)
class Strip:
    """A seat's row under the board: a label, a score, and a drawing of how it came about."""

    label: str
    drawing: str
    width: float
    height: float


def extent(grid: Grid, strips: Sequence[Strip]) -> Point:
    """The width and the height of the whole picture."""
    width = max(grid.side, *(_LABEL_WIDTH + strip.width + _PADDING for strip in strips))
    height = grid.side + sum(strip.height + _GAP for strip in strips) - _GAP
    return width + 2 * _PADDING, height + 3 * _PADDING


def board_corner(grid: Grid, width: float) -> Point:
    return (width - grid.side) / 2, _PADDING


def picture(
    state: State, outcome: Outcome | None, grid: Grid, board: Sequence[str], strips: Sequence[Strip]
) -> str:
    """The board above the seats' strips, each a nested `svg` that a page can lift out."""
    width, height = extent(grid, strips)
    parts = [_part("board", *board_corner(grid, width), grid.side, grid.side, *board)]
    y: float = grid.side + 2 * _PADDING
    left = min((width - grid.side) / 2 + 6, width - _PADDING - _LABEL_WIDTH - strips[0].width)
    for seat, strip in enumerate(strips):
        middle = y + strip.height / 2
        standing = _standing(state, outcome, seat)
        parts += [
            text(strip.label, left, middle - (8 if standing else 0), 14, fill=INK),
            text(standing, left, middle + 10, 11, fill=FAINT_INK),
            *_score(state, seat, left + _LABEL_WIDTH - 14, middle),
            _part("seat", left + _LABEL_WIDTH, y, strip.width, strip.height, strip.drawing),
        ]
        y += strip.height + _GAP
    title = f"{type(state.game).__name__}, scores {'-'.join(map(str, state.scores))}"
    return element(
        "svg",
        element("title", title),
        element("rect", width=width, height=height, rx=18, fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        font_family=_FONT,
        role="img",
    )


def _score(state: State, seat: int, right: float, middle: float) -> list[str]:
    """Below a score with a head start stands the sum that makes it."""
    score, head_start = state.scores[seat], state.game.head_start
    if not head_start or not head_start[seat]:
        return [text(score, right, middle, 20, **_SCORE)]
    parts = f"{score - head_start[seat]}+{head_start[seat]}"
    below = text(parts, right, middle + 11, 10, fill=FAINT_INK, text_anchor="end")
    return [text(score, right, middle - 7, 20, **_SCORE), below]


def _standing(state: State, outcome: Outcome | None, seat: int) -> str:
    if outcome is None:
        return "to move" if seat == state.to_move else ""
    winners = outcome.winners
    return "" if seat not in winners else "wins" if len(winners) == 1 else "draws"


def _part(name: str, x: float, y: float, width: float, height: float, *children: str) -> str:
    box = {"x": x, "y": y, "width": width, "height": height, "viewBox": f"0 0 {width:g} {height:g}"}
    return element("svg", *children, data_part=name, font_family=_FONT, **box)
