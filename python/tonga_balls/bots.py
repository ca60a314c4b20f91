"""The built-in bots. They pickle, and run without the interpreter inside `simulate`."""

import dataclasses as _dataclasses

from tonga_balls._builtin_bot import BuiltInBot as _BuiltInBot
from tonga_balls._native import EngineBot as _EngineBot

__all__ = ["Random"]


@_dataclasses.dataclass(frozen=True)
class Random(_BuiltInBot):
    """Picks uniformly among the legal actions, `pass` included."""

    def _engine(self) -> _EngineBot:
        return _EngineBot.random()
