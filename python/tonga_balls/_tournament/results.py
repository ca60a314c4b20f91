"""What a tournament found."""

from dataclasses import dataclass

from tonga_balls._native import Game
from tonga_balls._public import public
from tonga_balls._table import table
from tonga_balls._values import Interval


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
            f"seed {self.seed}\n\n{table(ladder)}\n\n{table(cross)}"
        )
