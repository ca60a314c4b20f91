"""Playing a round robin."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tonga_balls._arguments import flag, integer, seed_or_fresh, thread_count
from tonga_balls._errors import shown
from tonga_balls._job import Job
from tonga_balls._limits import MAX_TOURNAMENT_BOTS, MAX_TOURNAMENT_GAMES
from tonga_balls._native import Game
from tonga_balls._progress import progress_bar
from tonga_balls._public import public
from tonga_balls._simulate import checked_bot
from tonga_balls._tournament.distinct import GameLog
from tonga_balls._tournament.results import TournamentResults
from tonga_balls._tournament.schedule import matches
from tonga_balls._tournament.scoreboard import Scoreboard
from tonga_balls._values import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public
def tournament(
    game: Game,
    bots: Mapping[str, Bot],
    games: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = False,
    executor: "Executor | None" = None,
) -> TournamentResults:
    """Let every bot play every other, and rate them.

    Args:
        game: The rules. With three or four players, each pair of bots shares the seats.
        bots: Two or more, by name.
        games: For each pair of bots. Seats rotate, and every seating plays the same deals.
        seed: From 0 to 2**64 - 1. With the same seed, bots that keep no clock repeat their games.
        threads: By default, the cores that the process may use. Python bots use the caller's.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game, such as Tonga(), not {shown(game)}")
    names, players = _entrants(bots)
    games = integer("games", games, 1, MAX_TOURNAMENT_GAMES)
    total = games * len(names) * (len(names) - 1) // 2
    if total > MAX_TOURNAMENT_GAMES:
        raise ValueError(
            f"a tournament has at most {MAX_TOURNAMENT_GAMES:,} games in all its pairings, "
            f"not {total:,}"
        )
    seed = seed_or_fresh(seed)
    threads = thread_count(1 if threads is None and executor is not None else threads)
    scoreboard, log = Scoreboard(names, games), GameLog(game, seed, total)
    with progress_bar(total, flag("progress", progress)) as report:
        onward = report and (lambda done: report(log.games + done))
        for match in matches(game, len(names), games):
            seated = tuple(players[bot] for bot in match.seats)
            labels = tuple(shown(names[bot]) for bot in match.seats)
            job = Job(game, seed, seated, labels, keep=True, table=match.table)
            if executor is None:
                _, rows = job.play(match.games, threads, onward)
            else:
                from tonga_balls._cluster import play_on

                _, rows = play_on(executor, job, match.games, onward, threads=threads)
            assert rows is not None
            scoreboard.add(match, rows.winners)
            log.add(match.games, rows)
            if onward:
                onward(0)
    return TournamentResults(
        game, seed, total, log.count_distinct(), scoreboard.standings(), scoreboard.cross_table()
    )


def _entrants(bots: Mapping[str, Bot]) -> tuple[list[str], list[Bot]]:
    if not isinstance(bots, Mapping):
        raise TypeError(f"bots must be a mapping from names to bots, not {shown(bots)}")
    if not 2 <= len(bots) <= MAX_TOURNAMENT_BOTS:
        raise ValueError(f"a tournament needs 2 to {MAX_TOURNAMENT_BOTS} bots, not {len(bots):,}")
    for name in bots:
        if not isinstance(name, str):
            raise TypeError(f"a bot's name must be a string, not {shown(name)}")
    return list(bots), list(map(checked_bot, bots.values()))
