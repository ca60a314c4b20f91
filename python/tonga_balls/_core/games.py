"""The games by name, as files and requests give them."""

import re
from collections.abc import Mapping
from typing import Any

from tonga_balls._core.errors import shown
from tonga_balls._native import Balls, Game, Positions, State, Tonga

_OPTIONS: dict[type, list[str]] = {kind: [*kind().options, "head_start"] for kind in (Tonga, Balls)}


def game_of(start: Game | State | Positions) -> Game:
    return start if isinstance(start, Game) else start.game


def game_name(game: Game) -> str:
    return type(game).__name__.lower()


def build_game(name: str, options: Mapping[str, Any]) -> Game:
    """Raises `ValueError` for anything that does not make a game, wrong types included."""
    kind = {"tonga": Tonga, "taiji": Tonga, "balls": Balls, "collecto": Balls}.get(name.lower())
    if kind is None:
        raise ValueError(
            f"unknown game {shown(name)}: the games are Tonga, Taiji, Balls and Collecto"
        )
    known = _OPTIONS[kind]
    for option in options:
        if option not in known:
            raise ValueError(
                f"{kind.__name__} has no option {shown(option)}: it has {', '.join(known)}"
            )
    try:
        if name.lower() == "taiji":
            options = Tonga.taiji(options.get("size", 9)).options | dict(options)
        game: Game = kind(**options)
    except (TypeError, OverflowError) as error:
        raise ValueError(f"bad options for {kind.__name__}: {error}") from None
    return game


def short_name(game: Game) -> str:
    """As `repr`, but with only the options that differ from the default."""
    usual = build_game(game_name(game), {"size": game.size}).options | {"size": type(game)().size}
    unusual = (
        f"{name}={value!r}" for name, value in game.options.items() if value != usual.get(name)
    )
    return f"{type(game).__name__}({', '.join(unusual)})"


def typed_head_start(text: str) -> tuple[int, ...] | None:
    """From `0,3`, `(0, 3)`, `0-3` or the like. The game checks the numbers."""
    if text.strip().lower() in ("", "none"):
        return None
    points = re.split(r"\s*[,;:/]\s*|(?<=\d)-|\s+", text.strip("()[] "))
    if not all(re.fullmatch(r"[+-]?\d{1,9}", each) for each in points):
        raise ValueError(
            f"head_start must be a whole number for each seat, such as 0,3, not {shown(text)}"
        )
    return tuple(map(int, points))
