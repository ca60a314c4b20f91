"""Bots by name, and names for bots."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import partial
from pathlib import PurePath

from tonga_balls._core.public import public_in
from tonga_balls._native import read_bot_name
from tonga_balls._search.bots import MCTS, BuiltInBot, Expert, Greedy, Level, Random, SearchingBot
from tonga_balls._search.outside import Engine
from tonga_balls._search.policy import BatchBot, Policy

_BOTS: dict[str, BuiltInBot] = {
    "random": Random(),
    "greedy": Greedy(),
    "mcts": MCTS(),
    "expert": Expert(),
}


@public_in("tonga_balls.bots")
def named(name: str) -> BuiltInBot:
    """The built-in bot of that name, such as `"level@3"`. It imports and runs nothing."""
    kind, level, simulations, seconds = read_bot_name(name)
    bot = Level(level) if kind == "level" else _BOTS[kind]
    if isinstance(bot, SearchingBot):
        return replace(bot, simulations=simulations, seconds=seconds)
    return bot


def identity_of(bot: object) -> str:
    """Identifies a bot across runs: a built-in bot by its fields, and any other by its name."""
    if isinstance(bot, partial):
        given = [*enumerate(bot.args), *sorted(bot.keywords.items())]
        plain = [f"{name}={x!r}" for name, x in given if isinstance(x, int | float | str)]
        return ", ".join([identity_of(bot.func), *plain])
    if not isinstance(bot, BuiltInBot | BatchBot | Engine):
        return name_for(bot)
    # A subclass's own fields may have no stable text.
    own = next(kind for kind in type(bot).__mro__ if kind.__module__ == "tonga_balls.bots")
    values = ((field.name, getattr(bot, field.name)) for field in fields(own))
    listed = (f"{name}={identity_of(x) if callable(x) else repr(x)}" for name, x in values)
    return f"{type(bot).__name__}({', '.join(listed)})"


def identities_of(bots: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each name with its bot's identity, in their order."""
    return [(name, identity_of(bot)) for name, bot in bots.items()]


def name_for(bot: object) -> str:
    """A short name for a table or a record."""
    kind = next((name for name, usual in _BOTS.items() if type(bot) is type(usual)), None)
    if kind and isinstance(bot, SearchingBot) and (bot.seconds or bot.simulations):
        return f"{kind}@{bot.seconds:g}s" if bot.seconds else f"{kind}@{bot.simulations}"
    if isinstance(bot, Level):
        return f"level@{bot.n}"
    if isinstance(bot, Engine):
        return PurePath(bot.command[0]).name
    name = kind or getattr(bot.rate if isinstance(bot, Policy) else bot, "__name__", None)
    return name if isinstance(name, str) else type(bot).__name__
