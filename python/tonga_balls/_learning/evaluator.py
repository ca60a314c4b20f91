"""Running the engine's search with a user's evaluator, and checking what that returns."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import checked_floats
from tonga_balls._core.errors import shown
from tonga_balls._native import EngineSelfPlay, Game

Evaluator: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], tuple[Any, Any]]
"""From observations and action masks to priors and values, as anything that NumPy can read."""

DEFAULT_EXPLORATION = 1.5


class Settings(NamedTuple):
    simulations: int
    exploration: float
    seed: int
    games: int = 1
    batch_size: int = 1
    noise: float = 0.0
    temperature: float = 0.0
    augment: bool = False
    gumbel: bool = False
    leaves: int = 1
    seconds: float | None = None


def checked_evaluator(evaluate: Evaluator) -> Evaluator:
    if not callable(evaluate):
        raise TypeError(
            f"evaluate must be a callable evaluate(observations, action_masks), "
            f"not {shown(evaluate)}"
        )
    return evaluate


def evaluations(
    engine: EngineSelfPlay, game: Game, evaluate: Evaluator, rows: int
) -> Iterator[None]:
    """Runs the engine to its end, and yields after each answer of the evaluator."""
    while True:
        # New arrays each time, since the evaluator may keep them.
        observations = np.empty((rows, *game.observation_shape), np.int8)
        masks = np.empty((rows, game.num_actions), np.bool_)
        if not engine.next_leaves(observations, masks.view(np.int8)):
            return
        try:
            answer = evaluate(observations, masks)
        except Exception as error:
            error.add_note(f"from the evaluator, given observations of shape {observations.shape}")
            raise
        engine.learn(*_read(answer, game, rows))
        yield


def _read(answer: object, game: Game, rows: int) -> tuple[NDArray[Any], NDArray[Any]]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"the evaluator must return (priors, values), not {shown(answer)}")
    each = "a row for each observation and a column for each"
    priors = checked_floats(
        "the evaluator's priors", answer[0], (rows, game.num_actions), f"{each} action"
    )
    values = checked_floats(
        "the evaluator's values",
        answer[1],
        (rows, game.players),
        f"{each} seat, from the mover's on",
    )
    return priors, values
