"""Importing this registers `tonga_balls/Tonga-v0` and `tonga_balls/Balls-v0`, single and vector."""

from tonga_balls._core.extras import require as _require

_require("gymnasium", "rl")

import gymnasium

import tonga_balls as tb
from tonga_balls.adapters import _single, _vector

__all__ = ["BallsEnv", "BallsVectorEnv", "TongaEnv", "TongaVectorEnv"]


class TongaEnv(_single.SingleEnv):
    """One agent against a bot in Tonga."""

    _kind = tb.Tonga


class BallsEnv(_single.SingleEnv):
    """One agent against a bot in each other seat of Balls."""

    _kind = tb.Balls


class TongaVectorEnv(_vector.BatchEnv):
    """Many episodes of `TongaEnv`, stepped together."""

    _kind = tb.Tonga


class BallsVectorEnv(_vector.BatchEnv):
    """Many episodes of `BallsEnv`, stepped together."""

    _kind = tb.Balls


for _name in ("Tonga", "Balls"):
    gymnasium.register(
        f"tonga_balls/{_name}-v0",
        entry_point=f"{__name__}:{_name}Env",
        vector_entry_point=f"{__name__}:{_name}VectorEnv",
    )
