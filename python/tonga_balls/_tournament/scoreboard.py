"""Wins and draws by pair of bots, and the standings that follow from them."""

import numpy as np
from numpy.typing import NDArray

from tonga_balls._tournament.elo import ratings
from tonga_balls._tournament.results import Standing
from tonga_balls._tournament.schedule import Match


class Scoreboard:
    def __init__(self, names: list[str], games: int) -> None:
        """`games` is for each pairing."""
        self._names = names
        self._games = games
        self._wins = np.zeros((len(names), len(names)), np.int64)
        self._draws = np.zeros_like(self._wins)

    def add(self, match: Match, winners: NDArray[np.bool_]) -> None:
        """A bot wins a game if all winning seats are its own. If both bots have one, they draw."""
        placed = {bot: winners[:, np.equal(match.seats, bot)].any(axis=1) for bot in match.pair}
        for bot, other in (match.pair, match.pair[::-1]):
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
