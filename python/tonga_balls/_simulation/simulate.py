"""Playing many games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tonga_balls._core.arguments import checked_bot, checked_opening
from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_of
from tonga_balls._core.limits import MAX_GAMES, MAX_GAMES_KEPT
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Positions, State, flag, integer, seed_or_fresh
from tonga_balls._search.bots import Random
from tonga_balls._simulation.dispatch import Venue, play
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import progress_bar
from tonga_balls._simulation.results import Results

if TYPE_CHECKING:
    from concurrent.futures import Executor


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
    executor: "Executor | None" = None,
) -> Results:
    """Play `games` games to their ends.

    Args:
        start: A game, in which each game of Balls gets its own deal; a state; or `Positions`, of
            which game `i` takes `start[i % len(start)]`.
        games: How many to play.
        bots: One bot for all seats, or one for each. The default picks uniformly at random.
        opening: So many uniformly random actions come first, as part of each game.
        seed: From 0 to 2**64 - 1. Game `i` depends only on the start, the bots, this and `i`.
        threads: By default, the cores that the process may use. Bots in Python stay on the
            caller's thread, unless this is given on a free-threaded Python.
        keep: With `False`, only the totals are kept, in constant memory.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
    """
    if not isinstance(start, Game | State | Positions):
        raise TypeError(
            f"start must be a game, such as Tonga(), a state or Positions, not {shown(start)}"
        )
    if isinstance(start, Positions) and not start:
        raise ValueError("start holds no positions")
    games = integer("games", games, 1, MAX_GAMES)
    if flag("keep", keep) and games > MAX_GAMES_KEPT:
        raise ValueError(
            f"at most {MAX_GAMES_KEPT:,} games can be kept, not {games:,}: use keep=False"
        )
    seated = _by_seat(bots, game_of(start).players)
    # A batch bot in several seats is asked about all of them in one call.
    distinct = tuple({id(bot): bot for bot in seated}.values())
    table = tuple([id(other) for other in distinct].index(id(bot)) for bot in seated)
    if all(type(bot) is Random for bot in seated):
        distinct = ()
    seed, names = seed_or_fresh(seed), tuple(map(name_of, distinct))
    job = Job(start, seed, distinct, names, (table,), bool(keep), checked_opening(opening))
    venue = Venue.of(threads, executor)
    with progress_bar(games, flag("progress", progress)) as report:
        played = play(job, range(games), venue, report)
    return Results(start, seed, job.opening, played.totals, played.rows)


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
