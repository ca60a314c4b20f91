"""Checks that batches, self-play and the adapters make of their arguments."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tonga_balls._errors import shown
from tonga_balls._native import Game


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game, such as Tonga() or Balls(), not {shown(game)}")
    return game


def checked_actions(actions: ArrayLike, games: int) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """One action for each game: as given, and as a copy that Rust can read."""
    given = np.asarray(actions)
    if given.shape != (games,):
        raise ValueError(
            f"actions must have the shape ({games},), one for each game, not {given.shape}"
        )
    if given.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {given.dtype}: {shown(actions)}")
    # The largest unsigned number would otherwise wrap around to -1.
    wraps = given.dtype.kind == "u" and given.itemsize == 8
    return given, (np.minimum(given, np.uint64(2**62)) if wraps else given).astype(np.int64)


def real(name: str, value: object, high: int) -> float:
    """The value as a `float` from 0 to `high`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {shown(value)}")
    if value < 0 or not value <= high:
        raise ValueError(f"{name} must be from 0 to {high:,}, not {shown(value)}")
    return float(value)
