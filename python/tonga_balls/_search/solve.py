"""Perfect play."""

from dataclasses import dataclass
from typing import Any, Generic

from tonga_balls._core.arguments import checked_limits
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.limits import DEFAULT_MEMORY_MB, MAX_THREADS
from tonga_balls._core.public import public
from tonga_balls._native import GameRecord, State, checked_state, flag, integer
from tonga_balls._native import solve as solve_in_rust


@public
@dataclass(frozen=True)
class Solution(Generic[MoveT]):
    """What `solve` returns."""

    value: int
    """For the seat to move: +1 for a win, 0 for a draw, -1 for a loss."""
    line: tuple[MoveT, ...]
    """Moves to the end of the game, none of which changes who wins, or the margin."""
    margin: int | None = None
    """With `margin=True`, that seat's final lead in points if both play for the greatest lead."""

    @property
    def move(self) -> MoveT | None:
        """A best move, or `None` if the game is over."""
        return self.line[0] if self.line else None

    def __repr__(self) -> str:
        result = {1: "wins", 0: "draws", -1: "loses"}[self.value]
        result += "" if self.margin is None else f", margin {self.margin}"
        line = " ".join(map(str, self.line)) or "the game is over"
        return f"<Solution: the seat to move {result}; {line}>"


@public
def solve(
    state: StateOf[State, MoveT],
    *,
    margin: bool = False,
    seconds: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    threads: int = 1,
) -> Solution[MoveT]:
    """Find who wins a two-player state with perfect play, and how.

    Args:
        state: Any state of Tonga, or of Balls with two players.
        margin: Whether to find the final lead in points too, which takes longer.
        seconds: Raise `TimeoutError` after this long. By default, search until done.
        memory_mb: The limit on the search's tables. A low one costs time, never exactness.
        threads: How many threads share the search. With several, only the line may vary.
    """
    position = checked_state("state", state)
    limits = checked_limits(None, seconds, memory_mb)
    threads = integer("threads", threads, 1, MAX_THREADS)
    found = solve_in_rust(position, limits, flag("margin", margin), threads)
    if found is None:
        raise TimeoutError(f"the position was not solved within {limits.seconds:g} s")
    value, actions, lead = found
    line: tuple[Any, ...] = GameRecord(position, actions).moves()
    return Solution(value, line, lead)
