"""Balls: push a line so that balls of one colour touch, and collect them."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property

from .errors import IllegalMoveError, InvalidPositionError, ParseError
from .grid import grid_of
from .outcome import Outcome, leaders
from .preview import Preview

COLOURS = "roygbvcp"
PHASES = ("turn", "claim", "forced", "second_push")


@cache
def lines(size):
    """Each push, in action order, with its cells from the edge that the balls slide towards."""
    grid = grid_of(size)
    rows = list(zip(grid.ranks, grid.rows, strict=True))
    columns = list(zip(grid.files, grid.columns, strict=True))
    return (
        {rank + "L": row for rank, row in rows}
        | {rank + "R": row[::-1] for rank, row in rows}
        | {file + "U": column for file, column in columns}
        | {file + "D": column[::-1] for file, column in columns}
    )


def slide(balls, line):
    """Pack a line against its first cell: the new board, and which balls went where."""
    occupied = [cell for cell in line if cell in balls]
    slides = {old: new for old, new in zip(occupied, line, strict=False) if old != new}
    after = dict(balls)
    for old, new in slides.items():
        after[new] = after.pop(old)
    return after, slides


def touching(grid, balls, cells):
    """The balls on these cells that touch their own colour, and the balls that they touch."""
    found = {}
    for cell in cells:
        for other in grid.beside[cell]:
            if balls.get(other) == balls[cell]:
                found[cell] = found[other] = balls[cell]
    return found


def push(grid, balls, move):
    """The board after a push, and what changed."""
    after, slides = slide(balls, lines(grid.size)[move])
    # No colour touched itself before, so every touching pair has a ball that moved.
    collected = touching(grid, after, slides.values())
    for cell in collected:
        del after[cell]
    return after, Preview(slides=slides, collected=collected)


def collecting_pushes(grid, balls):
    for move, line in lines(grid.size).items():
        after, slides = slide(balls, line)
        if touching(grid, after, slides.values()):
            yield move


def opening_pushes(grid, balls):
    """The first halves of double pushes: they move a ball, collect none, and a second collects."""
    for move in lines(grid.size):
        after, change = push(grid, balls, move)
        if change.slides and not change.collected and any(collecting_pushes(grid, after)):
            yield move


@dataclass(frozen=True)
class Balls:
    players: int = 2
    size: int = 7
    colors: int | None = None
    claims: bool = False
    head_start: tuple = (0, 0, 0, 0)

    @property
    def grid(self):
        return grid_of(self.size)

    @property
    def palette(self):
        return COLOURS[: self.colors or (8 if self.size == 9 else 6)]

    @property
    def balls_per_colour(self):
        return (self.size**2 - 1) // len(self.palette)

    @cached_property
    def moves(self):
        """Every move, in action order."""
        return [*lines(self.size), "pass"]

    @property
    def num_actions(self):
        return len(self.moves)

    def start(self, rng):
        """A valid deal. It is not the package's deal, nor is it exactly uniform."""
        while True:
            state = self.position(self.grid.write(self._deal(rng)))
            if not state.is_over:
                return state

    def _deal(self, rng):
        # Shuffling until nothing touches would take some 420,000 shuffles, so repair one instead.
        grid = self.grid
        cells = [cell for cell in grid.cells if cell != grid.centre]
        colours = rng.sample(self.palette * self.balls_per_colour, len(cells))
        balls = dict(zip(cells, colours, strict=True))
        while clashes := touching(grid, balls, cells):
            for one in clashes:
                other = rng.choice(cells)
                before = len(touching(grid, balls, [one, other]))
                balls[one], balls[other] = balls[other], balls[one]
                if len(touching(grid, balls, [one, other])) > before:
                    balls[one], balls[other] = balls[other], balls[one]
        return balls

    def position(self, board, *, to_move=None, trays=None):
        balls = self.grid.read(board, self.palette)
        seat = 0 if to_move is None else to_move
        if trays is None:
            trays = [[0] * len(self.palette)] * self.players
        if seat not in range(self.players):
            raise InvalidPositionError(f"there is no seat {seat}")
        if touching(self.grid, balls, balls):
            raise InvalidPositionError("touching balls of one colour would have been collected")
        for number, colour in enumerate(self.palette):
            total = list(balls.values()).count(colour) + sum(tray[number] for tray in trays)
            if total > self.balls_per_colour:
                raise InvalidPositionError(f"the game has fewer than {total} balls of {colour!r}")
        return BallsState(self, balls, tuple(map(tuple, trays)), to_move=seat, turn=seat)


