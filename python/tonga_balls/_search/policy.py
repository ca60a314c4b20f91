"""Bots that are asked about many positions in one call."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tonga_balls._core.arguments import checked_floats, real, seed_from, unfinished
from tonga_balls._core.errors import shown
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.limits import MAX_POLICY_BATCH, MAX_TEMPERATURE
from tonga_balls._core.public import public_in
from tonga_balls._native import Game, Positions, State, flag, integer, pick

Actions: TypeAlias = NDArray[np.int64]
Seeds: TypeAlias = NDArray[np.uint64]

_ROW = "_tonga_balls_row"
"""The attribute by which an exception says which position caused it. `pick` sets it too."""


class BatchBot(ABC):
    @abstractmethod
    def _batch_size(self, game: Game) -> int:
        """The most positions that it takes at once."""

    @abstractmethod
    def _choose_all(self, positions: Positions, seeds: Seeds) -> Actions:
        """A legal action for each position, depending only on that position and its seed."""

    def __call__(self, state: StateOf[State, MoveT], rng: random.Random | None = None) -> MoveT:
        """The bot's move. Without `rng`, it uses fresh entropy."""
        positions, seeds = Positions([unfinished(state)]), np.array([seed_from(rng)], np.uint64)
        return state.move(self._choose_all(positions, seeds)[0])


def batch_size_of(bot: object, game: Game) -> int:
    """The batch size, or 0 for a bot that takes one state or overrides `__call__`."""
    if isinstance(bot, BatchBot) and type(bot).__call__ is BatchBot.__call__:
        return bot._batch_size(game)
    return 0


def choose_all(
    bot: object, positions: Positions, seeds: Seeds, where: Callable[[int], str]
) -> Actions:
    """Asks a batch bot. An exception gets `where(row)` as a note, for the row that caused it."""
    assert isinstance(bot, BatchBot)
    try:
        return bot._choose_all(positions, seeds)
    except Exception as error:
        row = vars(error).pop(_ROW, 0 if len(positions) == 1 else None)
        among = f", the first of {len(positions):,} positions in one call" if row is None else ""
        error.add_note(where(row or 0) + among)
        raise


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class Policy(BatchBot):
    """Plays by a function that rates every action of many positions in one call.

    Args:
        rate: Takes `Positions`, and returns real numbers of shape `(n, num_actions)`. Ratings of
            illegal actions are ignored. Infinities are allowed, but NaN raises `ValueError`.
        temperature: At 0 it plays the highest rate, with ties at random. Otherwise it draws from
            `softmax(rates / temperature)`.
        batch_size: The most positions in one call. If each row is rated independently of the
            others, this changes no game.
        pad: Whether every call has `batch_size` positions, some of them repeated, so that a jitted
            network compiles once.
    """

    rate: Callable[[Positions], ArrayLike]
    _: KW_ONLY
    temperature: float = 0.0
    batch_size: int = 1024
    pad: bool = False

    def __post_init__(self) -> None:
        if not callable(self.rate):
            raise TypeError(f"rate must be a callable rate(positions), not {shown(self.rate)}")
        vars(self).update(
            temperature=real("temperature", self.temperature, MAX_TEMPERATURE),
            batch_size=integer("batch_size", self.batch_size, 1, MAX_POLICY_BATCH),
            pad=flag("pad", self.pad),
        )

    def _batch_size(self, game: Game) -> int:
        return self.batch_size

    def _choose_all(self, positions: Positions, seeds: Seeds) -> Actions:
        asked = positions[np.arange(self.batch_size) % len(positions)] if self.pad else positions
        shape = len(asked), positions.game.num_actions
        layout = "a row for each position and a column for each action"
        rates = checked_floats("the policy's rates", self.rate(asked), shape, layout)
        return pick(positions, rates, self.temperature, seeds)
