"""A game, move by move."""

from collections.abc import Iterable
from itertools import accumulate

from tonga_balls._core.errors import shown
from tonga_balls._core.public import public
from tonga_balls._core.values import MoveLike
from tonga_balls._native import Move, State, checked_state, play_all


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
        return self._start

    @property
    def moves(self) -> tuple[Move, ...]:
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
