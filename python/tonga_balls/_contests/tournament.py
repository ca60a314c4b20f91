"""Playing a round robin."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from typing import Literal

import numpy as np

from tonga_balls._contests.pairing import Pairing, distinct_games, first_causes, wants_forfeits
from tonga_balls._contests.ratings import ratings
from tonga_balls._contests.starts import book_of, in_order, opening_for, order_of
from tonga_balls._contests.tournament_results import Standing, TournamentResults
from tonga_balls._core.arguments import checked_book, named_bots
from tonga_balls._core.games import game_of
from tonga_balls._core.limits import MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Positions, State, flag, integer
from tonga_balls._search.names import identities_of
from tonga_balls._simulation.run import Run


@public
def tournament(
    game: Game | State | Positions,
    bots: Mapping[str, Bot],
    games: int,
    *,
    opening: int | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    keep: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    resume: TournamentResults | None = None,
) -> TournamentResults:
    """Let every bot play every other, and rate them.

    Args:
        game: The rules, or a state or `Positions` as a book of starts, which the seed shuffles.
            With three or four players, each pair of bots shares the seats.
        bots: Two or more, by name.
        games: For each pair of bots. Seats rotate, and every seating plays the same deals.
        opening: How many random actions come first; by default, 2 in Tonga, and 0 in Balls or
            from a book.
        on_error: With `"forfeit"`, a bot that fails loses that game, and the tournament goes on.
        keep: Whether to keep the moves, for `records()`.
        seed: From 0 to 2**64 - 1. A seed repeats its games, unless a bot has a time budget.
        threads: By default, one for each usable core. Bots written in Python stay on the
            calling thread, unless you set this on a free-threaded Python.
        progress: Whether to draw a progress bar on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
        resume: The `partial` result of the same call, which this call then continues.

    An exception that ends the run early has the results of the finished games as `partial`.
    """
    start = checked_book(game)
    bots = named_bots(bots, "a tournament", fewest=2)
    names = list(bots)
    games = integer("games", games, 1, MAX_TOURNAMENT_GAMES)
    total = games * len(names) * (len(names) - 1) // 2
    if total > MAX_TOURNAMENT_GAMES:
        raise ValueError(
            f"a tournament has at most {MAX_TOURNAMENT_GAMES:,} games in all its pairings, "
            f"not {total:,}"
        )
    run = Run(TournamentResults, resume, seed, threads, executor, progress)
    opening, forfeits = opening_for(start, opening), wants_forfeits(on_error)
    order, keep = order_of(start, run.seed), flag("keep", keep)
    # In this order, a further bot changes no earlier pair's games.
    pairs = [(first, second) for second in range(len(names)) for first in range(second)]

    def pairings() -> Iterator[Pairing]:
        shuffled = in_order(start, order)
        for number, pair in enumerate(pairs):
            both = {names[bot]: bots[names[bot]] for bot in pair}
            setup = shuffled, both, games, run.seed, opening
            yield Pairing(*setup, forfeits=forfeits, keep=keep, number=number)

    def results(played: list[Pairing]) -> TournamentResults:
        return TournamentResults(
            game_of(start),
            run.seed,
            sum(pairing.games for pairing in played),
            distinct_games(played),
            *_tables(names, dict(zip(pairs, played, strict=False))),
            first_causes(played),
            opening,
            [log for pairing in played for log in pairing.logs()] if keep else None,
            book_of(start),
            order,
        )

    arguments = {"game": start, "bots": identities_of(bots), "games": games, "opening": opening}
    return run.play(arguments | {"on_error": on_error, "keep": keep}, total, pairings(), results)


def _tables(
    names: list[str], pairings: dict[tuple[int, int], Pairing]
) -> tuple[dict[str, Standing], dict[str, dict[str, float]]]:
    """The standings, with the highest rating first, and the cross table."""
    counts = np.zeros((len(names), 4), np.int64)
    cross_table: dict[str, dict[str, float]] = {}
    for (first, second), pairing in pairings.items():
        results, forfeits = pairing.tally.results, pairing.forfeits()
        sides = (first, second, results, forfeits[0]), (second, first, results[::-1], forfeits[1])
        for bot, other, (_, draws, wins), forfeited in sides:
            counts[bot] += pairing.games, wins, draws, forfeited
            cross_table.setdefault(names[bot], {})[names[other]] = (
                wins + draws / 2
            ) / pairing.games
    standings = {
        name: Standing(games, wins, draws, (wins + draws / 2) / games, elo, forfeited)
        for name, (games, wins, draws, forfeited), elo in zip(
            names, counts.tolist(), ratings(pairings), strict=False
        )
    }
    ranking = sorted(standings.items(), key=lambda item: -round(item[1].elo.value, 3))
    return dict(ranking), cross_table
