"""What a record holds. The formats know only this, so that `Record` can use them."""

from collections.abc import Iterable, Mapping
from itertools import repeat
from types import MappingProxyType
from typing import Generic, get_args

from tonga_balls._core.errors import IllegalMoveError, shown
from tonga_balls._core.generics import MoveT, StateOf, StateT
from tonga_balls._core.values import Ending, MoveLike, Outcome, Reason
from tonga_balls._native import checked_state, early_outcome, integer, play_all

_TEXT = str, bytes
_NO_TAGS: Mapping[str, str] = MappingProxyType({})


class Transcript(Generic[StateT, MoveT]):
    __slots__ = ("_ending", "_final", "_moves", "_names", "_start", "_tags")

    _start: StateT
    _final: StateT
    _moves: tuple[MoveT, ...]

    def __init__(
        self,
        start: StateOf[StateT, MoveT],
        moves: Iterable[MoveLike],
        *,
        names: Iterable[str] | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        self._start = checked_state("start", start)
        if isinstance(moves, _TEXT) or not hasattr(moves, "__iter__"):
            raise TypeError(f"moves must be a sequence of moves, not {shown(moves)}")
        self._names = None if names is None else _seat_names(names, self._start.game.players)
        self._tags = _NO_TAGS if tags is None else _checked_tags(tags)
        self._moves, self._final = play_all(self._start, moves)
        self._ending: Ending | None = None

    @property
    def start(self) -> StateT:
        """The state before the first move."""
        return self._start

    @property
    def moves(self) -> tuple[MoveT, ...]:
        """Every move in order, passes and both pushes of a double included."""
        return self._moves

    @property
    def names(self) -> tuple[str, ...] | None:
        """The players' names by seat, if the record has them."""
        return self._names

    @property
    def tags(self) -> Mapping[str, str]:
        """Anything else about the game, such as its `"Date"`. It is read-only."""
        return self._tags

    @property
    def final(self) -> StateT:
        """The state after the last move."""
        return self._final

    @property
    def ending(self) -> Ending | None:
        """The reason and the seat that were given to `end`, if the game ended early."""
        return self._ending

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, by an early end or by the rules. `None` while the game goes on."""
        return early_outcome(self._final, *self._ending) if self._ending else self._final.outcome

    def _end(self, reason: Reason, seat: int | None) -> None:
        if not isinstance(reason, str) or reason not in get_args(Reason):
            reasons = ", ".join(map(repr, get_args(Reason)))
            raise ValueError(f"reason must be one of {reasons}, not {shown(reason)}")
        if self._ending or self._final.is_over:
            raise IllegalMoveError(f"the game is over, so it cannot end by {reason}", "game_over")
        if reason != "agreement":
            mover, players = self._final.to_move, self._final.game.players
            seat = mover if seat is None else integer("seat", seat, 0, players - 1)
        elif seat is not None:
            raise ValueError(f"all seats agree to a draw, so seat must be None, not {shown(seat)}")
        self._ending = reason, seat


def _seat_names(names: Iterable[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str) or not hasattr(names, "__iter__"):
        raise TypeError(f"names must be a sequence of strings, not {shown(names)}")
    by_seat = tuple(names)
    if not all(map(isinstance, by_seat, repeat(str))):
        raise TypeError(f"names must be strings, not {shown(by_seat)}")
    if len(by_seat) != players:
        raise ValueError(f"names must name each of the {players} seats, not {shown(by_seat)}")
    return by_seat


def _checked_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(tags, Mapping):
        raise TypeError(f"tags must be a mapping, such as {{'Event': 'Cup'}}, not {shown(tags)}")
    for name, value in (copy := dict(tags)).items():
        if not isinstance(name, str) or not isinstance(value, str):
            raise TypeError(f"tags must map strings to strings, not {shown({name: value})}")
    return MappingProxyType(copy)
