"""Perfect play in many positions, as a data set."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import check_positions, checked_limits, thread_count
from tonga_balls._core.limits import DEFAULT_MEMORY_MB
from tonga_balls._core.public import public
from tonga_balls._learning.rows import filled_rows
from tonga_balls._native import Positions, flag
from tonga_balls._native import solve_all as solve_all_in_rust


@public
@dataclass(frozen=True, eq=False, repr=False)
class Solutions:
    """What `solve_all` returns: a row for each position, as its mover sees it."""

    values: NDArray[np.float32]
    """+1 for a win, 0 for a draw, -1 for a loss; NaN if the position was not solved."""
    margins: NDArray[np.float32] | None
    """With `margin=True`, the final lead in points; NaN if the position was not solved."""
    actions: NDArray[np.int64]
    """An action that achieves that value and margin; -1 if finished or not solved."""
    is_solved: NDArray[np.bool_]
    """False where the time ran out."""

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Solutions of {len(self):,} positions: {self.is_solved.sum():,} solved>"


@public
def solve_all(
    positions: Positions,
    *,
    margin: bool = False,
    seconds: float | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Solutions:
    """Solve each position as `solve` does, but return a best action instead of a whole line.

    Args:
        positions: Positions of Tonga, or of Balls with two players.
        margin: Whether to find the final lead in points too, which takes longer.
        seconds: Give up on a position after this long. By default, search each until done.
        threads: By default, and at most, the cores that the process may use.
        progress: Whether to draw a progress bar on standard error.

    An exception that ends the call early has the rows of the first positions as `partial`.
    """
    check_positions(positions)
    limits = checked_limits(None, seconds, DEFAULT_MEMORY_MB)
    run = positions, limits, flag("margin", margin), thread_count(threads)
    return filled_rows(
        partial(solve_all_in_rust, *run),
        lambda values, margins, actions: Solutions(values, margins, actions, ~np.isnan(values)),
        len(positions),
        progress,
    )
