"""Two bots against each other, with statistics that can be trusted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np

from tonga_balls._contests.match_results import MatchResults
from tonga_balls._contests.pairing import (
    CAUSES_SHOWN,
    Counted,
    Pairing,
    Terms,
    opening_for,
    wants_forfeits,
)
from tonga_balls._core.arguments import checked_bot, checked_game, real, thread_count
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_SPRT_ELO, MAX_TOURNAMENT_GAMES
from tonga_balls._core.public import public
from tonga_balls._core.statistics import elo_of, mean_score, wilson
from tonga_balls._core.values import Bot, Interval
from tonga_balls._native import Game, Sets, flag, integer, seed_or_fresh
from tonga_balls._search.names import name_for, numbered
from tonga_balls._simulation.dispatch import InParts, Venue
from tonga_balls._simulation.progress import Report, progress_bar
from tonga_balls._simulation.tally import count_distinct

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
        threads: By default, the cores that the process may use. Bots in Python use the caller's
            thread, but on a free-threaded Python all of these.
        progress: Whether to draw a progress bar, with the score so far, on standard error.
        executor: Plays the games on its workers, each task with `threads` threads (default: 1).
    """
    bots = checked_bot(first, "first"), checked_bot(second, "second")
    named = dict(zip(numbered(map(name_for, bots)), bots, strict=True))
    contest = Match(match_terms(game, seed, opening, on_error), named, sprt)
    contest.play_with_bar(games, Venue(thread_count(threads, executor), executor), progress)
    return contest.results()


def match_terms(game: Game, seed: int | None, opening: int | None, on_error: str) -> Terms:
    opening = opening_for(checked_game(game), opening)
    return Terms(game, seed_or_fresh(seed), opening, wants_forfeits(on_error))


class Match:
    """A match under way. Its results so far can be had even after an exception."""

    def __init__(
        self,
        terms: Terms,
        bots: dict[str, Bot],
        sprt: Sequence[float] | None = None,
        seatings: tuple[tuple[int, ...], ...] | None = None,
    ) -> None:
        self._terms, self._names, self._sprt = terms, tuple(bots), _checked_sprt(sprt)
        self._pairing = Pairing(terms, bots, seatings=seatings)
        self._size = len(self._pairing.seatings)
        self._sets = Sets(self._size, self._sprt)
        self._parts: list[Counted] = []
        self.games = 0

    def play_with_bar(self, games: int, venue: Venue, progress: bool) -> None:
        games = integer("games", games, 1, MAX_TOURNAMENT_GAMES)
        with progress_bar(games, flag("progress", progress), self._status) as report:
            self.play(games, venue, report)

    def play(self, games: int, venue: Venue, report: Report | None) -> None:
        with InParts(self._pairing.job, range(games), venue, report) as parts:
            for part in map(self._pairing.count, parts):
                used = self._sets.add(part.half_points, part.fingerprints)
                is_decided = self._sets.verdict is not None
                self._parts.append(part.first(used) if is_decided else part)
                self.games += len(self._parts[-1].half_points)
                if is_decided:
                    return

    def score(self) -> Interval:
        if any(self._sets.counts):
            return mean_score(self._sets.counts)
        # Less than one set counts as one game.
        return wilson(float(self._parts[0].half_points.mean()) / 2, 1)

    def _status(self) -> tuple[int, str]:
        if not self._parts:
            return 0, ""
        score, llr = self.score(), self._sets.llr
        test = "" if llr is None else f", LLR {llr:.2f}"
        return self.games, f"score {score.value:.1%} ({score.low:.1%} to {score.high:.1%}){test}"

    def results(self) -> MatchResults:
        half_points = np.concatenate([part.half_points for part in self._parts])
        losses, draws, wins = np.bincount(half_points, minlength=3).tolist()
        forfeits = [forfeit for part in self._parts for forfeit in part.forfeits]
        by_second, score = sum(forfeit.bot for forfeit in forfeits), self.score()
        verdict = self._sets.verdict
        return MatchResults(
            game=self._terms.game,
            names=(self._names[0], self._names[1]),
            seed=self._terms.seed,
            games=len(half_points),
            distinct_games=count_distinct(np.concatenate([p.fingerprints for p in self._parts])),
            wins=(wins, losses),
            draws=draws,
            score=score,
            elo=elo_of(score, self._size * max(1, sum(self._sets.counts))),
            sprt=self._sprt,
            verdict=None if verdict is None else "stronger" if verdict else "not_stronger",
            llr=self._sets.llr,
            forfeits=(len(forfeits) - by_second, by_second),
            causes=tuple(forfeit.cause for forfeit in forfeits[:CAUSES_SHOWN]),
            _logs=[part.log for part in self._parts],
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
