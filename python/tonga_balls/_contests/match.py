"""Two bots against each other, with statistics that can be trusted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np

from tonga_balls._contests.match_results import MatchResults
from tonga_balls._contests.pairing import (
    Pairing,
    distinct_games,
    first_causes,
    opening_for,
    wants_forfeits,
)
from tonga_balls._core.arguments import checked_bot, checked_game, real
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_SPRT_ELO, MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, flag, integer, seed_or_fresh
from tonga_balls._search.names import name_for, numbered
from tonga_balls._simulation.dispatch import Venue
from tonga_balls._simulation.progress import progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public
def match(
    game: Game,
    first: Bot,
    second: Bot,
    games: int = 1000,
    *,
    opening: int | None = None,
    sprt: tuple[float, float] | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = False,
    executor: "Executor | None" = None,
) -> MatchResults:
    """Find out how much stronger `first` is than `second`.

    Each deal and opening is played from every seating, and those games count as one sample.

    Args:
        game: The rules. With three or four players, the two bots share the seats.
        first: The bot that the results speak of.
        second: Its opponent.
        games: How many to play, or with `sprt` the most.
        opening: How many random actions come first; by default, 2 in Tonga and 0 in Balls.
        sprt: Two differences in Elo, such as `(0, 20)`. The match stops once a sequential test
            has chosen between them, with a chance of 5% for each error.
        on_error: With `"forfeit"`, a bot that fails loses that game, and the match goes on.
        seed: From 0 to 2**64 - 1. With the same seed, bots that keep no clock repeat their games.
        threads: By default, the cores that the process may use. Bots in Python stay on the
            caller's thread, unless this is given on a free-threaded Python.
        progress: Whether to draw a progress bar, with the score so far, on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
    """
    bots = checked_bot(first, "first"), checked_bot(second, "second")
    named = dict(zip(numbered(map(name_for, bots)), bots, strict=True))
    contest = Match(game, named, seed, opening, sprt, on_error)
    contest.play(games, Venue.of(threads, executor), progress)
    return contest.results()


class Match:
    """A match under way. Its results so far can be had even after an exception."""

    def __init__(
        self,
        game: Game,
        bots: dict[str, Bot],
        seed: int | None,
        opening: int | None,
        sprt: Sequence[float] | None,
        on_error: str,
    ) -> None:
        self._game, self._names, self._sprt = checked_game(game), tuple(bots), _checked_sprt(sprt)
        self.pairing = Pairing(
            game,
            bots,
            seed_or_fresh(seed),
            opening_for(game, opening),
            forfeits=wants_forfeits(on_error),
            sprt=self._sprt,
            keep=True,
        )

    def play(self, games: int, venue: Venue, progress: bool) -> None:
        games = integer("games", games, 1, MAX_TOURNAMENT_GAMES)
        with progress_bar(games, flag("progress", progress), self._status) as report:
            self.pairing.play(games, venue, report)

    def _status(self) -> tuple[int, str]:
        if not (games := self.pairing.games):
            return 0, ""
        score, llr = self.pairing.score(), self.pairing.tally.llr
        test = "" if llr is None else f", LLR {llr:.2f}"
        return games, f"score {score.value:.1%} ({score.low:.1%} to {score.high:.1%}){test}"

    def results(self) -> MatchResults:
        pairing, verdict = self.pairing, self.pairing.tally.verdict
        losses, draws, wins = pairing.tally.results
        return MatchResults(
            game=self._game,
            names=(self._names[0], self._names[1]),
            seed=pairing.job.seed,
            games=pairing.games,
            distinct_games=distinct_games([pairing]),
            wins=(wins, losses),
            draws=draws,
            score=pairing.score(),
            elo=pairing.elo(),
            sprt=self._sprt,
            verdict=None if verdict is None else "stronger" if verdict else "not_stronger",
            llr=pairing.tally.llr,
            forfeits=pairing.forfeits(),
            causes=first_causes([pairing]),
            opening=pairing.job.opening,
            _logs=list(pairing.logs()),
        )


def _checked_sprt(sprt: Sequence[float] | None) -> tuple[float, float] | None:
    if sprt is None:
        return None
    if isinstance(sprt, str) or not isinstance(sprt, Sequence | np.ndarray) or len(sprt) != 2:
        raise TypeError(f"sprt must be two differences in Elo, such as (0, 20), not {shown(sprt)}")
    low, high = (real("each bound of sprt", elo, MAX_SPRT_ELO, low=-MAX_SPRT_ELO) for elo in sprt)
    if low >= high:
        raise ValueError(f"sprt must give the lower difference first, not {shown(sprt)}")
    return low, high
