"""Playing many games."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

from tonga_balls._core.arguments import checked_bot, checked_opening, checked_start
from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_of
from tonga_balls._core.limits import MAX_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Positions, State, flag, integer
from tonga_balls._search.bots import Random
from tonga_balls._search.names import identity_of
from tonga_balls._simulation.backend import Backend
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.parts import Part, Rows, Totals, check_kept
from tonga_balls._simulation.progress import Report
from tonga_balls._simulation.results import Results
from tonga_balls._simulation.run import Run, Stage


@public
def simulate(
    start: Game | State | Positions,
    games: int,
    bots: Bot | Sequence[Bot] | None = None,
    *,
    opening: int = 0,
    seed: int | None = None,
    threads: int | None = None,
    keep: bool = True,
    progress: bool = False,
    executor: Executor | None = None,
    first_game: int = 0,
    resume: Results | None = None,
) -> Results:
    """Play `games` games to their ends.

    Args:
        start: The rules, a state or `Positions`. With rules, each game of Balls gets its own deal.
            With `Positions`, game `i` begins in `start[i % len(start)]`.
        games: How many to play.
        bots: One bot for all seats, or one for each. The default picks uniformly at random.
        opening: The number of uniformly random actions that begin each game.
        seed: From 0 to 2**64 - 1. Game `i` does not depend on `games`, `threads` or `executor`.
        threads: By default, one for each usable core. Bots written in Python stay on the
            calling thread, unless you set this on a free-threaded Python.
        keep: With `False`, only the totals are kept, in constant memory.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
        first_game: The index of the first game to play. Use it to extend an earlier run.
        resume: The `partial` result of the same call, which this call then continues.

    An exception that ends the run early has the results of the finished games as `partial`.
    """
    checked_start("start", start)
    games = integer("games", games, 1, MAX_GAMES)
    if flag("keep", keep):
        check_kept(games)
    seated = _by_seat(bots, game_of(start).players)
    # A batch bot in several seats is asked about all of them in one call.
    distinct = tuple({id(bot): bot for bot in seated}.values())
    seating = tuple([id(other) for other in distinct].index(id(bot)) for bot in seated)
    if all(type(bot) is Random for bot in seated):
        distinct = ()
    run = Run(Results, resume, seed, threads, executor, progress)
    names, opening = tuple(map(name_of, distinct)), checked_opening(opening)
    job = Job(start, run.seed, distinct, names, (seating,), (run.seed,), bool(keep), opening)
    first = integer("first_game", first_game, 0, MAX_GAMES)
    stage = _SimulationStage(job, range(first, first + games))
    identities = tuple(map(identity_of, seated))
    arguments = {"start": start, "games": games, "bots": identities, "opening": opening}
    arguments |= {"keep": job.keep, "first_game": first}
    return run.play(arguments, games, [stage], lambda _: stage.results(identities))


class _SimulationStage(Stage):
    """The only stage of `simulate`. It joins the parts into one set of totals and rows."""

    def __init__(self, job: Job, planned: range) -> None:
        self.job, self.planned = job, planned
        self._totals: Totals | None = None
        self._rows: Rows | None = None

    @property
    def games(self) -> int:
        return self._totals.games if self._totals else 0

    def play(self, backend: Backend, report: Report | None) -> None:
        if self.games or not backend.is_inline(self.job):
            return super().play(backend, report)
        # No stopping rule applies, so play it as one part and avoid copying rows.
        part, error = self.job.play(self.planned, backend.threads, report)
        if part:
            self._rows, self._totals = part.rows, part.totals
        if error:
            raise error

    def add(self, part: Part) -> None:
        self._rows = self._rows or self.job.blank_rows(len(self.planned))
        if self._rows and part.rows:
            self._rows.put(self.games, part.rows)
        self._totals = self._totals + part.totals if self._totals else part.totals

    def saved(self) -> Any:
        return vars(self._totals), self._rows and vars(self._rows)

    def restore(self, saved: Any) -> None:
        totals, rows = Totals(**saved[0]), saved[1] and Rows(**saved[1])
        self.add(Part(self.planned[: totals.games], totals, rows, {}))

    def results(self, bots: tuple[str, ...]) -> Results:
        job, totals, rows = self.job, self._totals, self._rows
        assert totals is not None
        if rows and len(rows.lengths) > totals.games:
            # The results and the checkpoint share these arrays, so a pickle holds them once.
            self._rows = rows = rows.first(totals.games)
        return Results(job.start, job.seed, job.opening, bots, self.planned.start, totals, rows)


def _by_seat(bots: Bot | Sequence[Bot] | None, players: int) -> tuple[Bot, ...]:
    if bots is None:
        bots = Random()
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        bots = [bots] * players
    if len(bots) != players:
        raise ValueError(
            f"bots must be one bot, or one for each of {players} seats, not {len(bots)}"
        )
    return tuple(map(checked_bot, bots))


def name_of(bot: Bot) -> str:
    name = getattr(bot, "__qualname__", None)
    return name if isinstance(name, str) else shown(bot)
