"""Tonga: each move places a white and a black stone, and the largest islands score."""

import math
import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import zip_longest

from .errors import IllegalMoveError, InvalidPositionError, ParseError
from .grid import CORNERS, SIDES, grid_of
from .outcome import Outcome, leaders
from .preview import Preview

PALETTE = "wb"
SEATS = (0, 1)


@cache
def placements(size, diagonal):
    """Each action that stays on the board, with the cells of the mover's stone and the other."""
    grid = grid_of(size)
    steps = SIDES + CORNERS if diagonal else SIDES
    return {
        direction * size**2 + number: (own, other)
        for direction, step in enumerate(steps)
        for number, own in enumerate(grid.cells)
        if (other := grid.neighbour(own, step))
    }


@dataclass(frozen=True)
class Tonga:
    size: int = 9
    diagonal: bool = True
    islands: int = 3
    scoring: str = "sum"
    ties: str = "next_island"
    head_start: tuple = (0, 0)

    players = 2
    palette = PALETTE

    @property
    def grid(self):
        return grid_of(self.size)

    @property
    def placements(self):
        return placements(self.size, self.diagonal)

    @property
    def num_actions(self):
        return (8 if self.diagonal else 4) * self.size**2

    def start(self, rng=None):
        return TongaState(self, {})

    def position(self, board, *, to_move=None):
        state = TongaState(self, self.grid.read(board, PALETTE))
        colours = list(state.stones.values())
        if colours.count("w") != colours.count("b"):
            raise InvalidPositionError("every move places one stone of each colour")
        if to_move not in (None, state.to_move):
            raise InvalidPositionError("the number of stones says who moves")
        return state


@dataclass(frozen=True)
class TongaState:
    game: Tonga
    stones: dict

    @property
    def board(self):
        return self.game.grid.write(self.stones)

    @property
    def to_move(self):
        moves_made = len(self.stones) // 2
        return moves_made % 2

    # Moves

    def legal_actions(self):
        return list(self._legal_actions)

    @cached_property
    def _legal_actions(self):
        return [
            action
            for action, (own, other) in self.game.placements.items()
            if own not in self.stones and other not in self.stones
        ]

    def move(self, action):
        """The notation of an action: white first, whoever moves."""
        if action not in self.game.placements:
            raise IllegalMoveError(f"action {action} is not on the board")
        own, other = self.game.placements[action]
        return f"{own},{other}" if self.to_move == 0 else f"{other},{own}"

    def action(self, move):
        if not re.fullmatch(r"[a-z][1-9][0-9]?,[a-z][1-9][0-9]?", move):
            raise ParseError(f"{move!r} is not two cells")
        for action in self.game.placements:
            if self.move(action) == move:
                return action
        raise IllegalMoveError(f"{move} is not two touching cells of the board")

    def preview(self, move):
        action = self.action(move) if isinstance(move, str) else move
        white, black = self.move(action).split(",")
        if white in self.stones or black in self.stones:
            raise IllegalMoveError(f"{white} and {black} are not both empty")
        return Preview(placed={white: "w", black: "b"})

    def play(self, move):
        return TongaState(self.game, self.stones | self.preview(move).placed)

    # Scoring

    def islands(self, seat):
        return list(self._islands[seat])

    @cached_property
    def _islands(self):
        return [self._find_islands(colour) for colour in PALETTE]

    def _find_islands(self, colour):
        beside = self.game.grid.beside
        unvisited = {cell for cell, stone in self.stones.items() if stone == colour}
        islands = []
        while unvisited:
            island = [unvisited.pop()]
            for cell in island:  # The list grows as the island is explored.
                for other in beside[cell]:
                    if other in unvisited:
                        unvisited.remove(other)
                        island.append(other)
            islands.append(frozenset(island))
        return sorted(islands, key=len, reverse=True)

    def island_sizes(self, seat):
        return [len(island) for island in self.islands(seat)]

    def score(self, seat):
        sizes = self.island_sizes(seat)[: self.game.islands]
        if not sizes:
            return 0
        if self.game.scoring == "product":
            return math.prod(sizes)
        if self.game.scoring == "squares":
            return sum(size**2 for size in sizes)
        return sum(sizes)

    @property
    def scores(self):
        return tuple(self.score(seat) + self.game.head_start[seat] for seat in SEATS)

    @property
    def is_over(self):
        return not self._legal_actions

    @property
    def outcome(self):
        if not self.is_over:
            return None
        scores = self.scores
        if scores[0] != scores[1]:
            return Outcome(scores, leaders(scores, SEATS))
        if self.game.ties == "second_player":
            return Outcome(scores, (1,), tie_break_depth=1)
        if self.game.ties == "next_island":
            white, black = (self.island_sizes(seat)[self.game.islands :] for seat in SEATS)
            for depth, sizes in enumerate(zip_longest(white, black, fillvalue=0), start=1):
                if sizes[0] != sizes[1]:
                    return Outcome(scores, leaders(sizes, SEATS), depth)
        return Outcome(scores, SEATS)

    def observation(self, seat=None):
        seat = self.to_move if seat is None else seat
        grid = self.game.grid
        return [
            grid.plane(self.stones, PALETTE[seat]),
            grid.plane(self.stones, PALETTE[1 - seat]),
            grid.plane(self.stones, None),
            grid.filled(seat),
        ]
