"""Finding the game of a starting point, and naming a game in reports."""

from typing import Any

from tonga_balls._native import Game, Positions, State


def game_of(start: Game | State | Positions) -> Game:
    return start if isinstance(start, Game) else start.game


def game_name(game: Game) -> str:
    return type(game).__name__.lower()


def short_name(game: Game) -> str:
    """As `repr`, but with only the options that differ from the default."""
    kind: Any = type(game)
    usual = kind(size=game.size).options | {"size": kind().size}
    unusual = (
        f"{name}={value!r}" for name, value in game.options.items() if value != usual.get(name)
    )
    return f"{kind.__name__}({', '.join(unusual)})"
