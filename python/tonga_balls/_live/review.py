"""A game's moves, each beside the best one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Literal, TypeAlias

from tonga_balls._core.arguments import checked_limits, thread_count
from tonga_balls._core.extras import require
from tonga_balls._core.generics import MoveT, StateT
from tonga_balls._core.late_imports import importing
from tonga_balls._core.limits import DEFAULT_MEMORY_MB
from tonga_balls._core.public import public
from tonga_balls._core.text import columns, harmless
from tonga_balls._native import flag, review_tables, seed_or_fresh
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
    """The move itself, if nothing better was found."""
    loss: float
    """How much more expected return the best move has."""
    points_lost: float
    """How much larger a lead it is expected to end with, or 0."""
    exact: bool
    """Whether the loss is proven: the values of both the move and the position before it."""
    label: Label
    value: float
    """The expected return after the move."""
    margin: float
    """The expected final lead after the move."""


@public
@dataclass(frozen=True)
class Review(Generic[StateT, MoveT]):
    """What `review` returns. It prints as a table, and a notebook shows its worst moves."""

    record: Record[StateT, MoveT]
    seed: int
    """The seed that was used, also when none was given."""
    moves: tuple[ReviewedMove[MoveT], ...]

    def plot(self) -> "Figure":
        """The game's course, as a Matplotlib figure. Needs the `plot` extra."""
        require("matplotlib", "plot")
        with importing():
            from tonga_balls._pictures import plot

        points = [plot.Point(m.seat, m.value, m.margin, m.label, str(m.move)) for m in self.moves]
        return plot.course(points, list(map(harmless, self.record._game.seat_names())))

    def __repr__(self) -> str:
        return self._tables(is_brief=True)

    def __str__(self) -> str:
        return self._tables(is_brief=False)

    def _tables(self, *, is_brief: bool) -> str:
        moves, players, footnote = review_tables(self.record._game, self.moves, is_brief)
        return f"{columns(moves)}\n\n{columns(players)}\n\n{footnote}"


@public
def review(
    record: Record[StateT, MoveT],
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    progress: bool = False,
) -> Review[StateT, MoveT]:
    """Compare each move of a game with the best that `Expert` finds, on all cores.

    Args:
        record: A game, finished or not.
        simulations: The work for each move. By default, 15,000 in Tonga and 60,000 in Balls.
        seconds: The time for each move. A move that may be a blunder gets more of either budget.
        seed: With it, and without `seconds`, the result repeats exactly.
        progress: Whether to draw a progress bar on standard error.
    """
    limits, seed = checked_limits(simulations, seconds, DEFAULT_MEMORY_MB), seed_or_fresh(seed)
    game, move = checked_record(record)._game, record.start.move
    with progress_bar(len(record.moves), flag("progress", progress), unit="moves") as report:
        rows = review_in_rust(game, limits, seed, thread_count(None), report)
    for row in rows:
        row.update(move=move(row["move"]), best=move(row["best"]))
    return Review(record, seed, tuple(ReviewedMove(**row) for row in rows))
