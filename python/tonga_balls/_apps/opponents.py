"""The built-in bots as opponents for people, in the terminal and on the page."""

import re
from collections.abc import Callable
from typing import NamedTuple

import tonga_balls as tb

PERSON = "human"
DEFAULT_SECONDS = 1.0


class Opponent(NamedTuple):
    name: str
    strength: str
    build: Callable[[float], tb.Bot]
    """Takes the seconds that the bot may think."""


OPPONENTS = {
    "random": Opponent("Random bot", "easiest", lambda _: tb.bots.Random()),
    "greedy": Opponent("Greedy bot", "simple", lambda _: tb.bots.Greedy()),
    "mcts": Opponent("MCTS bot", "searches", lambda seconds: tb.bots.MCTS(seconds=seconds)),
    "expert": Opponent("Expert bot", "strongest", lambda seconds: tb.bots.Expert(seconds=seconds)),
}


def seats_of(record: tb.Record) -> list[str]:
    """Who goes on with a saved game: a built-in bot where the name is one's, else a person."""
    by_name = {opponent.name: key for key, opponent in OPPONENTS.items()}
    names = record.names or [""] * record.start.game.players
    return [by_name.get(re.sub(r" \d$", "", name), PERSON) for name in names]
