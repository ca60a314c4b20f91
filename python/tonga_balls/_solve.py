"""Perfect play."""

from dataclasses import dataclass

from tonga_balls import _native
from tonga_balls._errors import shown
from tonga_balls._limits import DEFAULT_MEMORY_MB
from tonga_balls._native import Move, State
from tonga_balls._public import public
from tonga_balls._record import Record
from tonga_balls._search_limits import checked_limits


@public
@dataclass(frozen=True)
class Solution:
    """What `solve` returns."""

    value: int
    """For the seat to move: +1 for a win, 0 for a draw, -1 for a loss."""
    line: tuple[Move, ...]
    """Moves to the end of the game, none of which changes who wins."""

    @property
    def move(self) -> Move | None:
        """A best move, or `None` if the game is over."""
        return self.line[0] if self.line else None


@public
def solve(
    state: State, *, seconds: float | None = None, memory_mb: int = DEFAULT_MEMORY_MB
) -> Solution:
    """Find who wins a two-player state with perfect play, and how.

    Args:
        state: Any state of Tonga, or of Balls with two players.
        seconds: Raise `TimeoutError` after this long. By default, search until done.
        memory_mb: The most that the search's tables may take. Less costs time, never exactness.
    """
    if not isinstance(state, State):
        raise TypeError(f"state must be a state, such as Balls().start(), not {shown(state)}")
    if state.game.players != 2:
        raise ValueError(
            f"solve needs a game of two players, not {state.game.players}: "
            "with more, what a seat can secure depends on whom the others favour"
        )
    limits = checked_limits(None, seconds, memory_mb)
    found = _native.solve(state, limits)
    if found is None and limits.seconds is None:
        raise MemoryError("the system has too little memory left for a search")
    if found is None:
        raise TimeoutError(f"the position was not solved within {limits.seconds:g} s")
    value, actions = found
    return Solution(value, tuple(Record(state, actions).moves))
