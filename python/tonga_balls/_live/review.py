"""Reviewing a game: each move is compared with the best move that a search finds."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias

from tonga_balls._core.arguments import checked_limits, thread_count
from tonga_balls._core.extras import require
from tonga_balls._core.generics import MoveT, StateT
from tonga_balls._core.late_imports import importing
from tonga_balls._core.limits import DEFAULT_MEMORY_MB
from tonga_balls._core.public import public
from tonga_balls._core.text import columns, escape_controls, words, wrapped
from tonga_balls._native import ReviewReport, flag, integer, language_code, seats_of, seed_or_fresh
from tonga_balls._native import review as review_in_rust
from tonga_balls._records.record import Record, checked_record
from tonga_balls._simulation.progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Label: TypeAlias = Literal["best", "good", "mistake", "blunder"]


@public
@dataclass(frozen=True)
class ReviewedMove(Generic[MoveT]):
    """One move of a `Review`. All numbers are for the seat that made it."""

    seat: int
    move: MoveT
    best: MoveT
    """The best move that was found, which may be the move that was played."""
    loss: float
    """The best move's expected return minus the played move's."""
    points_lost: float
    """The best move's expected final lead minus the played move's, but at least 0."""
    exact: bool
    """Whether the values of both the move and the position before it are proven."""
    label: Label
    value: float
    """The expected return after the move."""
    margin: float
    """The expected final lead after the move."""
    comment: str = field(default="", compare=False)
    """The move in words, and why the best one was better."""


@public
@dataclass(frozen=True)
class Review(Generic[StateT, MoveT]):
    """What `review` returns. Printing it shows each human player's key moments."""

    record: Record[StateT, MoveT]
    seed: int
    """The seed that was used, also when none was given."""
    moves: tuple[ReviewedMove[MoveT], ...]
    lang: str = "en"
    """The language of the comments and of the printed text."""

    def key_moments(
        self, count: int = 3, *, seat: int | None = None
    ) -> tuple[ReviewedMove[MoveT], ...]:
        """At most `count` of the moves that cost most points, in the order of play.

        An opportunity that was missed repeatedly counts once. With `seat`, only its moves count.
        """
        indexes = self._report().key_moments(integer("count", count, 0, sys.maxsize), seat)
        return tuple(self.moves[index] for index in indexes)

    def table(self) -> str:
        """Every move with its figures and its label, and each player's totals."""
        tables = map(columns, self._report().tables())
        return "\n\n".join([*tables, words(self.lang, "experts-play-on")])

    def plot(self) -> "Figure":
        """The expected lead and return by move, as a Matplotlib figure. Needs the `plot` extra."""
        require("matplotlib", "plot")
        with importing():
            from tonga_balls._pictures import plot

        points = [plot.Point(m.seat, m.value, m.margin, m.label, str(m.move)) for m in self.moves]
        names = list(map(escape_controls, self.record._game.seat_names(self.lang)))
        return plot.course(points, names, self.lang)

    def __repr__(self) -> str:
        report, seats = self._report(), seats_of(self.record._game)
        comments = [escape_controls(comment) for comment, _ in report.moments(seats, False, False)]
        return "\n".join([*comments, report.footnote(bool(comments), "review.table()")])

    def __str__(self) -> str:
        return "\n\n".join(self._paragraphs("print(review.table())"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "lang" not in state:  # Before 0.4, a move had no comment.
            vars(self).update(vars(self._commented()))

    def _commented(self) -> "Review[StateT, MoveT]":
        pairs = zip(self.moves, self._report().comments(), strict=True)
        return replace(self, moves=tuple(replace(move, comment=text) for move, text in pairs))

    def _report(self) -> ReviewReport:
        return ReviewReport(self.record._game, self.moves, self.lang)

    def _paragraphs(
        self, how: str, seats: Sequence[str] = (), look: tuple[bool, bool] = (False, False)
    ) -> Iterator[str]:
        """`how` is the command that lists every move. `look` is `(is_colored, has_unicode)`."""
        report = self._report()
        if moments := report.moments(seats or seats_of(self.record._game), *look):
            yield report.legend()
        for comment, board in moments:
            yield from (wrapped(comment), "\n".join(map(str.rstrip, board.split("\n"))))
        yield report.footnote(bool(moments), how)


@public
def review(
    record: Record[StateT, MoveT],
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    progress: bool = False,
    lang: str = "en",
) -> Review[StateT, MoveT]:
    """Compare each move of a game with the best that `Expert` finds, on all cores.

    Args:
        record: A game, finished or not.
        simulations: The work for each move. By default, 15,000 in Tonga and 60,000 in Balls.
        seconds: The time for each move. A move that may be a blunder gets more of either budget.
        seed: Makes the result reproducible, unless `seconds` is given.
        progress: Whether to draw a progress bar on standard error.
        lang: The language of the comments, and of all that the review prints.
    """
    limits, seed = checked_limits(simulations, seconds, DEFAULT_MEMORY_MB), seed_or_fresh(seed)
    game, move, lang = checked_record(record)._game, record.start.move, language_code(lang)
    unit = words(lang, "progress-unit")
    with progress_bar(len(record.moves), flag("progress", progress), unit=unit) as report:
        rows = review_in_rust(game, limits, seed, thread_count(None), report)
    for row in rows:
        row.update(move=move(row["move"]), best=move(row["best"]))
    return Review(record, seed, tuple(ReviewedMove(**row) for row in rows), lang)._commented()
