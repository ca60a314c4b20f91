"""What a record holds. The formats know only this, so that `Record` can use them."""

from collections.abc import Iterable
from itertools import repeat

from tonga_balls._core.errors import shown
from tonga_balls._core.values import MoveLike
from tonga_balls._native import Move, State, checked_state, play_all

_TEXT = str, bytes


class Transcript:
    __slots__ = ("_final", "_moves", "_names", "_start")

    def __init__(
        self, start: State, moves: Iterable[MoveLike], *, names: Iterable[str] | None = None
    ) -> None:
        checked_state("start", start)
        if isinstance(moves, _TEXT) or not hasattr(moves, "__iter__"):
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


def _seat_names(names: Iterable[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str) or not hasattr(names, "__iter__"):
        raise TypeError(f"names must be a sequence of strings, not {shown(names)}")
    by_seat = tuple(names)
    if not all(map(isinstance, by_seat, repeat(str))):
        raise TypeError(f"names must be strings, not {shown(by_seat)}")
    if len(by_seat) != players:
        raise ValueError(f"names must name each of the {players} seats, not {shown(by_seat)}")
    return by_seat
