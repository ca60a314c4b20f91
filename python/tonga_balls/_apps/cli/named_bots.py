"""Bots as the command line names them."""

import importlib
import os
import sys
from functools import reduce

import tonga_balls as tb
from tonga_balls._core.errors import shown


def bot_names(text: str) -> list[str]:
    """The names in a list such as `random, mypackage.bots:mine`."""
    return text.replace(",", " ").split()


def load_bot(name: str) -> tb.Bot:
    """A built-in bot by its name, or a user's as `module:name`. A class is instantiated."""
    built_in = {kind.lower(): kind for kind in tb.bots.__all__ if kind != "PUCT"}
    module, colon, attribute = name.partition(":")
    if not colon and name.lower() in built_in:
        module, attribute = "tonga_balls.bots", built_in[name.lower()]
    elif not colon:
        raise ValueError(
            f"there is no bot {shown(name)}: choose from {', '.join(built_in)}, or give module:name"
        )
    elif os.getcwd() not in sys.path:
        # An installed command, unlike `python -m`, does not look in the current folder.
        sys.path.append(os.getcwd())
    try:
        found: object = reduce(getattr, attribute.split("."), importlib.import_module(module))
        bot = found() if isinstance(found, type) else found
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise ValueError(f"cannot load the bot {shown(name)}: {cause}") from error
    if not isinstance(bot, tb.Bot):
        raise ValueError(f"the bot {shown(name)} is not a callable bot(state, rng)")
    return bot
