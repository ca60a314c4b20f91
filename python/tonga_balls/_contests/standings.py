"""Counting a tournament's wins and draws, and what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tonga_balls._contests.pairing import CAUSES_SHOWN, Counted, records_of
from tonga_balls._contests.ratings import ratings
from tonga_balls._core.public import public
from tonga_balls._core.record import Record
from tonga_balls._core.text import causes_text, columns, repeats_warning
from tonga_balls._core.values import Interval
from tonga_balls._native import Game
from tonga_balls._simulation.tally import count_distinct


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
    forfeits: int = 0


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
    causes: tuple[str, ...] = ()
    """Those of the first few forfeits."""

    def records(self) -> list[Record]:
        """Every game, with the bots' names, if the tournament had `keep=True`."""
        if "_logs" not in vars(self):
            raise ValueError("records needs the games: play the tournament with keep=True")
        return list(records_of(self.game, self.seed, vars(self)["_logs"]))

    def to_dict(self) -> dict[str, list[Any]]:
        """Columns with a row for each bot, best first, for pandas, polars or pyarrow."""
        rows = self.standings.values()
        counts = ("games", "wins", "draws", "forfeits", "score")
        elos = {"elo": "value", "elo_low": "low", "elo_high": "high"}
        return (
            {"bot": list(self.standings)}
            | {name: [getattr(row, name) for row in rows] for name in counts}
            | {name: [getattr(row.elo, end) for row in rows] for name, end in elos.items()}
        )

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
            + repeats_warning(self.distinct_games, self.games, "the intervals are wide")
            + self._forfeits_text()
        )

    def _forfeits_text(self) -> str:
        rows = [(name, f"{row.forfeits:,}") for name, row in self.standings.items() if row.forfeits]
        return (
            f"\n\n{columns([('bot', 'forfeits'), *rows])}{causes_text(self.causes)}" if rows else ""
        )


class Scoreboard:
    def __init__(self, names: list[str], games: int) -> None:
        """`games` is for each pairing."""
        self._names = names
        self._games = games
        self._wins = np.zeros((len(names), len(names)), np.int64)
        self._draws = np.zeros_like(self._wins)
        self._distinct_points = np.zeros(self._wins.shape)
        self._forfeits = [0] * len(names)
        self._fingerprints: list[NDArray[np.uint64]] = []
        self.causes: list[str] = []

    def add(self, pair: tuple[int, int], seatings: int, parts: Iterable[Counted]) -> None:
        """Takes in all games of a pairing."""
        points, prints = [], []
        for part in parts:
            points.append(part.half_points)
            prints.append(part.fingerprints)
            for forfeit in part.forfeits:
                self._forfeits[pair[forfeit.bot]] += 1
            self.causes += [each.cause for each in part.forfeits[: CAUSES_SHOWN - len(self.causes)]]
        half_points, fingerprints = np.concatenate(points), np.concatenate(prints)
        losses, draws, wins = np.bincount(half_points, minlength=3)
        self._wins[pair], self._wins[pair[::-1]] = wins, losses
        self._draws[pair] = self._draws[pair[::-1]] = draws
        for seating in range(seatings):
            _, firsts = np.unique(fingerprints[seating::seatings], return_index=True)
            scored = half_points[seating::seatings][firsts].sum() / 2
            self._distinct_points[pair] += scored
            self._distinct_points[pair[::-1]] += len(firsts) - scored
        self._fingerprints.append(fingerprints)

    def distinct_games(self) -> int:
        return count_distinct(np.concatenate(self._fingerprints))

    def standings(self) -> dict[str, Standing]:
        """The best score first. The ratings count a seating's repeated games once."""
        games = self._games * (len(self._names) - 1)
        totals = self._wins.sum(axis=1).tolist(), self._draws.sum(axis=1).tolist()
        standings = {
            name: Standing(games, wins, draws, (wins + draws / 2) / games, elo, forfeits)
            for name, wins, draws, elo, forfeits in zip(
                self._names, *totals, ratings(self._distinct_points), self._forfeits, strict=True
            )
        }
        return dict(sorted(standings.items(), key=lambda item: -item[1].score))

    def cross_table(self) -> dict[str, dict[str, float]]:
        scores = ((self._wins + self._draws / 2) / self._games).tolist()
        return {
            name: {
                other: score for other, score in zip(self._names, row, strict=True) if other != name
            }
            for name, row in zip(self._names, scores, strict=True)
        }
