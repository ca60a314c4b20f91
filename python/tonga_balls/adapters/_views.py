"""How PettingZoo's and Gymnasium's environments show a game: to an agent, and to a person."""

import io
from typing import Any

import numpy as np
from gymnasium import spaces

import tonga_balls as tb
from tonga_balls._core.errors import shown
from tonga_balls._core.extras import require

METADATA: dict[str, Any] = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 2}


def planes_space(game: tb.Game) -> spaces.Space[Any]:
    # Only a tray's count goes above 1, and no colour has more than its share of the cells.
    high = len(game.cells) // len(game.palette) if isinstance(game, tb.Balls) else 1
    return spaces.Box(0, high, game.observation_shape, np.int8)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(
            f"render_mode must be None, 'human', 'ansi' or 'rgb_array', not {shown(mode)}"
        )
    return mode


def render(state: tb.State, mode: str | None) -> Any:
    if mode == "rgb_array":
        with require("PIL.Image", "rl").open(io.BytesIO(tb.render.png(state, scale=1))) as image:
            return np.array(image.convert("RGB"))
    if mode == "human":
        print(state, end="\n\n")
    return str(state) if mode == "ansi" else None
