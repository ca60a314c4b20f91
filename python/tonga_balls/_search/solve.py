"""Perfect play."""

from dataclasses import dataclass
from typing import Any, Generic

from tonga_balls._core.arguments import checked_limits
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.limits import DEFAULT_MEMORY_MB, MAX_THREADS
from tonga_balls._core.public import public
from tonga_balls._native import GameRecord, State, checked_state, integer
from tonga_balls._native import solve as solve_in_rust


@public
@dataclass(frozen=True)
class Solution(Generic[MoveT]):
    """What `solve` returns."""

    value: int
    """For the seat to move: +1 for a win, 0 for a draw, -1 for a loss."""
    line: tuple[MoveT, ...]
    """Moves to the end of the game, none of which changes who wins."""

    @property
    def move(self) -> MoveT | None:
        """A best move, or `None` if the game is over."""
        return self.line[0] if self.line else None

    def __repr__(self) -> str:
        result = {1: "wins", 0: "draws", -1: "loses"}[self.value]
        line = " ".join(map(str, self.line)) or "the game is over"
        return f"<Solution: the seat to move {result}; {line}>"


@public
def solve(
    state: StateOf[State, MoveT],
    *,
    seconds: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    threads: int = 1,
) -> Solution[MoveT]:
    """Find who wins a two-player state with perfect play, and how.

    Args:
        state: Any state of Tonga, or of Balls with two players.
        seconds: Raise `TimeoutError` after this long. By default, search until done.
        memory_mb: The most that the search's tables may take. Less costs time, never exactness.
        threads: How many share the search. With several, the line may vary, but never the value.
    """
    position = checked_state("state", state)
    if position.game.players != 2:
        raise ValueError(
            f"solve needs a game of two players, not {position.game.players}: "
            "with more, what a seat can secure depends on whom the others favour"
        )
    limits = checked_limits(None, seconds, memory_mb)
    found = solve_in_rust(position, limits, integer("threads", threads, 1, MAX_THREADS))
    if found is None and limits.seconds is None:
        raise MemoryError("the system has too little memory left for a search")
    if found is None:
        raise TimeoutError(f"the position was not solved within {limits.seconds:g} s")
    value, actions = found
    line: tuple[Any, ...] = GameRecord(position, actions).moves()
    return Solution(value, line)
