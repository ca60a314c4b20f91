"""The games of two bots against each other, in a match or in a tournament."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import checked_opening
from tonga_balls._core.errors import shown
from tonga_balls._core.record import Record
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Tonga, first_state
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.tally import Forfeit, Part

SEATINGS = {
    players: tuple(tuple(map("AB".index, seating)) for seating in seatings.split())
    for players, seatings in {
        2: "AB BA",
        3: "ABB BAA BAB ABA BBA AAB",
        4: "ABAB BABA AABB BBAA ABBA BAAB",
    }.items()
}
"""Each is followed by its opposite, so any even number of games gives both bots the same seats."""

CAUSES_SHOWN = 3


class Terms(NamedTuple):
    """What all pairings of a contest share."""

    game: Game
    seed: int
    opening: int
    forfeits: bool


def opening_for(game: Game, opening: int | None) -> int:
    """By default, enough to vary the games where no deal does."""
    return checked_opening((2 if isinstance(game, Tonga) else 0) if opening is None else opening)


def wants_forfeits(on_error: object) -> bool:
    if not isinstance(on_error, str) or on_error not in ("raise", "forfeit"):
        raise ValueError(f"on_error must be 'raise' or 'forfeit', not {shown(on_error)}")
    return on_error == "forfeit"


class Log(TypedDict):
    """The moves of consecutive games, as plain values that any release can unpickle."""

    names: list[tuple[str, ...]]
    """By seating and seat."""
    first: int
    actions: NDArray[np.uint16]
    lengths: NDArray[np.int32]


def records_of(game: Game, seed: int, logs: list[Log]) -> Iterator[Record]:
    for log in logs:
        for row, length in enumerate(log["lengths"].tolist()):
            deal, seating = divmod(log["first"] + row, len(log["names"]))
            actions = log["actions"][row, :length].tolist()
            yield Record(first_state(game, seed, deal), actions, names=log["names"][seating])


class Counted(NamedTuple):
    """Consecutive games, with a row for each."""

    half_points: NDArray[np.uint8]
    """The first bot's: 2 if all winning seats are its own, and 1 if both bots have one."""
    fingerprints: NDArray[np.uint64]
    forfeits: list[Forfeit]
    log: Log

    def first(self, games: int) -> "Counted":
        log = self.log.copy()
        log.update({"actions": log["actions"][:games], "lengths": log["lengths"][:games]})
        forfeits = [each for each in self.forfeits if each.game < log["first"] + games]
        return Counted(self.half_points[:games], self.fingerprints[:games], forfeits, log)


class Pairing:
    def __init__(
        self,
        terms: Terms,
        bots: dict[str, Bot],
        number: int = 0,
        seatings: tuple[tuple[int, ...], ...] | None = None,
    ) -> None:
        """Pairings with another `number` have the same deals, but other random numbers."""
        self.seatings = seatings or SEATINGS[terms.game.players]
        self._names = [tuple(list(bots)[bot] for bot in seats) for seats in self.seatings]
        self.job = Job(
            terms.game,
            terms.seed,
            tuple(bots.values()),
            tuple(map(shown, bots)),
            self.seatings,
            opening=terms.opening,
            first_table=number * len(self.seatings),
            forfeits=terms.forfeits,
        )

    def count(self, part: Part) -> Counted:
        """The part must begin at the first seating."""
        rows, first = part.rows, part.games.start
        assert rows is not None
        placed = np.zeros((2, len(part.games)), np.uint8)
        for number, seats in enumerate(self.seatings):
            own = slice(number, None, len(self.seatings))
            for seat, bot in enumerate(seats):
                placed[bot, own] |= rows.winners[own, seat]
        half_points = placed[0] + 1 - placed[1]
        for forfeit in part.forfeits:
            half_points[forfeit.game - first] = 2 * forfeit.bot
        log = Log(names=self._names, first=first, actions=rows.actions, lengths=rows.lengths)
        return Counted(half_points, rows.fingerprints, part.forfeits, log)
