"""Counting a tournament's wins and draws, and what follows from them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tonga_balls._contests.ratings import ratings
from tonga_balls._contests.schedule import Seating
from tonga_balls._core.public import public
from tonga_balls._core.text import columns
from tonga_balls._core.values import Interval
from tonga_balls._native import Game


@public
@dataclass(frozen=True)
class Standing:
    """One bot's results against all the others."""

    games: int
    wins: int
    draws: int
    score: float
    """From 0 to 1: a win counts 1, and a draw a half."""
    elo: Interval
    """The mean over all bots is 0."""


@public
@dataclass(frozen=True)
class TournamentResults:
    """What `tournament` returns. `print` it for its tables."""

    game: Game
    seed: int
    """The seed that was used, also when none was given."""
    games: int
    """In all pairings together."""
    distinct_games: int
    """How many of them differ in their deal or their moves."""
    standings: dict[str, Standing]
    """By name, best first."""
    cross_table: dict[str, dict[str, float]]
    """`cross_table[a][b]` is the score of `a` against `b`, from 0 to 1."""

    def __str__(self) -> str:
        ladder: list[tuple[str, ...]] = [
            ("bot", "games", "wins", "draws", "score", "Elo", "95% interval")
        ]
        cross = [("score against", *self.standings)]
        for name, standing in self.standings.items():
            counts = (f"{count:,}" for count in (standing.games, standing.wins, standing.draws))
            elo, scores = standing.elo, self.cross_table[name]
            rating = f"{elo.value:+z.0f}", f"{elo.low:+z.0f} to {elo.high:+z.0f}"
            ladder.append((name, *counts, f"{standing.score:.1%}", *rating))
            cross.append(
                (name, *(f"{scores[b]:.1%}" if b != name else "-" for b in self.standings))
            )
        return (
            f"{self.game!r}\n{self.games:,} games, {self.distinct_games:,} of them distinct, "
            f"seed {self.seed}\n\n{columns(ladder)}\n\n{columns(cross)}"
        )


class Scoreboard:
    def __init__(self, names: list[str], games: int) -> None:
        """`games` is for each pairing."""
        self._names = names
        self._games = games
        self._wins = np.zeros((len(names), len(names)), np.int64)
        self._draws = np.zeros_like(self._wins)

    def add(self, seating: Seating, winners: NDArray[np.bool_]) -> None:
        """A bot wins a game if all winning seats are its own. If both bots have one, they draw."""
        placed = {bot: winners[:, np.equal(seating.seats, bot)].any(axis=1) for bot in seating.pair}
        for bot, other in (seating.pair, seating.pair[::-1]):
            self._wins[bot, other] += np.count_nonzero(placed[bot] & ~placed[other])
            self._draws[bot, other] += np.count_nonzero(placed[bot] & placed[other])

    def standings(self) -> dict[str, Standing]:
        """Best first. All bots have met equally often, so scores and ratings agree on the order."""
        games = self._games * (len(self._names) - 1)
        totals = self._wins.sum(axis=1).tolist(), self._draws.sum(axis=1).tolist()
        standings = {
            name: Standing(games, wins, draws, (wins + draws / 2) / games, elo)
            for name, wins, draws, elo in zip(
                self._names, *totals, ratings(self._points()), strict=True
            )
        }
        return dict(sorted(standings.items(), key=lambda item: -item[1].score))

    def cross_table(self) -> dict[str, dict[str, float]]:
        scores = (self._points() / self._games).tolist()
        return {
            name: {
                other: score for other, score in zip(self._names, row, strict=True) if other != name
            }
            for name, row in zip(self._names, scores, strict=True)
        }

    def _points(self) -> NDArray[np.float64]:
        return self._wins + self._draws / 2
