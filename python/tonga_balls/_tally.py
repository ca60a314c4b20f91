"""What is counted and what is kept of a range of games."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tonga_balls import _native
from tonga_balls._native import Game


@dataclass(frozen=True)
class Totals:
    wins: tuple[int, ...]
    decided_by: dict[str, int]
    actions: int
    score_counts: tuple[dict[int, int], ...]


@dataclass(frozen=True, eq=False)
class Rows:
    """A row for each game."""

    scores: NDArray[np.int32]
    winners: NDArray[np.bool_]
    lengths: NDArray[np.int32]
    tie_break_depths: NDArray[np.int32]
    actions: NDArray[np.uint16]
    """No columns for random games, which are played again from the seed."""

    @classmethod
    def blank(cls, game: Game, games: int, *, with_actions: bool) -> Self:
        return cls(
            np.zeros((games, game.players), np.int32),
            np.zeros((games, game.players), np.bool_),
            np.zeros(games, np.int32),
            np.zeros(games, np.int32),
            np.zeros((games, _native.max_length(game) if with_actions else 0), np.uint16),
        )
