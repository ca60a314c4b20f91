"""A trained evaluator as a bot."""

import random
from dataclasses import KW_ONLY, dataclass

from tonga_balls._arguments import integer, seed_or_fresh
from tonga_balls._errors import shown
from tonga_balls._evaluator import (
    DEFAULT_EXPLORATION,
    Evaluator,
    Settings,
    checked_evaluator,
    search,
)
from tonga_balls._learning_arguments import real
from tonga_balls._limits import (
    DEFAULT_MEMORY_MB,
    MAX_MEMORY_MB,
    MAX_PUCT_SETTING,
    MAX_PUCT_SIMULATIONS,
)
from tonga_balls._native import EngineSelfPlay, Move, State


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
        if not isinstance(state, State):
            raise TypeError(f"state must be a State, not {shown(state)}")
        if state.is_over:
            raise ValueError("the game is over, so there is no move to choose")
        if not isinstance(rng, random.Random | None):
            raise TypeError(f"rng must be a random.Random, not {shown(rng)}")
        seed = seed_or_fresh(rng and rng.getrandbits(64))
        nodes = (self.memory_mb << 20) // EngineSelfPlay.bytes_per_simulation(state.game)
        settings = Settings(min(self.simulations, nodes - 1), self.exploration, seed)
        _, (action,) = search(state, self.evaluate, settings).game(0)
        return state.move(action)


PUCT.__module__ = "tonga_balls.bots"
