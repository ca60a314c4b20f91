"""How a contest's games begin, from a book or a random opening, and how its report says so."""

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import checked_opening
from tonga_balls._core.text import opening_text, repeats_warning
from tonga_balls._native import Game, Positions, Tonga, book_order, share_ended

_MAX_SHARE_ENDED = 0.5
"""An opening is refused if more than this share of the games ends inside it."""
_WARNING_SHARE_ENDED = 0.1


def book_of(start: object) -> Positions | None:
    return start if isinstance(start, Positions) else None


def order_of(start: Game | Positions, seed: int) -> NDArray[np.int64] | None:
    """A book's indices, shuffled by the seed."""
    return book_order(len(start), seed) if isinstance(start, Positions) else None


def in_order(start: Game | Positions, order: NDArray[np.int64] | None) -> Game | Positions:
    return start[order] if isinstance(start, Positions) and order is not None else start


def opening_for(start: Game | Positions, opening: int | None = None) -> int:
    """The checked opening. The default varies the games if no deal or book does so."""
    if opening is None:
        return 2 if isinstance(start, Tonga) else 0
    opening = checked_opening(opening)
    if opening and (share := share_ended(start, opening)) > _MAX_SHARE_ENDED:
        raise ValueError(
            f"opening={opening:,} is too long: about {share:.0%} of these games would end inside "
            "it, before a bot has moved"
        )
    return opening


def heading(
    game: Game, book: Positions | None, opening: int | None, distinct: int, games: int, seed: int
) -> str:
    starts = "" if book is None else f" from a book of {len(book):,} start{'s' * (len(book) > 1)}"
    played = f"{games:,} games{starts}{opening_text(opening)}"
    return f"{game!r}\n{played}, {distinct:,} of them distinct, seed {seed}\n\n"


def scope_text(start: Game | Positions, opening: int | None, distinct: int, games: int) -> str:
    """A report's closing caveats about its book, its opening and repeated games."""
    text = ""
    if isinstance(start, Positions):
        text = f"\nThese figures hold for the given start{'s' * (len(start) > 1)} only."
    if opening and (share := share_ended(start, opening)) > _WARNING_SHARE_ENDED:
        return (
            f"{text}\nWarning: about {share:.0%} of the games end inside the opening, before a bot "
            "has moved, so the bots look more alike than they are. Shorten the opening."
        )
    return text + repeats_warning(distinct, games, "the intervals are wide")
