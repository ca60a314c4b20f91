"""The games by name, as files and requests give them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tonga_balls as tb
from tonga_balls._errors import shown
from tonga_balls._native import Balls, Tonga

_OPTIONS: dict[type, tuple[str, ...]] = {kind: tuple(kind().options) for kind in (Tonga, Balls)}


def game_name(game: tb.Game) -> str:
    return type(game).__name__.lower()


def build_game(name: str, options: Mapping[str, Any]) -> tb.Game:
    """Raises `ValueError` for anything that does not make a game, wrong types included."""
    kind = {"tonga": tb.Tonga, "taiji": tb.Tonga, "balls": tb.Balls}.get(name.lower())
    if kind is None:
        raise ValueError(f"unknown game {shown(name)}: the games are Tonga, Taiji and Balls")
    known = _OPTIONS[kind]
    for option in options:
        if option not in known:
            raise ValueError(
                f"{kind.__name__} has no option {shown(option)}: it has {', '.join(known)}"
            )
    try:
        if name.lower() == "taiji":
            options = tb.Tonga.taiji(options.get("size", 9)).options | dict(options)
        game: tb.Game = kind(**options)
    except (TypeError, OverflowError) as error:
        raise ValueError(f"bad options for {kind.__name__}: {error}") from None
    return game
