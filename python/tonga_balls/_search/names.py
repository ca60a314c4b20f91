"""Bots by name: the one spelling of the commands, the server and Gymnasium."""

import re
from dataclasses import replace

from tonga_balls._core.errors import shown
from tonga_balls._search.bots import MCTS, BuiltInBot, Expert, Greedy, Random, SearchingBot

BOTS: dict[str, BuiltInBot] = {
    "random": Random(),
    "greedy": Greedy(),
    "mcts": MCTS(),
    "expert": Expert(),
}
CHOICES = f"{', '.join(BOTS)}, expert@1000 (simulations) or expert@0.1s"

_BUDGET = re.compile(r"([0-9][0-9_]{0,20}\.?[0-9]{0,9}(?:e-?[0-9]{1,2})?|\.[0-9]{1,9})\s*(m?s)?")


def bot_named(name: str, seconds: float | None = None) -> BuiltInBot:
    """A built-in bot. One that searches, and has no budget in its name, thinks for `seconds`."""
    kind, at, budget = (part.strip() for part in name.lower().partition("@"))
    bot = BOTS.get(kind)
    if bot is None:
        raise ValueError(f"unknown bot {shown(name)}: choose from {CHOICES}")
    if not isinstance(bot, SearchingBot):
        if at:
            raise ValueError(f"{kind} does not search, so it takes no budget as in {shown(name)}")
        return bot
    if not at:
        return replace(bot, seconds=seconds)
    found = _BUDGET.fullmatch(budget)
    number = float(found[1].replace("_", "")) if found else 0.0
    if found and found[2]:
        return replace(bot, seconds=number / 1000 if found[2] == "ms" else number)
    if not found or not number.is_integer():
        raise ValueError(
            f"cannot read the budget in {shown(name)}: give simulations, as in {kind}@1000, "
            f"or a time, as in {kind}@0.1s"
        )
    return replace(bot, simulations=int(number))
