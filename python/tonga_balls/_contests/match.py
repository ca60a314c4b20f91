"""A match between two bots."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tonga_balls._contests.match_results import MatchResults
from tonga_balls._contests.pairing import Pairing, distinct_games, first_causes, wants_forfeits
from tonga_balls._contests.starts import book_of, in_order, opening_for, order_of
from tonga_balls._core.arguments import checked_book, checked_bot, real
from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_of
from tonga_balls._core.limits import MAX_SPRT_ELO, MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.text import numbered
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Positions, State, integer
from tonga_balls._search.names import identity_of, name_for
from tonga_balls._simulation.run import Run


@public
def match(
    game: Game | State | Positions,
    first: Bot,
    second: Bot,
    games: int = 1000,
    *,
    names: Sequence[str] | None = None,
    opening: int | None = None,
    sprt: tuple[float, float] | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    resume: MatchResults | None = None,
) -> MatchResults:
    """Find out how much stronger `first` is than `second`.

    Each deal and opening is played from every seating, and those games count as one sample.

    Args:
        game: The rules, or a state or `Positions` as a book of starts, which the seed shuffles.
            With three or four players, the two bots share the seats.
        first: The bot whose score and Elo are reported.
        second: Its opponent.
        games: How many to play. With `sprt`, this is the maximum.
        names: What the results and the records call the two bots.
        opening: How many random actions come first; by default, 2 in Tonga, and 0 in Balls or
            from a book.
        sprt: Two differences in Elo, such as `(0, 20)`. The match stops once a sequential test
            has chosen between them, with a chance of 5% for each error.
        on_error: With `"forfeit"`, a bot that fails loses that game, and the match goes on.
        seed: From 0 to 2**64 - 1. A seed repeats its games, unless a bot has a time budget.
        threads: By default, one for each usable core. Bots written in Python stay on the
            calling thread, unless you set this on a free-threaded Python.
        progress: Whether to draw a progress bar, with the score so far, on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
        resume: The `partial` result of the same call, which this call then continues.

    An exception that ends the run early has the results of the finished games as `partial`.
    """
    bots = checked_bot(first, "first"), checked_bot(second, "second")
    named = dict(zip(numbered(_checked_names(names) or map(name_for, bots)), bots, strict=True))
    start = checked_book(game)
    run = Run(MatchResults, resume, seed, threads, executor, progress)
    opening, sprt = opening_for(start, opening), _checked_sprt(sprt)
    games, order = integer("games", games, 1, MAX_TOURNAMENT_GAMES), order_of(start, run.seed)
    setup = in_order(start, order), named, games, run.seed, opening
    pairing = Pairing(*setup, forfeits=wants_forfeits(on_error), sprt=sprt, keep=True)
    sides = {"first": identity_of(first), "second": identity_of(second), "names": tuple(named)}
    options = {"games": games, "opening": opening, "sprt": sprt, "on_error": on_error}
    arguments = {"game": start, **sides, **options}
    results = partial(_results, list(named), sprt, book_of(start), order)
    return run.play(arguments, games, [pairing], results, partial(_status, pairing))


def _status(pairing: Pairing) -> tuple[int, str]:
    if not pairing.games:
        return 0, ""
    score, llr = pairing.score(), pairing.tally.llr
    test = "" if llr is None else f", LLR {llr:.2f}"
    return pairing.games, f"score {score.value:.1%} ({score.low:.1%} to {score.high:.1%}){test}"


def _results(
    names: list[str],
    sprt: tuple[float, float] | None,
    book: Positions | None,
    order: NDArray[np.int64] | None,
    pairings: list[Pairing],
) -> MatchResults:
    (pairing,) = pairings
    (losses, draws, wins), verdict = pairing.tally.results, pairing.tally.verdict
    return MatchResults(
        game=game_of(pairing.job.start),
        names=(names[0], names[1]),
        seed=pairing.job.seed,
        games=pairing.games,
        distinct_games=distinct_games(pairings),
        wins=(wins, losses),
        draws=draws,
        score=pairing.score(),
        elo=pairing.elo(),
        sprt=sprt,
        verdict=None if verdict is None else "stronger" if verdict else "not_stronger",
        llr=pairing.tally.llr,
        forfeits=pairing.forfeits(),
        causes=first_causes(pairings),
        opening=pairing.job.opening,
        book=book,
        _order=order,
        _logs=list(pairing.logs()),
    )


def _checked_names(names: Sequence[str] | None) -> Sequence[str] | None:
    is_pair = isinstance(names, list | tuple) and list(map(type, names)) == [str, str]
    if names is not None and not is_pair:
        raise TypeError(f"names must be two strings, not {shown(names)}")
    return names


def _checked_sprt(sprt: Sequence[float] | None) -> tuple[float, float] | None:
    if sprt is None:
        return None
    if isinstance(sprt, str) or not isinstance(sprt, Sequence | np.ndarray) or len(sprt) != 2:
        raise TypeError(f"sprt must be two differences in Elo, such as (0, 20), not {shown(sprt)}")
    low, high = (real("each bound of sprt", elo, MAX_SPRT_ELO, low=-MAX_SPRT_ELO) for elo in sprt)
    if low >= high:
        raise ValueError(f"sprt must give the lower difference first, not {shown(sprt)}")
    return low, high
