"""A value for every legal move of a position."""

import math
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from tonga_balls._core.arguments import checked_limits
from tonga_balls._core.generics import MoveT, StateOf, StateT
from tonga_balls._core.limits import DEFAULT_MEMORY_MB
from tonga_balls._core.public import public
from tonga_balls._core.text import columns
from tonga_balls._native import GameRecord, State, checked_state, seed_or_fresh
from tonga_balls._native import analyze as analyze_in_rust

_LINE_SHOWN = 4
_ROWS_IN_BRIEF = 5


@public
@dataclass(frozen=True)
class MoveValue(Generic[MoveT]):
    """What a move is worth to the seat that makes it."""

    move: MoveT
    value: float
    """The mover's expected return: 1 for a certain win."""
    exact: bool
    """Whether the value is proven, for best play by every seat."""
    margin: float = field(default=math.nan, compare=False)
    """The mover's expected final lead in points over the best other seat."""
    line: tuple[MoveT, ...] = field(default=(), compare=False)
    """The moves that are expected to follow."""
    visits: int = field(default=0, compare=False)
    """How many simulations searched the move. Symmetric moves are searched as one."""


@public
class Ownership(NamedTuple):
    """How likely a cell is to end with each colour. It stays empty with the chance that is left."""

    white: float
    black: float


@public
@dataclass(frozen=True)
class Analysis(Generic[StateT, MoveT]):
    """What `analyze` found. It prints as a table, and a notebook shows its first rows."""

    state: StateT
    seed: int
    """The seed that was used, also when none was given."""
    moves: tuple[MoveValue[MoveT], ...]
    """Every legal move, the best first."""
    ownership: dict[str, Ownership] | None
    """In Tonga, by cell name: how the game may end after the best move. `None` in Balls."""

    def __repr__(self) -> str:
        rest = len(self.moves) - _ROWS_IN_BRIEF
        return self._table(_ROWS_IN_BRIEF) + (f"\n... and {rest} more" if rest > 0 else "")

    def __str__(self) -> str:
        return self._table(len(self.moves))

    def _table(self, count: int) -> str:
        if not (moves := self.moves[:count]):
            return "The game is over."
        rows = [("move", "value", "", "margin", "visits")]
        for m in moves:
            exact = "exact" if m.exact else ""
            rows.append(
                (str(m.move), f"{m.value:+z.3f}", exact, f"{m.margin:+z.1f}", f"{m.visits:,}")
            )
        table = columns(rows).split("\n")
        lines = ["then", *(" ".join(map(str, m.line[:_LINE_SHOWN])) for m in moves)]
        return "\n".join(f"{row}  {line}".rstrip() for row, line in zip(table, lines, strict=True))


@public
def analyze(
    state: StateOf[StateT, MoveT],
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Analysis[StateT, MoveT]:
    """Value every legal move with the search of `bots.Expert`. A finished state has no moves.

    Args:
        state: The position.
        simulations: A budget of work, as for `bots.Expert`. Each move gets at least one.
        seconds: How long to search, once each move has had its first simulation. With two budgets,
            the search stops at whichever comes first.
        seed: With the same seed and no `seconds`, the result repeats exactly.
        memory_mb: The cap on the tree and the solver's table together.
    """
    limits, seed = checked_limits(simulations, seconds, memory_mb), seed_or_fresh(seed)
    position = checked_state("state", state)
    rated, chances = analyze_in_rust(position, limits, seed)
    moves = tuple(move_value(position, *each) for each in rated)
    by_cell = zip(position.game.cells, chances, strict=False)
    return Analysis(position, seed, moves, {c: Ownership(*pair) for c, pair in by_cell} or None)


def move_value(
    state: State,
    action: int,
    value: float,
    exact: bool,
    margin: float,
    line: list[int],
    visits: int,
) -> MoveValue[Any]:
    moves: tuple[Any, ...] = GameRecord(state, [action, *line]).moves()
    return MoveValue(moves[0], value, exact, margin, moves[1:], visits)
