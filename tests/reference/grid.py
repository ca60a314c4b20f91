"""A square of named cells. A board is a dict from the occupied cells to their colours."""

from functools import cache
from string import ascii_lowercase

from .errors import ParseError

# Steps of (row, column), with row 0 at the top: N, E, S, W, then NE, SE, SW, NW.
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
CORNERS = [(-1, 1), (1, 1), (1, -1), (-1, -1)]


class Grid:
    def __init__(self, size):
        self.size = size
        self.files = list(ascii_lowercase[:size])
        self.ranks = [str(rank) for rank in range(size, 0, -1)]
        self.rows = [[file + rank for file in self.files] for rank in self.ranks]
        self.columns = [[file + rank for rank in self.ranks] for file in self.files]
        self.cells = [cell for row in self.rows for cell in row]
        self.centre = self.rows[size // 2][size // 2]
        self.beside = {
            cell: [other for step in SIDES if (other := self.neighbour(cell, step))]
            for cell in self.cells
        }

    def neighbour(self, cell, step):
        """The cell one step away, or None beyond the edge."""
        row = self.ranks.index(cell[1:]) + step[0]
        column = self.files.index(cell[0]) + step[1]
        if 0 <= row < self.size and 0 <= column < self.size:
            return self.rows[row][column]
        return None

    def read(self, text, palette):
        rows = text.split("/")
        if len(rows) != self.size or any(len(row) != self.size for row in rows):
            raise ParseError(f"{text!r} is not {self.size} rows of {self.size} cells")
        letters = "".join(rows)
        if any(letter != "." and letter not in palette for letter in letters):
            raise ParseError(f"{text!r} has a colour that the game lacks")
        cells = zip(self.cells, letters, strict=True)
        return {cell: letter for cell, letter in cells if letter != "."}

    def write(self, board):
        return "/".join("".join(board.get(cell, ".") for cell in row) for row in self.rows)

    def plane(self, board, colour):
        """Rows of 1 where the board has the colour, else 0. The colour None marks empty cells."""
        return [[int(board.get(cell) == colour) for cell in row] for row in self.rows]

    def filled(self, value):
        return [[int(value)] * self.size for _ in self.rows]


@cache
def grid_of(size):
    return Grid(size)
