"""A game, move by move."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from tonga_balls._core.errors import shown
from tonga_balls._core.public import public
from tonga_balls._core.values import MoveLike
from tonga_balls._native import Move, State, checked_state, integer, play_all

text_form: dict[str, Callable[[Any], Any]] = {}
"""Filled in by `_records`, which knows the formats and imports this module."""


@public
class Record:
    """A start and the moves played from it, all checked. The game may be unfinished."""

    __slots__ = ("_final", "_moves", "_names", "_start")

    def __init__(
        self, start: State, moves: Iterable[MoveLike], *, names: Iterable[str] | None = None
    ) -> None:
        checked_state("start", start)
        if isinstance(moves, str | bytes) or not isinstance(moves, Iterable):
            raise TypeError(f"moves must be a sequence of moves, not {shown(moves)}")
        self._names = None if names is None else _seat_names(names, start.game.players)
        self._start = start
        self._moves, self._final = play_all(start, moves)

    @property
    def start(self) -> State:
        """The state before the first move."""
        return self._start

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move in order, passes and both pushes of a double included."""
        return self._moves

    @property
    def names(self) -> tuple[str, ...] | None:
        """The players' names by seat, if the record has them."""
        return self._names

    @property
    def final(self) -> State:
        """The state after the last move."""
        return self._final

    def states(self) -> list[State]:
        """Every state from the start to the last, both included."""
        return list(accumulate(self._moves, State.play, initial=self._start))

    def play(self, move: MoveLike) -> "Record":
        """A new record with one more move."""
        longer = Record.__new__(Record)
        longer._start, longer._names, longer._final = (
            self._start,
            self._names,
            self._final.play(move),
        )
        longer._moves = (*self._moves, self._final.move(move))
        return longer

    def undo(self, moves: int = 1) -> "Record":
        """A new record without the last moves. There must be so many."""
        count = integer("moves", moves, 0, 2**63)
        if count > len(self._moves):
            raise ValueError(f"cannot undo {count:,} of the record's {len(self._moves)} moves")
        return Record(self._start, self._moves[: len(self._moves) - count], names=self._names)

    def to_text(self) -> str:
        """The record as `write_records` writes it, for a database or a chat."""
        return text_form["write"](self)  # type: ignore[no-any-return]

    @staticmethod
    def from_text(text: str) -> "Record":
        """The one game in a text, in any form that `read_records` reads."""
        return text_form["read"](text)  # type: ignore[no-any-return]

    def _repr_svg_(self) -> str:
        return self._final._repr_svg_()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __getstate__(self) -> tuple[State, tuple[str, ...], tuple[str, ...] | None]:
        return self._start, tuple(map(str, self._moves)), self._names

    def __setstate__(self, stored: tuple[State, tuple[str, ...], tuple[str, ...] | None]) -> None:
        start, moves, names = stored
        Record.__init__(self, start, moves, names=names)

    def __repr__(self) -> str:
        names = "" if self._names is None else f", names={self._names!r}"
        return f"Record({self._start!r}, {[str(move) for move in self._moves]!r}{names})"


def _seat_names(names: Iterable[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise TypeError(f"names must be a sequence of strings, not {shown(names)}")
    by_seat = tuple(names)
    if not all(isinstance(name, str) for name in by_seat):
        raise TypeError(f"names must be strings, not {shown(by_seat)}")
    if len(by_seat) != players:
        raise ValueError(f"names must name each of the {players} seats, not {shown(by_seat)}")
    return by_seat
