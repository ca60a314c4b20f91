"""Expert's view of many positions, as a data set."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import Limits, check_positions, thread_count
from tonga_balls._core.limits import DEFAULT_MEMORY_MB, MAX_LABELS, MAX_SIMULATIONS
from tonga_balls._core.public import public
from tonga_balls._learning.rows import filled_rows
from tonga_balls._native import Positions, integer, seed_or_fresh
from tonga_balls._native import label as label_in_rust


@public
@dataclass(frozen=True, eq=False, repr=False)
class Labels:
    """What `label` returns: a row for each position, as its mover sees it."""

    values: NDArray[np.float32]
    """The expected return: 1 for a certain win."""
    margins: NDArray[np.float32]
    """The expected final lead in points over the best other seat."""
    policies: NDArray[np.float32]
    """Each action's share of the search's visits. A proven win or draw gets a share of 1."""
    actions: NDArray[np.int64]
    """Expert's choice."""
    exact: NDArray[np.bool_]
    """Whether the value is proven for best play by every seat. The margin is still an estimate."""
    seed: int
    """The seed that was used, also when none was given."""

    def __setstate__(self, stored: dict[str, Any]) -> None:
        # Before 0.4 no proof was kept, so only the finished positions are known to be exact.
        vars(self).update({"exact": stored["actions"] < 0} | stored)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Labels of {len(self):,} positions: values, margins, policies, actions, exact>"


@public
def label(
    positions: Positions,
    *,
    simulations: int = 100,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Labels:
    """Ask `bots.Expert` about each position, at the cost of one search each.

    A finished position has its true value and margin, a policy of zeros and the action -1.

    Args:
        positions: At most 2,000,000 at once.
        simulations: The budget for each position, as for `bots.Expert`.
        seed: A row depends only on its position, its index and the seed.
        threads: By default, the cores that the process may use.
        progress: Whether to draw a progress bar on standard error.

    An exception that ends the call early has the labels of the first positions as `partial`.
    """
    check_positions(positions)
    if len(positions) > MAX_LABELS:
        raise ValueError(
            f"label takes at most {MAX_LABELS:,} positions, not {len(positions):,}: "
            f"give it slices, such as positions[:{MAX_LABELS:_}]"
        )
    simulations = integer("simulations", simulations, 1, MAX_SIMULATIONS)
    limits, seed = Limits(simulations, None, DEFAULT_MEMORY_MB), seed_or_fresh(seed)
    fill = partial(label_in_rust, positions, limits, seed, thread_count(threads))
    return filled_rows(fill, partial(Labels, seed=seed), len(positions), progress)
