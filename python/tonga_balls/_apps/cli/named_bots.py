"""Bots as the command line names them."""

import importlib
import os
import sys
from functools import reduce

import tonga_balls as tb
from tonga_balls._core.errors import shown
from tonga_balls._search.names import bot_named


def bot_names(text: str) -> list[str]:
    """The names in a list such as `random, mypackage.bots:mine`."""
    return text.replace(",", " ").split()


def load_bot(name: str, seconds: float | None = None) -> tb.Bot:
    """A built-in bot by its name, or a user's as `module:name`. A class is instantiated."""
    module, colon, attribute = name.partition(":")
    if not colon:
        try:
            return bot_named(name, seconds)
        except ValueError as error:
            raise ValueError(f"{error}; a bot of your own is named as module:name") from None
    if os.getcwd() not in sys.path:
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
