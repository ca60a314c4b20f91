"""How a contest's games begin: the order of its book, and its random opening."""

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import checked_opening
from tonga_balls._core.stopping import call_with
from tonga_balls._core.text import repeats_warning
from tonga_balls._native import Game, Positions, Tonga, next_random
from tonga_balls._simulation.job import Job

_TRIAL_GAMES = 1024
_MAX_USED_UP = 0.5
"""An opening is refused if more than this share of the games ends inside it."""
_NOTABLE_USED_UP = 0.1


def book_of(start: object) -> Positions | None:
    return start if isinstance(start, Positions) else None


def book_order(start: Game | Positions, seed: int) -> NDArray[np.int64] | None:
    """A book's indices, shuffled by the seed. A run that ends early then has a fair sample."""
    if not isinstance(start, Positions):
        return None
    # SplitMix64, because NumPy's own generators are slow to import.
    keys = np.arange(len(start), dtype=np.uint64) + np.uint64(next_random(seed))
    for factor in (0x9E37_79B9_7F4A_7C15, 0xBF58_476D_1CE4_E5B9, 0x94D0_49BB_1331_11EB):
        keys *= np.uint64(factor)
        keys ^= keys >> np.uint64(31)
    return keys.argsort()


def in_order(start: Game | Positions, order: NDArray[np.int64] | None) -> Game | Positions:
    return start[order] if isinstance(start, Positions) and order is not None else start


def opening_for(start: Game | Positions, opening: int | None = None) -> int:
    """By default, enough to vary the games where no deal or book does."""
    if opening is None:
        return 2 if isinstance(start, Tonga) else 0
    opening = checked_opening(opening)
    if (share := _used_up(start, opening)) > _MAX_USED_UP:
        raise ValueError(
            f"opening={opening:,} is too long: about {share:.0%} of these games would end inside "
            "it, before a bot has moved"
        )
    return opening


def _used_up(start: Game | Positions, opening: int | None) -> float:
    """The share of games that end within so many random actions."""
    if not opening:
        return 0.0
    if isinstance(start, Positions):
        start = start[np.arange(_TRIAL_GAMES) * len(start) // _TRIAL_GAMES]
    # A call that was stopped may still print its results.
    part, error = call_with(None, Job(start, 0, (), (), (), ()).play, range(_TRIAL_GAMES), 1)
    if error:
        raise error
    assert part is not None
    assert part.rows is not None
    return float((part.rows.lengths <= opening).mean())


def book_text(book: Positions | None) -> str:
    return "" if book is None else f" from a book of {len(book):,} start{'s' * (len(book) > 1)}"


def scope_text(start: Game | Positions, opening: int | None, distinct: int, games: int) -> str:
    """Further lines for a report, on what its figures hold for."""
    text = ""
    if isinstance(start, Positions):
        text = f"\nThese figures hold for the given start{'s' * (len(start) > 1)} only."
    if (share := _used_up(start, opening)) > _NOTABLE_USED_UP:
        return (
            f"{text}\nWarning: about {share:.0%} of the games end inside the opening, before a bot "
            "has moved, so the bots look more alike than they are. Shorten the opening."
        )
    return text + repeats_warning(distinct, games, "the intervals are wide")
