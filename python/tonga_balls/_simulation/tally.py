"""What is counted and what is kept of a range of games."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tonga_balls._native import Game, max_length


@dataclass(frozen=True)
class Totals:
    wins: tuple[int, ...]
    decided_by: dict[str, int]
    actions: int
    score_counts: tuple[dict[int, int], ...]

    @classmethod
    def of(
        cls, wins: list[int], decided_by: dict[str, int], actions: int, scores: list[list[Any]]
    ) -> Self:
        """From the counts that the engine returns."""
        return cls(tuple(wins), decided_by, actions, tuple(map(dict, scores)))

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

    @classmethod
    def blank(cls, game: Game, games: int, *, with_actions: bool) -> Self:
        return cls(
            np.zeros((games, game.players), np.int32),
            np.zeros((games, game.players), np.bool_),
            np.zeros(games, np.int32),
            np.zeros(games, np.int32),
            np.zeros((games, max_length(game) if with_actions else 0), np.uint16),
            np.zeros(games if with_actions else 0, np.uint64),
        )


class Tally:
    """Puts the parts of a range of games together, in whatever order they come."""

    totals: Totals
    """Of the parts so far, once there is one."""

    def __init__(self, games: range, rows: Rows | None) -> None:
        self.games = games
        self.rows = rows
        self.done = 0
        self._gaps = [games]

    def gaps(self) -> list[range]:
        """The games that are still missing."""
        return list(self._gaps)

    def add(self, part: range, totals: Totals, rows: Rows | None) -> None:
        self.totals = self.totals + totals if self.done else totals
        self.done += len(part)
        if rows:
            first = part.start - self.games.start
            for name, array in vars(rows).items():
                getattr(self.rows, name)[first : first + len(part)] = array
        place = next(place for place, gap in enumerate(self._gaps) if part.start in gap)
        gap = self._gaps[place]
        rests = range(gap.start, part.start), range(part.stop, gap.stop)
        self._gaps[place : place + 1] = filter(None, rests)


def count_distinct(fingerprints: NDArray[np.uint64]) -> int:
    """Sorts the array."""
    fingerprints.sort()
    return len(fingerprints) - int(np.count_nonzero(fingerprints[1:] == fingerprints[:-1]))
