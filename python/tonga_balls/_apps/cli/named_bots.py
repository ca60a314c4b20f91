"""Bots as the command line names them."""

import importlib
import os
import re
import shlex
import shutil
import sys
from dataclasses import replace
from functools import reduce
from typing import Any

import tonga_balls as tb
from tonga_balls._core.errors import shown
from tonga_balls._core.text import numbered

HELP = "by a name like greedy, level@3 or expert@0.1s, as module:name or as engine(COMMAND)"

# Quoted or balanced parentheses are part of the command, and do not close `engine(`.
_COMMAND = r"""(?:"[^"]*"|'[^']*'|\([^()]*\)|[^"'(])*?"""
_ENGINE = re.compile(rf"engine\(({_COMMAND})\)(?:@([^,\s]*))?(?![^,\s])", re.IGNORECASE)
_NAME = re.compile(rf"{_ENGINE.pattern}|[^,\s]+", re.IGNORECASE)


def bot_names(text: str) -> list[str]:
    """The names in a list such as `random, mypackage.bots:mine, engine(./mine --fast)@0.1s`."""
    return [found[0] for found in _NAME.finditer(text)]


def load_bots(names: list[str]) -> dict[str, tb.Bot]:
    """A bot that is named twice plays twice, as `name` and `name #2`."""
    return dict(zip(numbered(names), map(load_bot, names), strict=True))


def _built_in(name: str, seconds: float | None) -> tb.Bot:
    """A bot that searches, and has no budget in its name, thinks for `seconds`."""
    bot = tb.bots.named(name)
    if isinstance(bot, tb.bots.MCTS | tb.bots.Expert) and "@" not in name:
        return replace(bot, seconds=seconds)
    return bot


def load_bot(name: str, seconds: float | None = None) -> tb.Bot:
    """A built-in bot by its name, an outside engine, or a user's bot. A class is instantiated."""
    if engine := _ENGINE.fullmatch(name.strip()):
        words = shlex.shlex(engine[1], posix=True)
        # Backslashes are not escapes, so that Windows paths work.
        words.whitespace_split, words.escape, words.commenters = True, "", ""
        command = list(words)
        if not command or not shutil.which(command[0]):
            raise ValueError(f"cannot start {shown(name)}: there is no such program")
        budget: Any = _built_in("mcts" if engine[2] is None else f"mcts@{engine[2]}", seconds)
        return tb.bots.Engine(command, seconds=budget.seconds, simulations=budget.simulations)
    module, colon, attribute = name.partition(":")
    if not colon:
        try:
            return _built_in(name, seconds)
        except ValueError as error:
            raise ValueError(
                f"{error}; a bot of your own is named as module:name or engine(COMMAND)"
            ) from None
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
