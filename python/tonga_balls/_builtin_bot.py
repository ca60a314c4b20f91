"""What the bots that run in Rust have in common."""

import os
import random
from abc import ABC, abstractmethod
from dataclasses import dataclass

from tonga_balls._errors import shown
from tonga_balls._limits import DEFAULT_MEMORY_MB
from tonga_balls._native import EngineBot, Move, State
from tonga_balls._search_limits import Limits, checked_limits


class BuiltInBot(ABC):
    @abstractmethod
    def _engine(self) -> EngineBot: ...

    def __call__(self, state: State, rng: random.Random | None = None) -> Move:
        """The bot's move. Without `rng`, it uses fresh entropy."""
        if rng is not None and not isinstance(rng, random.Random):
            raise TypeError(f"rng must be a random.Random, not {shown(rng)}")
        seed = int.from_bytes(os.urandom(8)) if rng is None else rng.getrandbits(64)
        return self._engine().choose(state, seed)


@dataclass(frozen=True, kw_only=True)
class SearchingBot(BuiltInBot):
    simulations: int | None = None
    seconds: float | None = None
    memory_mb: int = DEFAULT_MEMORY_MB

    def __post_init__(self) -> None:
        # Plain numbers, so that a pickle does not depend on the NumPy that wrote it.
        vars(self).update(self._limits()._asdict())

    def _limits(self) -> Limits:
        return checked_limits(self.simulations, self.seconds, self.memory_mb)


def engine_of(bot: object) -> EngineBot | None:
    """The bot as Rust plays it, unless it is Python code, as a subclass's own `__call__` is."""
    if isinstance(bot, BuiltInBot) and type(bot).__call__ is BuiltInBot.__call__:
        return bot._engine()
    return None
