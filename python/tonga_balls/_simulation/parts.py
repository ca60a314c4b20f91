"""The totals and the rows of a range of games."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.limits import MAX_GAMES_KEPT
from tonga_balls._native import Game, max_length


@dataclass(frozen=True)
class Totals:
    wins: tuple[int, ...]
    decided_by: dict[str, int]
    actions: int
    score_counts: tuple[dict[int, int], ...]

    @property
    def games(self) -> int:
        return sum(self.decided_by.values())

    def __add__(self, other: "Totals") -> "Totals":
        scores = zip(self.score_counts, other.score_counts, strict=True)
        return Totals(
            tuple(a + b for a, b in zip(self.wins, other.wins, strict=True)),
            {kind: games + other.decided_by[kind] for kind, games in self.decided_by.items()},
            self.actions + other.actions,
            tuple(dict(sorted((Counter(a) + Counter(b)).items())) for a, b in scores),
        )


@dataclass(frozen=True, eq=False)
class Rows:
    """A row for each game."""

    scores: NDArray[np.int32]
    winners: NDArray[np.bool_]
    lengths: NDArray[np.int32]
    tie_break_depths: NDArray[np.int32]
    actions: NDArray[np.uint16]
    """No columns for random games, which are played again from the seed."""
    fingerprints: NDArray[np.uint64] = field(default_factory=lambda: np.zeros(0, np.uint64))
    """A hash of each game's start and moves. Empty for random games."""
    measures: NDArray[np.int32] = field(default_factory=lambda: np.zeros((0, 3), np.int32))
    """For a study: legal actions in all, lead changes, and whether it was a comeback."""

    @classmethod
    def blank(cls, game: Game, games: int, *, with_actions: bool, measured: bool) -> Self:
        return cls(
            np.zeros((games, game.players), np.int32),
            np.zeros((games, game.players), np.bool_),
            np.zeros(games, np.int32),
            np.zeros(games, np.int32),
            np.zeros((games, max_length(game) if with_actions else 0), np.uint16),
            np.zeros(games if with_actions else 0, np.uint64),
            np.zeros((games if measured else 0, 3), np.int32),
        )

    def __add__(self, later: "Rows") -> "Rows":
        rows = {k: np.concatenate([own, vars(later)[k]]) for k, own in vars(self).items()}
        if len(rows["fingerprints"]) < len(rows["lengths"]):
            del rows["fingerprints"]
        return Rows(**rows)

    def first(self, games: int) -> "Rows":
        return Rows(**{name: array[:games] for name, array in vars(self).items()})

    def put(self, first: int, rows: "Rows") -> None:
        for name, array in vars(rows).items():
            getattr(self, name)[first : first + len(array)] = array


class Part(NamedTuple):
    """An unbroken range of games that have been played."""

    games: range
    totals: Totals
    rows: Rows | None
    forfeits: dict[int, str]
    """The cause of each forfeit by game index, in ascending order."""


def check_kept(games: int) -> None:
    if games > MAX_GAMES_KEPT:
        raise ValueError(
            f"at most {MAX_GAMES_KEPT:,} games can be kept, not {games:,}: use keep=False"
        )


def count_distinct(fingerprints: NDArray[np.uint64]) -> int:
    """The number of distinct values. Sorts the array in place."""
    fingerprints.sort()
    return len(fingerprints) - int(np.count_nonzero(fingerprints[1:] == fingerprints[:-1]))
