"""What a tournament found."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tonga_balls._contests.pairing import Log, records_of
from tonga_balls._contests.starts import heading, in_order, scope_text
from tonga_balls._core.public import public
from tonga_balls._core.report import Part, Report
from tonga_balls._core.text import causes_text
from tonga_balls._core.values import Interval
from tonga_balls._native import Game, Positions
from tonga_balls._records.record import Record
from tonga_balls._simulation.run import Resumable


@public
@dataclass(frozen=True)
class Standing:
    """One bot's results against all the others."""

    games: int
    wins: int
    draws: int
    score: float
    """From 0 to 1: a win counts 1, and a draw a half."""
    elo: Interval
    """The bot's rating. The mean over all bots is 0."""
    forfeits: int = 0


@public
@dataclass(frozen=True)
class TournamentResults(Report, Resumable):
    """What `tournament` returns. `print` it for its tables."""

    game: Game
    seed: int
    """The seed that was used, also when none was given."""
    games: int
    """The total over all pairings."""
    distinct_games: int
    """How many games differ in their deal or their moves."""
    standings: dict[str, Standing]
    """By name, best first."""
    cross_table: dict[str, dict[str, float]]
    """`cross_table[a][b]` is the score of `a` against `b`, from 0 to 1."""
    causes: tuple[str, ...] = ()
    """The errors that caused the first three forfeits."""
    opening: int | None = None
    """How many random actions began each game. `None` in results from before version 0.3."""
    _logs: list[Log] | None = field(default=None, compare=False, repr=False)
    book: Positions | None = None
    """The starting positions, if a book was given."""
    _order: NDArray[np.int64] | None = field(default=None, compare=False, repr=False)
    """The shuffled order of the book. Before version 0.4, books were not shuffled."""

    def records(self) -> list[Record]:
        """Every game, with the bots' names, if the tournament had `keep=True`."""
        return list(self.iter_records())

    def iter_records(self) -> Iterator[Record]:
        """The same games as `records`, one at a time."""
        if self._logs is None:
            raise ValueError("records needs the games: play the tournament with keep=True")
        return records_of(in_order(self.book or self.game, self._order), self.seed, self._logs)

    def to_dict(self) -> dict[str, list[Any]]:
        """Columns with a row for each bot, best first, for pandas, polars or pyarrow."""
        rows = self.standings.values()
        counts = ("games", "wins", "draws", "forfeits", "score")
        elos = {"elo": "value", "elo_low": "low", "elo_high": "high"}
        return (
            {"bot": list(self.standings)}
            | {name: [getattr(row, name) for row in rows] for name in counts}
            | {name: [getattr(row.elo, end) for row in rows] for name, end in elos.items()}
        )

    def __repr__(self) -> str:
        scores = ", ".join(f"{name!r} {row.score:.1%}" for name, row in self.standings.items())
        return f"<TournamentResults of {self.games:,} games: {scores}>"

    def _parts(self) -> list[Part]:
        ladder: list[tuple[str, ...]] = [
            ("bot", "games", "wins", "draws", "score", "Elo", "95% interval")
        ]
        cross = [("score against", *self.standings)]
        for name, standing in self.standings.items():
            counts = (f"{count:,}" for count in (standing.games, standing.wins, standing.draws))
            elo, scores = standing.elo, self.cross_table[name]
            rating = f"{elo.value:+z.0f}", f"{elo.low:+z.0f} to {elo.high:+z.0f}"
            ladder.append((name, *counts, f"{standing.score:.1%}", *rating))
            cross.append(
                (name, *(f"{scores[b]:.1%}" if b in scores else "-" for b in self.standings))
            )
        return [
            heading(self.game, self.book, self.opening, self.distinct_games, self.games, self.seed),
            *(ladder, "\n\n", cross),
            scope_text(self.book or self.game, self.opening, self.distinct_games, self.games),
            *self._forfeits(),
        ]

    def _forfeits(self) -> list[Part]:
        rows = [(name, f"{row.forfeits:,}") for name, row in self.standings.items() if row.forfeits]
        return ["\n\n", [("bot", "forfeits"), *rows], causes_text(self.causes)] if rows else []
