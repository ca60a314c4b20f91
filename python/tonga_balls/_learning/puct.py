"""A trained evaluator as a bot."""

import warnings
from collections import deque
from dataclasses import KW_ONLY, dataclass

import numpy as np

from tonga_balls._core.arguments import duration, real
from tonga_balls._core.limits import (
    DEFAULT_MEMORY_MB,
    MAX_LEAVES,
    MAX_MEMORY_MB,
    MAX_PUCT_SETTING,
    MAX_PUCT_SIMULATIONS,
)
from tonga_balls._core.public import public_in
from tonga_balls._core.stopping import is_stopped
from tonga_balls._learning.evaluator import (
    DEFAULT_EXPLORATION,
    Evaluator,
    Settings,
    checked_evaluator,
    evaluations,
)
from tonga_balls._native import EngineSelfPlay, Game, Positions, flag, integer
from tonga_balls._search.policy import Actions, BatchBot, Seeds

_MAX_ROWS = 1024
_SIMULATIONS = 100


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class PUCT(BatchBot):
    """Searches as `selfplay` does, without noise, and plays the most visited action.

    Args:
        evaluate: As for `selfplay`. It gets a row for each game that waits for the bot. If it
            fails on several rows, it is given one at a time, with a warning.
        simulations: How many to run for each move. With no budget at all, 100.
        seconds: How long to think for each move, one game at a time. With both budgets, the
            search stops at the first that runs out.
        leaves: How many leaves of one tree go into one call of the evaluator, by virtual loss.
            More leaves keep a large network busy, but make each simulation less informed.
        exploration: The weight of the priors against the values found.
        memory_mb: The cap on all trees together. If they would not fit, the bot searches fewer
            games at once, and then runs fewer simulations.
        pad: Whether every call has the same number of rows, some of them repeated, so that a jitted
            network compiles once. It is about 1,024, or as many as `memory_mb` allows.
    """

    evaluate: Evaluator
    _: KW_ONLY
    simulations: int | None = None
    seconds: float | None = None
    leaves: int = 1
    exploration: float = DEFAULT_EXPLORATION
    memory_mb: int = DEFAULT_MEMORY_MB
    pad: bool = False

    def __post_init__(self) -> None:
        simulations = self.simulations
        if simulations is not None:
            simulations = integer("simulations", simulations, 1, MAX_PUCT_SIMULATIONS)
        elif self.seconds is None:
            simulations = _SIMULATIONS
        vars(self).update(
            evaluate=checked_evaluator(self.evaluate),
            simulations=simulations,
            seconds=None if self.seconds is None else duration("seconds", self.seconds),
            leaves=integer("leaves", self.leaves, 1, MAX_LEAVES),
            exploration=real("exploration", self.exploration, MAX_PUCT_SETTING),
            memory_mb=integer("memory_mb", self.memory_mb, 1, MAX_MEMORY_MB),
            pad=flag("pad", self.pad),
        )

    def _simulations_that_fit(self, game: Game) -> int:
        return (self.memory_mb << 20) // EngineSelfPlay.bytes_per_simulation(game)

    def _batch_size(self, game: Game) -> int:
        if self.seconds or not self.simulations:
            return 1
        fitting = self._simulations_that_fit(game) // (self.simulations + 1)
        return max(min(fitting, _MAX_ROWS // self.leaves), 1)

    def _choose_all(self, positions: Positions, seeds: Seeds) -> Actions:
        game = positions.game
        trees = self._batch_size(game) if self.pad else len(positions)
        fitting = min(self._simulations_that_fit(game) - 1, MAX_PUCT_SIMULATIONS)
        settings = Settings(
            simulations=min(self.simulations or fitting, fitting),
            exploration=self.exploration,
            seed=0,
            games=len(positions),
            batch_size=trees,
            leaves=self.leaves,
            seconds=self.seconds,
        )
        engine = EngineSelfPlay(positions, settings, seeds.tolist())
        steps = evaluations(engine, game, self.evaluate, trees * self.leaves)
        try:
            next(steps)
        except Exception as error:
            if trees == 1 or self.pad or is_stopped():
                raise
            return self._one_by_one(positions, seeds, error)
        deque(steps, maxlen=0)
        return np.array(engine.first_actions(), np.int64)

    def _one_by_one(self, positions: Positions, seeds: Seeds, error: Exception) -> Actions:
        """For an evaluator that can take only one row."""
        try:
            rows = [slice(row, row + 1) for row in range(len(positions))]
            actions = np.concatenate([self._choose_all(positions[at], seeds[at]) for at in rows])
        except Exception:
            raise error from None
        message = f"the evaluator gets one row at a time, as more raised {type(error).__name__}"
        warnings.warn(message, RuntimeWarning, stacklevel=1)
        return actions
