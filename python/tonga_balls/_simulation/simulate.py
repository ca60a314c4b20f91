"""Playing many games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tonga_balls._core.arguments import checked_bot, thread_count
from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_of
from tonga_balls._core.imports import importing
from tonga_balls._core.limits import MAX_GAMES, MAX_GAMES_KEPT
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, State, flag, integer, seed_or_fresh
from tonga_balls._search.bots import Random
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import Report, progress_bar
from tonga_balls._simulation.results import Results
from tonga_balls._simulation.tally import Rows, Totals

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public
def simulate(
    start: Game | State,
    games: int,
    bots: Bot | Sequence[Bot] | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    keep: bool = True,
    progress: bool = False,
    executor: "Executor | None" = None,
) -> Results:
    """Play `games` games to their ends.

    Args:
        start: A game, in which each game of Balls gets its own deal, or a state.
        games: How many to play.
        bots: One bot for all seats, or one for each. The default picks uniformly at random.
        seed: From 0 to 2**64 - 1. Game `i` depends only on the start, the bots, this and `i`.
        threads: By default, the cores that the process may use. Python bots use the caller's.
        keep: With `False`, only the totals are kept, in constant memory.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
    """
    if not isinstance(start, Game | State):
        raise TypeError(f"start must be a game, such as Tonga(), or a state, not {shown(start)}")
    games = integer("games", games, 1, MAX_GAMES)
    if flag("keep", keep) and games > MAX_GAMES_KEPT:
        raise ValueError(
            f"at most {MAX_GAMES_KEPT:,} games can be kept, not {games:,}: use keep=False"
        )
    seated = _by_seat(bots, game_of(start).players)
    at_random = all(type(bot) is Random for bot in seated)
    names = tuple(map(name_of, seated))
    job = Job(start, seed_or_fresh(seed), None if at_random else seated, names, bool(keep))
    threads = thread_count(threads, executor)
    with progress_bar(games, flag("progress", progress)) as report:
        return Results(start, job.seed, *play(job, range(games), threads, report, executor))


def play(
    job: Job, games: range, threads: int, report: Report | None, executor: "Executor | None"
) -> tuple[Totals, Rows | None]:
    """Play in this process, or on the executor's workers."""
    if executor is None:
        return job.play(games, threads, report)
    with importing():
        from tonga_balls._simulation.executors import play_on

    return play_on(executor, job, games, threads, report)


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
