"""A game's moves, each beside the best one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Literal, TypeAlias

from tonga_balls._core.arguments import checked_limits, thread_count
from tonga_balls._core.extras import require
from tonga_balls._core.generics import MoveT, StateT
from tonga_balls._core.late_imports import importing
from tonga_balls._core.limits import DEFAULT_MEMORY_MB
from tonga_balls._core.public import public
from tonga_balls._core.text import columns, harmless
from tonga_balls._native import Positions, flag, seed_or_fresh
from tonga_balls._native import review as review_in_rust
from tonga_balls._records.record import Record, checked_record
from tonga_balls._simulation.progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Label: TypeAlias = Literal["best", "good", "mistake", "blunder"]
_ROWS_IN_BRIEF = 5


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
        return plot.course(points, self._names())

    def _names(self) -> list[str]:
        given = self.record.names or [""] * self.record.start.game.players
        return [harmless(name) or f"Seat {seat}" for seat, name in enumerate(given)]

    def __repr__(self) -> str:
        faults = [at for at, m in enumerate(self.moves) if m.label in ("mistake", "blunder")]
        faults.sort(key=lambda at: -self.moves[at].points_lost)
        return self._tables(sorted(faults[:_ROWS_IN_BRIEF]))

    def __str__(self) -> str:
        return self._tables(range(len(self.moves)))

    def _tables(self, places: Iterable[int]) -> str:
        names = self._names()
        rows = [["player", "move", "margin", "value", "label", "better", "points lost", "loss"]]
        for at in places:
            m = self.moves[at]
            played = [
                f"{at + 1:3}. {names[m.seat]}",
                str(m.move),
                f"{m.margin:+z.1f}",
                f"{m.value:+z.2f}",
            ]
            better = [str(m.best), f"{m.points_lost:.1f}", f"{m.loss:.2f}"]
            rows.append([*played, m.label, *(better if m.label != "best" else [""] * 3)])
        totals = [["player", "mistakes", "blunders", "points lost"]]
        for seat, name in enumerate(names):
            own = [m for m in self.moves if m.seat == seat]
            counts = (sum(m.label == label for m in own) for label in ("mistake", "blunder"))
            totals.append([name, *map(str, counts), f"{sum(m.points_lost for m in own):.1f}"])
        return f"{columns(rows)}\n\n{columns(totals)}\n\nThe figures assume that experts play on."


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
    states = checked_record(record).states()
    played = list(zip(states, record.moves, strict=False))
    actions, threads = [state.action(move) for state, move in played], thread_count(None)
    with progress_bar(len(played), flag("progress", progress), unit="moves") as report:
        verdicts = review_in_rust(Positions(states), actions, limits, seed, threads, report)
    moves = (
        ReviewedMove(state.to_move, move, state.move(best), *figures)
        for (state, move), (best, figures) in zip(played, verdicts, strict=True)
    )
    return Review(record, seed, tuple(moves))
