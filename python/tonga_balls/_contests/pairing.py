"""The games of two bots against each other: all of a match, or a part of a tournament or study."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_of
from tonga_balls._core.values import Bot, Interval
from tonga_balls._native import Game, Positions, Tally, first_state, half_points
from tonga_balls._records.record import Record
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.parts import Part, count_distinct
from tonga_balls._simulation.run import Stage

SEATINGS = {
    players: tuple(tuple(map("AB".index, seating)) for seating in seatings.split())
    for players, seatings in {
        2: "AB BA",
        3: "ABB BAA BAB ABA BBA AAB",
        4: "ABAB BABA AABB BBAA ABBA BAAB",
    }.items()
}
"""Each seating is followed by its opposite, so any even number of games is balanced."""

_CAUSES_SHOWN = 3
_SEED_STRIDE = 0x9E37_79B9_7F4A_7C15
"""Odd and large, so that runs with neighbouring seeds give their bots different seeds."""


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


def records_of(start: Game | Positions, seed: int, logs: list[Log]) -> Iterator[Record]:
    for log in logs:
        for row, length in enumerate(log["lengths"].tolist()):
            deal, seating = divmod(log["first"] + row, len(log["names"]))
            actions, names = log["actions"][row, :length].tolist(), log["names"][seating]
            record = Record(first_state(start, seed, deal), actions, names=names)
            if not record.final.is_over:
                failed = names[record.final.to_move]
                seats = [seat for seat, name in enumerate(names) if name == failed]
                record = record.end("forfeit", seats)
            yield record


class _Chunk(TypedDict):
    """The results of consecutive games, as plain values for a checkpoint."""

    first: int
    half_points: NDArray[np.uint8]
    fingerprints: NDArray[np.uint64]
    is_forfeit: NDArray[np.bool_]
    causes: dict[int, str]
    """The errors behind the first few forfeits, by game."""
    log: Log | None
    sums: tuple[dict[str, Any], NDArray[np.int64]] | None
    """For a study: the totals, and the sums of the measures."""


class Pairing(Stage):
    """Plays games and counts them. It reports results from the first bot's side."""

    def __init__(
        self,
        start: Game | Positions,
        bots: dict[str, Bot],
        games: int,
        seed: int,
        opening: int,
        *,
        forfeits: bool = False,
        sprt: tuple[float, float] | None = None,
        keep: bool = False,
        number: int = 0,
    ) -> None:
        """Pairings with another `number` have the same deals, but other random numbers.

        A single bot plays all seats, and its games get a study's measures.
        """
        players = game_of(start).players
        seatings = SEATINGS[players] if len(bots) > 1 else ((0,) * players,)
        first = number * len(seatings)
        self.job = Job(
            start,
            seed,
            tuple(bots.values()),
            tuple(map(shown, bots)),
            seatings,
            tuple((seed + at * _SEED_STRIDE) % 2**64 for at in range(first, first + len(seatings))),
            opening=opening,
            forfeits=forfeits,
            measured=len(bots) == 1,
        )
        self.planned, self.tally = range(games), Tally(len(seatings), sprt)
        self._names = [tuple(list(bots)[bot] for bot in seats) for seats in seatings]
        self._keep = keep
        self._chunks: list[_Chunk] = []

    def add(self, part: Part) -> bool:
        """Counts the part, and returns whether the sequential test has decided."""
        rows, first = part.rows, part.games.start
        assert rows is not None
        is_forfeit = np.zeros(len(part.games), np.bool_)
        is_forfeit[[game - first for game in part.forfeits]] = True
        log = Log(names=self._names, first=first, actions=rows.actions, lengths=rows.lengths)
        sums = vars(part.totals), rows.measures.sum(axis=0, dtype=np.int64)
        chunk = _Chunk(
            first=first,
            half_points=half_points(rows.winners, self.job.seatings, first),
            fingerprints=rows.fingerprints,
            is_forfeit=is_forfeit,
            causes=dict(islice(part.forfeits.items(), _CAUSES_SHOWN)),
            log=log if self._keep else None,
            sums=sums if self.job.measured else None,
        )
        self.restore([chunk])
        return self.tally.verdict is not None

    def restore(self, saved: list[_Chunk]) -> None:
        """Counts the saved games again, so the tally and the sequential test need not be stored."""
        for chunk in saved:
            self._chunks.append(chunk)
            # Update the tally last: after an interrupt, only the games that it counted are used.
            self.tally.add(chunk["half_points"], chunk["fingerprints"])
        if self.tally.verdict is not None:
            self.planned = range(self.games)

    def saved(self) -> list[_Chunk]:
        games = self.games
        return [chunk for chunk in self._chunks if chunk["first"] < games]

    @property
    def games(self) -> int:
        return sum(self.tally.results)

    def score(self) -> Interval:
        return Interval(*self.tally.score())

    def elo(self) -> Interval:
        return Interval(*self.tally.elo())

    def half_points(self) -> NDArray[np.uint8]:
        """By game: 2 if all winning seats are the first bot's, and 1 if both bots have one."""
        return np.concatenate([each["half_points"] for each in self._chunks])[: self.games]

    def fingerprints(self) -> NDArray[np.uint64]:
        return np.concatenate([each["fingerprints"] for each in self._chunks])[: self.games]

    def forfeits(self) -> tuple[int, int]:
        is_forfeit = np.concatenate([each["is_forfeit"] for each in self._chunks])[: self.games]
        by_first, _, by_second = np.bincount(self.half_points()[is_forfeit], minlength=3).tolist()
        return by_first, by_second

    def causes(self) -> Iterator[str]:
        forfeits = (forfeit for each in self._chunks for forfeit in each["causes"].items())
        return (cause for game, cause in forfeits if game < self.games)

    def logs(self) -> Iterator[Log]:
        for log in filter(None, (each["log"] for each in self.saved())):
            if (rows := self.games - log["first"]) < len(log["lengths"]):
                yield {**log, "actions": log["actions"][:rows], "lengths": log["lengths"][:rows]}
            else:
                yield log


def distinct_games(pairings: Iterable[Pairing]) -> int:
    return count_distinct(np.concatenate([pairing.fingerprints() for pairing in pairings]))


def first_causes(pairings: Iterable[Pairing]) -> tuple[str, ...]:
    return tuple(islice((cause for each in pairings for cause in each.causes()), _CAUSES_SHOWN))