@dataclass(frozen=True)
class BallsState:
    game: Balls
    balls: dict
    trays: tuple
    to_move: int
    turn: int
    phase: str = "turn"

    @property
    def board(self):
        return self.game.grid.write(self.balls)

    # Moves

    @cached_property
    def _legal_moves(self):
        grid = self.game.grid
        collecting = list(collecting_pushes(grid, self.balls))
        if self.phase == "second_push":
            return collecting
        if self.phase == "forced" or not collecting:
            return collecting + list(opening_pushes(grid, self.balls))
        return [*collecting, "pass"] if self.game.claims else collecting

    def legal_actions(self):
        return sorted(self.game.moves.index(move) for move in self._legal_moves)

    def move(self, action):
        if action not in range(self.game.num_actions):
            raise IllegalMoveError(f"there is no action {action}")
        return self.game.moves[action]

    def action(self, move):
        if not re.fullmatch(r"[1-9][LR]|[a-z][UD]|pass", move):
            raise ParseError(f"{move!r} is neither a push nor a pass")
        if move not in self.game.moves:
            raise IllegalMoveError(f"{move} is not on the board")
        return self.game.moves.index(move)

    def _checked(self, move):
        move = self.move(self.action(move) if isinstance(move, str) else move)
        if move not in self._legal_moves:
            raise IllegalMoveError(f"{move} is not legal")
        return move

    def preview(self, move):
        move = self._checked(move)
        return Preview() if move == "pass" else push(self.game.grid, self.balls, move)[1]

    def play(self, move):
        move = self._checked(move)
        if move == "pass":
            seat = self._after(self.to_move)
            return replace(self, to_move=seat, phase="forced" if seat == self.turn else "claim")
        balls, change = push(self.game.grid, self.balls, move)
        if not change.collected:
            return replace(self, balls=balls, phase="second_push")
        trays = [list(tray) for tray in self.trays]
        for colour in change.collected.values():
            trays[self.to_move][self.game.palette.index(colour)] += 1
        seat = self._after(self.turn)
        return BallsState(self.game, balls, tuple(map(tuple, trays)), to_move=seat, turn=seat)

    def _after(self, seat):
        return (seat + 1) % self.game.players

    # Scoring

    @property
    def scores(self):
        triples = (sum(count // 3 for count in tray) for tray in self.trays)
        return tuple(points + self.game.head_start[seat] for seat, points in enumerate(triples))

    @property
    def is_over(self):
        return not self._legal_moves

    @property
    def outcome(self):
        if not self.is_over:
            return None
        by_points = leaders(self.scores, range(self.game.players))
        winners = leaders([sum(tray) for tray in self.trays], by_points)
        balls_decided = len(by_points) > 1 and len(winners) == 1
        return Outcome(self.scores, winners, tie_break_depth=int(balls_decided))

    def observation(self, seat=None):
        seat = self.to_move if seat is None else seat
        grid, players = self.game.grid, self.game.players
        seats = [(seat + offset) % players for offset in range(players)]
        constants = [
            *(count for each in seats for count in self.trays[each]),
            *(each == self.to_move for each in seats),
            *(each == self.turn for each in seats),
            *(phase == self.phase for phase in PHASES),
        ]
        return [
            *(grid.plane(self.balls, colour) for colour in [*self.game.palette, None]),
            *(grid.filled(value) for value in constants),
        ]
