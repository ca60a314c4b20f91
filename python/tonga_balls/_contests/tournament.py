"""Playing a round robin."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from tonga_balls._contests.schedule import seatings
from tonga_balls._contests.standings import Scoreboard, TournamentResults
from tonga_balls._core.arguments import checked_bot, checked_game, thread_count
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_TOURNAMENT_BOTS, MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, flag, integer, seed_or_fresh
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import counting_from, progress_bar
from tonga_balls._simulation.simulate import play
from tonga_balls._simulation.tally import count_distinct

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
    checked_game(game)
    names, players = _entrants(bots)
    games = integer("games", games, 1, MAX_TOURNAMENT_GAMES)
    total = games * len(names) * (len(names) - 1) // 2
    if total > MAX_TOURNAMENT_GAMES:
        raise ValueError(
            f"a tournament has at most {MAX_TOURNAMENT_GAMES:,} games in all its pairings, "
            f"not {total:,}"
        )
    seed = seed_or_fresh(seed)
    threads = thread_count(threads, executor)
    scoreboard, fingerprints, done = Scoreboard(names, games), np.empty(total, np.uint64), 0
    with progress_bar(total, flag("progress", progress)) as report:
        for seating in seatings(game, len(names), games):
            seated = tuple(players[bot] for bot in seating.seats)
            labels = tuple(shown(names[bot]) for bot in seating.seats)
            job = Job(game, seed, seated, labels, keep=True, seating=seating.number)
            _, rows = play(job, seating.games, threads, counting_from(done, report), executor)
            assert rows is not None
            scoreboard.add(seating, rows.winners)
            fingerprints[done : done + len(seating.games)] = rows.fingerprints
            done += len(seating.games)
    standings, cross_table = scoreboard.standings(), scoreboard.cross_table()
    return TournamentResults(
        game, seed, total, count_distinct(fingerprints), standings, cross_table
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
