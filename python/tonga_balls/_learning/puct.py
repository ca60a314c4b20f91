"""A trained evaluator as a bot."""

import random
from dataclasses import KW_ONLY, dataclass

from tonga_balls._core.arguments import real, seed_from
from tonga_balls._core.limits import (
    DEFAULT_MEMORY_MB,
    MAX_MEMORY_MB,
    MAX_PUCT_SETTING,
    MAX_PUCT_SIMULATIONS,
)
from tonga_balls._core.public import public_in
from tonga_balls._learning.evaluator import (
    DEFAULT_EXPLORATION,
    Evaluator,
    Settings,
    checked_evaluator,
    search,
)
from tonga_balls._native import EngineSelfPlay, Move, State, checked_state, integer


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class PUCT:
    """Searches as `selfplay` does, without noise, and plays the most visited action.

    Args:
        evaluate: As for `selfplay`. Here it gets one row at a time.
        simulations: How many to run for each move.
        exploration: The weight of the priors against the values found.
        memory_mb: The cap on the tree. It allows fewer simulations if they would not all fit.
    """

    evaluate: Evaluator
    _: KW_ONLY
    simulations: int = 100
    exploration: float = DEFAULT_EXPLORATION
    memory_mb: int = DEFAULT_MEMORY_MB

    def __post_init__(self) -> None:
        vars(self).update(
            evaluate=checked_evaluator(self.evaluate),
            simulations=integer("simulations", self.simulations, 1, MAX_PUCT_SIMULATIONS),
            exploration=real("exploration", self.exploration, MAX_PUCT_SETTING),
            memory_mb=integer("memory_mb", self.memory_mb, 1, MAX_MEMORY_MB),
        )

    def __call__(self, state: State, rng: random.Random | None = None) -> Move:
        """The bot's move. `rng`, or else fresh entropy, orders the actions of equal priors."""
        if checked_state("state", state).is_over:
            raise ValueError("the game is over, so there is no move to choose")
        nodes = (self.memory_mb << 20) // EngineSelfPlay.bytes_per_simulation(state.game)
        settings = Settings(min(self.simulations, nodes - 1), self.exploration, seed_from(rng))
        _, (action,) = search(state, self.evaluate, settings).game(0)
        return state.move(action)
