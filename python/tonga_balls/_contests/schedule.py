"""Who sits where, and which of a seed's games each seating plays."""

from collections.abc import Iterator
from typing import NamedTuple

from tonga_balls._native import Game

_SEATINGS = {
    2: ("AB", "BA"),
    3: ("ABB", "BAA", "BAB", "ABA", "BBA", "AAB"),
    4: ("ABAB", "BABA", "AABB", "BBAA", "ABBA", "BAAB"),
}
"""Each is followed by its opposite, so any even number of games gives both bots the same seats."""

_MOST_AT_ONCE = 100_000
"""The moves of this many games are held at a time."""


class Seating(NamedTuple):
    """Games with the same bots in the same seats."""

    pair: tuple[int, int]
    seats: tuple[int, ...]
    """The number of the bot in each seat."""
    games: range
    number: int
    """The number of the seating in the whole tournament, which picks the bots' random numbers."""


def seatings(game: Game, bots: int, games: int) -> Iterator[Seating]:
    """A round robin with `games` for each pair. A further bot changes no earlier pair's games."""
    patterns = _SEATINGS[game.players]
    pairs = ((first, second) for second in range(bots) for first in range(second))
    for pairing, pair in enumerate(pairs):
        for number, pattern in enumerate(patterns):
            # A game's index picks its deal, so every seating counts from 0.
            indexes = range(len(range(number, games, len(patterns))))
            overall = pairing * len(patterns) + number
            seats = tuple(pair["AB".index(letter)] for letter in pattern)
            for start in range(0, len(indexes), _MOST_AT_ONCE):
                yield Seating(pair, seats, indexes[start : start + _MOST_AT_ONCE], overall)
