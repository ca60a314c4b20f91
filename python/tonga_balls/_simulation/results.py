"""What a simulation found."""

from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tonga_balls._core.arguments import checked_places
from tonga_balls._core.errors import shown
from tonga_balls._core.extras import require
from tonga_balls._core.games import game_of
from tonga_balls._core.late_imports import importing
from tonga_balls._core.public import public
from tonga_balls._core.report import Part, Report
from tonga_balls._core.text import opening_text, repeats_warning
from tonga_balls._core.values import Interval
from tonga_balls._native import Game, Positions, State, first_state, integer, random_game, wilson
from tonga_balls._records.record import Record
from tonga_balls._simulation.kept_games import KeptGames
from tonga_balls._simulation.parts import Rows, Totals, check_kept, count_distinct
from tonga_balls._simulation.run import Resumable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LAST_PLY = 2**63 - 1


@public
class Results(Report, Resumable):
    """What `simulate` returns. `print` it for a table."""

    def __init__(
        self,
        start: Game | State | Positions,
        seed: int,
        opening: int | None,
        bots: tuple[str, ...] | None,
        first_game: int,
        totals: Totals,
        rows: Rows | None,
    ) -> None:
        self._opening = opening
        self._bots = bots
        self._first_game = first_game
        self._start = start
        self._seed = seed
        self._totals = totals
        self._rows = rows
        self._games = KeptGames(start, seed, first_game, rows) if rows else None
        for array in vars(rows).values() if rows else ():
            array.flags.writeable = False

    @property
    def game(self) -> Game:
        """The rules that were played."""
        return game_of(self._start)

    @property
    def games(self) -> int:
        """How many games were played."""
        return self._totals.games

    @property
    def first_game(self) -> int:
        """The index of this run's first game among the seed's games."""
        return self._first_game

    @property
    def seed(self) -> int:
        """The seed that was used, also when none was given."""
        return self._seed

    @property
    def wins(self) -> tuple[int, ...]:
        """Sole wins, by seat."""
        return self._totals.wins

    @property
    def draws(self) -> int:
        """Games with a shared win."""
        return self._totals.decided_by["draw"]

    @property
    def decided_by(self) -> dict[str, int]:
        """Games by `"score"`, `"tie_break"` and `"draw"`."""
        return dict(self._totals.decided_by)

    def win_rate(self, seat: int) -> Interval:
        """The seat's share of sole wins, with a 95% Wilson interval."""
        wins = self.wins[integer("seat", seat, 0, len(self.wins) - 1)]
        return Interval(*wilson(wins / self.games, self.games))

    @property
    def score_counts(self) -> tuple[dict[int, int], ...]:
        """By seat, the number of games that ended with each score."""
        return tuple(map(dict, self._totals.score_counts))

    @property
    def mean_scores(self) -> tuple[float, ...]:
        """Each seat's mean final score."""
        return tuple(
            sum(score * games for score, games in counts.items()) / self.games
            for counts in self._totals.score_counts
        )

    @property
    def mean_length(self) -> float:
        """The mean number of actions in a game."""
        return self._totals.actions / self.games

    @property
    def scores(self) -> NDArray[np.int32]:
        """The final scores, as a read-only array of shape `(games, players)`."""
        return self._kept("scores").rows.scores

    @property
    def winners(self) -> NDArray[np.bool_]:
        """Whether each seat won or shared the win: read-only, of shape `(games, players)`."""
        return self._kept("winners").rows.winners

    @property
    def lengths(self) -> NDArray[np.int32]:
        """Each game's number of actions, as a read-only array of shape `(games,)`."""
        return self._kept("lengths").rows.lengths

    @property
    def tie_break_depths(self) -> NDArray[np.int32]:
        """Each game's `Outcome.tie_break_depth`, as a read-only array of shape `(games,)`."""
        return self._kept("tie_break_depths").rows.tie_break_depths

    @property
    def actions(self) -> NDArray[np.int16]:
        """A read-only array of shape `(games, longest)`, with -1 after each game's end."""
        return self._kept("actions").actions

    def positions(self, ply: int | None = None) -> Positions:
        """Each game's position after `ply` actions, or at its end if `ply` is larger or `None`."""
        ply = _LAST_PLY if ply is None else integer("ply", ply, 0, _LAST_PLY)
        return self._kept("positions").positions(ply)

    def trajectories(
        self, games: slice | ArrayLike | None = None
    ) -> tuple[Positions, NDArray[np.int64], NDArray[np.int16]]:
        """Every position of some games in order, both ends included.

        Args:
            games: A slice, indices or a mask. By default, all games.

        Returns:
            The positions, the game of each, and the action played there, or -1 at a game's end.
        """
        kept, games = self._kept("trajectories"), slice(None) if games is None else games
        if isinstance(games, slice):
            kept.check_size(kept.rows.lengths[games])
        return kept.trajectories(checked_places(games, self.games, "game"))

    @property
    def distinct_games(self) -> int | None:
        """How many games differ in start or moves. `None` for random games or `keep=False`."""
        if self._rows is None or not self._rows.actions.size:
            return None
        if not self._rows.fingerprints.size:  # Release 1's pickles have none.
            return len(set(map(self.replay, range(self.games))))
        return count_distinct(self._rows.fingerprints.copy())

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """New columns with a row for each game, for pandas, polars or pyarrow.

        The columns are `score_0` and `won_0` for each seat, `length` and `tie_break_depth`.
        """
        rows = self._kept("to_dict").rows
        by_seat = {"score": rows.scores, "won": rows.winners}
        return {
            f"{name}_{seat}": column.copy()
            for name, table in by_seat.items()
            for seat, column in enumerate(table.T)
        } | {"length": rows.lengths.copy(), "tie_break_depth": rows.tie_break_depths.copy()}

    def replay(self, i: SupportsIndex) -> Record:
        """Game `i`, move by move. A negative index counts from the end."""
        rows = self._kept("replay").rows
        index = integer("i", i, -(2**63), 2**63)
        if not -self.games <= index < self.games:
            raise IndexError(f"there is no game {shown(index)} among {self.games:,}")
        index %= self.games
        number = self._first_game + index
        if rows.actions.size:
            actions = rows.actions[index, : rows.lengths[index]].tolist()
        else:
            actions = random_game(self._start, self._seed, number)
        return Record(first_state(self._start, self._seed, number), actions)

    def __add__(self, later: "Results") -> "Results":
        """Joins two runs with the same settings, if `later` begins where this one ends."""
        if not isinstance(later, Results):
            return NotImplemented
        mine, theirs, end = self._settings(), later._settings(), self._first_game + self.games
        for name, own in mine.items():
            # Older pickles do not know their opening or their bots.
            if own != theirs[name] and None not in (own, theirs[name]):
                show = " v ".join if name == "bots" else shown
                raise ValueError(
                    f"results can be added only if they have the same {name}, "
                    f"not {show(own)} and {show(theirs[name])}"
                )
        if later._first_game != end:
            raise ValueError(
                f"the second results must begin where the first end, with first_game={end}, "
                f"not {later._first_game}"
            )
        totals, rows = self._totals + later._totals, None
        if self._rows and later._rows:
            check_kept(totals.games)
            rows = self._rows + later._rows
        opening = self._opening if later._opening is None else later._opening
        run = self._start, self._seed, opening, later._bots or self._bots
        return Results(*run, self._first_game, totals, rows)

    def _settings(self) -> dict[str, Any]:
        players = self._rows and ("bots" if self._rows.actions.size else "random")
        return {"keep": self._rows is not None, "kind of players": players} | self._run()

    def _run(self) -> dict[str, Any]:
        return {
            "start": self._start,
            "seed": self._seed,
            "opening": self._opening,
            "bots": self._bots,
        }

    def plot(self) -> "Figure":
        """Each seat's distribution of scores, as a Matplotlib figure. Needs the `plot` extra."""
        require("matplotlib", "plot")
        with importing():
            from tonga_balls._pictures import plot

        return plot.scores(self.score_counts, self._title())

    def _title(self) -> str:
        first = f" from game {self._first_game:,} on" if self._first_game else ""
        return f"{self.game!r}\n{self.games:,} games{first}{opening_text(self._opening)}"

    def _kept(self, name: str) -> KeptGames:
        if self._games is None:
            raise ValueError(f"{name} needs the games, but keep=False kept only their totals")
        return self._games

    def __getstate__(self) -> dict[str, Any]:
        # Plain values only, so that a stored pickle does not depend on any private class.
        rows = self._rows and {k: v for k, v in vars(self._rows).items() if k != "measures"}
        more = {"first_game": self._first_game, "rows": rows, "checkpoint": self._checkpoint}
        return self._run() | vars(self._totals) | more

    def __setstate__(self, stored: dict[str, Any]) -> None:
        totals = Totals(*(stored[key] for key in ("wins", "decided_by", "actions", "score_counts")))
        rows = stored["rows"] and Rows(**stored["rows"])
        run = stored["start"], stored["seed"], stored.get("opening"), stored.get("bots")
        Results.__init__(self, *run, stored.get("first_game", 0), totals, rows)
        self._checkpoint = stored.get("checkpoint")

    def __repr__(self) -> str:
        return f"<Results of {self.games:,} games: wins={self.wins}, draws={self.draws}>"

    def _parts(self) -> list[Part]:
        seats = [("seat", "wins", "win rate", "95% interval", "mean score")]
        for seat, (wins, score) in enumerate(zip(self.wins, self.mean_scores, strict=True)):
            rate = self.win_rate(seat)
            interval = f"{rate.low:.2%} to {rate.high:.2%}"
            seats.append((str(seat), f"{wins:,}", f"{rate.value:.2%}", interval, f"{score:.2f}"))
        seats.append(("draws", f"{self.draws:,}", f"{self.draws / self.games:.2%}", "", ""))
        tie_breaks = self.decided_by["tie_break"] / self.games
        return [
            *(f"{self._title()}, seed {self.seed}\n\n", seats, "\n\n"),
            f"Mean length: {self.mean_length:.2f} actions. Won by a tie-break: {tie_breaks:.2%}."
            + self._starts_text()
            + repeats_warning(
                self.distinct_games, self.games, "the figures rest on few lines of play"
            ),
        ]

    def _starts_text(self) -> str:
        if isinstance(self._start, Game):
            return ""
        count = min(len(self._start), self.games) if isinstance(self._start, Positions) else 1
        starts = "the given start" if count == 1 else f"the {count:,} given starts"
        return f"\nThese figures hold for {starts} only."
