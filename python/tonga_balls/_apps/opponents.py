"""The built-in bots as opponents for people, in the terminal and on the page."""

import re
from typing import NamedTuple

import tonga_balls as tb
from tonga_balls._search.names import bot_named

PERSON = "human"
DEFAULT_SECONDS = 1.0


class Opponent(NamedTuple):
    name: str
    strength: str


_LEVELS = ["for a small child", "beginner", "easy", "casual", "steady"]
_LEVELS += ["keen", "strong", "very strong", "master", "strongest"]

OPPONENTS = {
    "random": Opponent("Random bot", "easiest"),
    "greedy": Opponent("Greedy bot", "simple"),
    "mcts": Opponent("MCTS bot", "searches"),
    "expert": Opponent("Expert bot", "strongest"),
} | {f"level@{n}": Opponent(f"Level {n} bot", words) for n, words in enumerate(_LEVELS, 1)}


def seats_of(record: tb.Record) -> list[str]:
    """Who goes on with a saved game: a built-in bot where the name is one's, else a person."""
    names = record.names or [""] * record.start.game.players
    return [_seat(re.sub(r" \d$", "", name)) for name in names]


def _seat(name: str) -> str:
    """A bot with a budget, such as `expert@1000`, is saved under that name."""
    try:
        if "@" in name and bot_named(name):
            return name
    except ValueError:
        pass
    return next((key for key, opponent in OPPONENTS.items() if opponent.name == name), PERSON)
