"""The built-in bots as opponents for people, in the terminal and on the page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import tonga_balls as tb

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


def built_in(name: str, seconds: float | None) -> tb.Bot:
    """A bot that searches, and has no budget in its name, thinks for `seconds`."""
    bot = tb.bots.named(name)
    if isinstance(bot, tb.bots.MCTS | tb.bots.Expert) and "@" not in name:
        return replace(bot, seconds=seconds)
    return bot


def moves_to_undo(record: tb.Record, are_people: Sequence[bool]) -> int:
    """A person's last move and the bots' moves since, or 0 if no person has moved.

    An early end is taken back by itself.
    """
    if record.ending:
        return 1
    movers = [state.to_move for state in reversed(record.states()[:-1])]
    return next((count for count, seat in enumerate(movers, 1) if are_people[seat]), 0)


def seats_of(record: tb.Record) -> list[str]:
    """Who goes on with a saved game: a built-in bot where the name is one's, else a person."""
    names = record.names or [""] * record.start.game.players
    return [_seat(re.sub(r" \d$", "", name)) for name in names]


def _seat(name: str) -> str:
    """A bot with a budget, such as `expert@1000`, is saved under that name."""
    try:
        if "@" in name and tb.bots.named(name):
            return name
    except ValueError:
        pass
    return next((key for key, opponent in OPPONENTS.items() if opponent.name == name), PERSON)
