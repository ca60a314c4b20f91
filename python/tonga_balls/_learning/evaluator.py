"""Running the engine's search with a user's evaluator, and checking what that returns."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_of
from tonga_balls._native import EngineSelfPlay, Game, State
from tonga_balls._simulation.progress import Report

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


def checked_evaluator(evaluate: Evaluator) -> Evaluator:
    if not callable(evaluate):
        raise TypeError(
            f"evaluate must be a callable evaluate(observations, action_masks), "
            f"not {shown(evaluate)}"
        )
    return evaluate


def search(
    start: Game | State, evaluate: Evaluator, settings: Settings, report: Report | None = None
) -> EngineSelfPlay:
    """Play whole games of a game, or one action from a state."""
    game, rows = game_of(start), settings.batch_size
    engine = EngineSelfPlay(start, settings)
    while True:
        # New arrays each time, since the evaluator may keep them.
        observations = np.empty((rows, *game.observation_shape), np.int8)
        masks = np.empty((rows, game.num_actions), np.bool_)
        if not engine.next_leaves(observations, masks.view(np.int8)):
            return engine
        try:
            answer = evaluate(observations, masks)
        except Exception as error:
            error.add_note(f"from the evaluator, given observations of shape {observations.shape}")
            raise
        priors, values = _read(answer, game, rows)
        if not engine.learn(priors, values):
            good = np.isfinite(priors) & (priors >= 0)
            raise _bad_number("priors", "finite weights of 0 or more, not logits", priors, good)
        if report:
            report(engine.finished_games())


def _read(answer: object, game: Game, rows: int) -> tuple[NDArray[Any], NDArray[np.float32]]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"the evaluator must return (priors, values), not {shown(answer)}")
    priors = _floats("priors", answer[0], (rows, game.num_actions), "action")
    values = _floats("values", answer[1], (rows, game.players), "seat, from the mover's on")
    if not np.abs(values).max() <= 1e30:
        raise _bad_number("values", "finite, and at most 1e30", values, np.abs(values) <= 1e30)
    return priors, values.astype(np.float32, copy=False)


def _floats(name: str, given: object, shape: tuple[int, int], column: str) -> NDArray[Any]:
    """As an array that Rust can read. Doubles stay doubles, since weights may be of any size."""
    try:
        array = np.asarray(given)
    except Exception as error:
        error.add_note(f"while reading the evaluator's {name} as an array")
        raise
    if not np.can_cast(array.dtype, np.float64, "same_kind"):
        raise TypeError(f"the evaluator's {name} must be real numbers, not {shown(given)}")
    if array.shape != shape:
        raise ValueError(
            f"the evaluator's {name} must have the shape {shape}, with a row for each observation "
            f"and a column for each {column}, not {array.shape}"
        )
    array = np.ascontiguousarray(array, np.float64 if array.itemsize > 4 else np.float32)
    return array if array.flags.aligned else array.copy()


def _bad_number(name: str, rule: str, array: NDArray[Any], good: NDArray[np.bool_]) -> ValueError:
    row, column = np.argwhere(~good)[0]
    found = "NaN" if np.isnan(array[row, column]) else array[row, column]
    return ValueError(
        f"the evaluator's {name} must be {rule}, but {name}[{row}, {column}] is {found}"
    )
