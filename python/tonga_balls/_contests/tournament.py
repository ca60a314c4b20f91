"""Playing a round robin."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from tonga_balls._contests.pairing import Counted, Log, Pairing, Terms, wants_forfeits
from tonga_balls._contests.standings import Scoreboard, TournamentResults
from tonga_balls._core.arguments import checked_game, checked_opening, named_bots, thread_count
from tonga_balls._core.limits import MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, flag, integer, seed_or_fresh
from tonga_balls._simulation.dispatch import InParts, Venue
from tonga_balls._simulation.progress import counting_from, progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public
def tournament(
    game: Game,
    bots: Mapping[str, Bot],
    games: int,
    *,
    opening: int = 0,
    on_error: Literal["raise", "forfeit"] = "raise",
    keep: bool = False,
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
        opening: So many random actions come first, the same ones for every seating.
        on_error: With `"forfeit"`, a bot that fails loses that game, and the tournament goes on.
        keep: Whether to keep the moves, for `records()`.
        seed: From 0 to 2**64 - 1. With the same seed, bots that keep no clock repeat their games.
        threads: By default, the cores that the process may use. Bots in Python use the caller's
            thread, but on a free-threaded Python all of these.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
    """
    checked_game(game)
    bots = named_bots(bots, "a tournament", fewest=2)
    names = list(bots)
    games = integer("games", games, 1, MAX_TOURNAMENT_GAMES)
    total = games * len(names) * (len(names) - 1) // 2
    if total > MAX_TOURNAMENT_GAMES:
        raise ValueError(
            f"a tournament has at most {MAX_TOURNAMENT_GAMES:,} games in all its pairings, "
            f"not {total:,}"
        )
    terms = Terms(game, seed_or_fresh(seed), checked_opening(opening), wants_forfeits(on_error))
    venue, keep = Venue(thread_count(threads, executor), executor), flag("keep", keep)
    scoreboard, logs = Scoreboard(names, games), list[Log]()

    def logged(part: Counted) -> Counted:
        if keep:
            logs.append(part.log)
        return part

    # In this order, a further bot changes no earlier pair's games.
    pairs = ((first, second) for second in range(len(names)) for first in range(second))
    with progress_bar(total, flag("progress", progress)) as report:
        for number, pair in enumerate(pairs):
            pairing = Pairing(terms, {names[bot]: bots[names[bot]] for bot in pair}, number)
            count = counting_from(number * games, report)
            with InParts(pairing.job, range(games), venue, count) as parts:
                scoreboard.add(pair, len(pairing.seatings), map(logged, map(pairing.count, parts)))
    tables = scoreboard.standings(), scoreboard.cross_table(), tuple(scoreboard.causes)
    results = TournamentResults(game, terms.seed, total, scoreboard.distinct_games(), *tables)
    if keep:
        # Not a field, so that `dataclasses.asdict` still gives what JSON can hold.
        vars(results).update(_logs=logs)
    return results
