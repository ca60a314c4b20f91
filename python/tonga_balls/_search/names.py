"""Bots by name: the one spelling of the commands, the server and Gymnasium."""

import re
from dataclasses import fields, replace
from functools import partial
from pathlib import PurePath

from tonga_balls._core.errors import shown
from tonga_balls._core.public import public_in
from tonga_balls._search.bots import MCTS, BuiltInBot, Expert, Greedy, Level, Random, SearchingBot
from tonga_balls._search.outside import Engine
from tonga_balls._search.policy import BatchBot, Policy

_BOTS: dict[str, BuiltInBot] = {
    "random": Random(),
    "greedy": Greedy(),
    "mcts": MCTS(),
    "expert": Expert(),
}
_BUDGET = re.compile(r"([0-9][0-9_]{0,20}\.?[0-9]{0,9}(?:e[-+]?[0-9]{1,3})?|\.[0-9]{1,9})\s*(m?s)?")


@public_in("tonga_balls.bots")
def named(name: str) -> BuiltInBot:
    """The built-in bot of that name, such as `"level@3"`. It imports and runs nothing."""
    if not isinstance(name, str):
        raise TypeError(f"name must be a string, such as 'level@3', not {shown(name)}")
    kind, at, budget = (part.strip() for part in name.lower().partition("@"))
    if kind == "level":
        if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,20})?", budget):
            raise ValueError(f"cannot read the level in {shown(name)}: give level@1 to level@10")
        return Level(float(budget.replace(",", ".")))
    bot = _BOTS.get(kind)
    if bot is None:
        raise ValueError(
            f"unknown bot {shown(name)}: choose from {', '.join(_BOTS)}, "
            "expert@1000 (simulations), expert@0.1s or level@3"
        )
    if not at:
        return bot
    if not isinstance(bot, SearchingBot):
        raise ValueError(f"{kind} does not search, so it takes no budget as in {shown(name)}")
    found = _BUDGET.fullmatch(budget)
    number = float(found[1].replace("_", "")) if found else 0.0
    if found and found[2]:
        return replace(bot, seconds=number / 1000 if found[2] == "ms" else number)
    if not found or not number.is_integer():
        raise ValueError(
            f"cannot read the budget {shown(budget)}: give simulations, as in expert@1000, "
            "or a time, as in expert@0.1s"
        )
    return replace(bot, simulations=int(number))


def identity_of(bot: object) -> str:
    """What tells bots apart between runs: a built-in one's value, or any other's name."""
    if isinstance(bot, partial):
        return identity_of(bot.func)
    if not isinstance(bot, BuiltInBot | BatchBot | Engine):
        return name_for(bot)
    # A subclass's own fields may have no stable text.
    own = next(kind for kind in type(bot).__mro__ if kind.__module__ == "tonga_balls.bots")
    values = ((field.name, getattr(bot, field.name)) for field in fields(own))
    listed = (f"{name}={identity_of(x) if callable(x) else repr(x)}" for name, x in values)
    return f"{type(bot).__name__}({', '.join(listed)})"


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
