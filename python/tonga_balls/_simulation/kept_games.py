"""The games that a simulation kept, as arrays of actions and as positions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.caching import cached_property
from tonga_balls._core.limits import MAX_POSITIONS
from tonga_balls._native import Game, Positions, State, positions_of_games, random_actions
from tonga_balls._simulation.parts import Rows


@dataclass(frozen=True, eq=False)
class KeptGames:
    start: Game | State | Positions
    seed: int
    first_game: int
    rows: Rows

    @cached_property
    def actions(self) -> NDArray[np.int16]:
        actions = self._action_rows(np.arange(len(self.rows.lengths)))
        actions.flags.writeable = False
        return actions

    def positions(self, ply: int) -> Positions:
        if (count := len(self.rows.lengths)) > MAX_POSITIONS:
            raise ValueError(
                f"Positions holds at most {MAX_POSITIONS:,} states, and there are {count:,} games: "
                "simulate a slice of them at a time, with first_game"
            )
        games = np.arange(self.first_game, self.first_game + count)
        return positions_of_games(self.start, self.seed, games, self.actions, ply, count)

    def check_size(self, lengths: NDArray[np.int32]) -> int:
        """The number of positions in games of these lengths. Raises if there are too many."""
        if (count := int(lengths.sum(dtype=np.int64)) + len(lengths)) > MAX_POSITIONS:
            fitting = MAX_POSITIONS // (int(lengths.max()) + 1)
            step = int(str(fitting)[0].ljust(len(str(fitting)), "0"))
            raise ValueError(
                f"these games have {count:,} positions, and Positions holds at most "
                f"{MAX_POSITIONS:,}: take them in slices, such as trajectories(slice(0, {step:_}))"
            )
        return count

    def trajectories(
        self, places: NDArray[np.int64]
    ) -> tuple[Positions, NDArray[np.int64], NDArray[np.int16]]:
        count = self.check_size(lengths := self.rows.lengths[places])
        distinct, order = np.unique(places, return_inverse=True)
        actions = self._action_rows(distinct, spare=1)[order]
        games = places + self.first_game
        positions = positions_of_games(self.start, self.seed, games, actions, None, count)
        is_position = np.arange(actions.shape[1]) <= lengths[:, None]
        return positions, np.repeat(places, lengths + 1), actions[is_position]

    def _action_rows(self, places: NDArray[np.int64], spare: int = 0) -> NDArray[np.int16]:
        """A row of actions for each of the sorted `places`, with `spare` columns of padding."""
        lengths = self.rows.lengths[places]
        longest = int(lengths.max(initial=0))
        if not self.rows.actions.size:
            return random_actions(self.start, self.seed, places + self.first_game, longest + spare)
        actions = np.full((len(places), longest + spare), -1, np.int16)
        is_played = np.arange(longest) < lengths[:, None]
        np.copyto(actions[:, :longest], self.rows.actions[places, :longest], where=is_played)
        return actions
