"""What a match found."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tonga_balls._contests.pairing import Log, records_of
from tonga_balls._contests.starts import heading, in_order, scope_text
from tonga_balls._core.public import public
from tonga_balls._core.report import Part, Report
from tonga_balls._core.text import causes_text, escape_controls
from tonga_balls._core.values import Interval
from tonga_balls._native import Game, Positions
from tonga_balls._records.record import Record
from tonga_balls._simulation.run import Resumable


@public
@dataclass(frozen=True)
class MatchResults(Report, Resumable):
    """What `match` returns. `print` it for a report."""

    game: Game
    names: tuple[str, str]
    seed: int
    """The seed that was used, also when none was given."""
    games: int
    distinct_games: int
    """How many games differ in their deal or their moves."""
    wins: tuple[int, int]
    draws: int
    score: Interval
    """The first bot's mean score, from 0 to 1: a win counts 1, and a draw a half."""
    elo: Interval
    """By how much the first bot is stronger."""
    sprt: tuple[float, float] | None
    verdict: Literal["stronger", "not_stronger"] | None
    """Whether the test accepted its upper bound or its lower. `None` without a decision."""
    llr: float | None
    """The test's log likelihood ratio. It decides at -2.94 and at 2.94."""
    forfeits: tuple[int, int]
    causes: tuple[str, ...]
    """The errors that caused the first three forfeits."""
    _logs: list[Log] = field(compare=False, repr=False)
    opening: int | None = None
    """How many random actions began each game. `None` in results from before version 0.3."""
    book: Positions | None = None
    """The starting positions, if a book was given."""
    _order: NDArray[np.int64] | None = field(default=None, compare=False, repr=False)
    """The shuffled order of the book. Before version 0.4, books were not shuffled."""

    def records(self) -> list[Record]:
        """Every game, with the bots' names. A forfeited game ends where the bot failed."""
        return list(self.iter_records())

    def iter_records(self) -> Iterator[Record]:
        """The same games as `records`, one at a time."""
        return records_of(in_order(self.book or self.game, self._order), self.seed, self._logs)

    def __repr__(self) -> str:
        return f"<MatchResults of {self.games:,} games: {summary(self.score, self.elo)}>"

    def _parts(self) -> list[Part]:
        table = [("bot", "wins", "draws", "forfeits")]
        for name, wins, forfeits in zip(self.names, self.wins, self.forfeits, strict=True):
            table.append((name, f"{wins:,}", f"{self.draws:,}", f"{forfeits:,}"))
        return [
            heading(self.game, self.book, self.opening, self.distinct_games, self.games, self.seed),
            table,
            f"\n\n{escape_controls(self.names[0])} scores {summary(self.score, self.elo)}, "
            "with 95% intervals."
            + self._test_text()
            + scope_text(self.book or self.game, self.opening, self.distinct_games, self.games)
            + causes_text(self.causes),
        ]

    def _test_text(self) -> str:
        if self.sprt is None:
            return ""
        low, high = self.sprt
        accepted = high if self.verdict == "stronger" else low
        verdict = f"{accepted:g} Elo is accepted" if self.verdict else "no decision"
        return f"\nSequential test of {low:g} against {high:g} Elo: {verdict} (LLR {self.llr:.2f})."


def summary(score: Interval, elo: Interval) -> str:
    return (
        f"{score.value:.1%} ({score.low:.1%} to {score.high:.1%}), "
        f"{elo.value:+z.0f} Elo ({elo.low:+z.0f} to {elo.high:+z.0f})"
    )
