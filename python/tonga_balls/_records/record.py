"""A game, move by move."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Generic

from tonga_balls._core.errors import shown
from tonga_balls._core.generics import MoveT, StateOf, StateT
from tonga_balls._core.public import public
from tonga_balls._core.values import Ending, MoveLike, Outcome, Reason
from tonga_balls._native import GameRecord, Scene


@public
class Record(Generic[StateT, MoveT]):
    """A start and the moves played from it, all checked. The game may be unfinished."""

    __slots__ = ("_game",)

    _game: "GameRecord[StateT, MoveT]"

    def __init__(
        self,
        start: StateOf[StateT, MoveT],
        moves: Iterable[MoveLike],
        *,
        names: Iterable[str] | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        if tags is not None and not isinstance(tags, Mapping):
            wanted = "a mapping, such as {'Event': 'Cup'}"
            raise TypeError(f"tags must be {wanted}, not {shown(tags)}")
        self._game = GameRecord(start, moves, names, None if tags is None else dict(tags))

    @property
    def start(self) -> StateT:
        """The state before the first move."""
        return self._game.start()

    @property
    def moves(self) -> tuple[MoveT, ...]:
        """Every move in order, including passes and both pushes of a double push."""
        return self._game.moves()

    @property
    def names(self) -> tuple[str, ...] | None:
        """The players' names by seat, if the record has them."""
        return self._game.names()

    @property
    def tags(self) -> Mapping[str, str]:
        """A read-only mapping of other information about the game, such as its `"Date"`."""
        return MappingProxyType(self._game.tags())

    @property
    def final(self) -> StateT:
        """The state after the last move."""
        return self._game.last()

    @property
    def ending(self) -> Ending | None:
        """After an early end, its reason and the seat (or tuple of seats) that left, if any."""
        return self._game.ending()

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, by an early end or by the rules. `None` while the game goes on."""
        return self._game.outcome()

    def states(self) -> list[StateT]:
        """Every state from the start to the last, both included."""
        return self._game.states()

    def play(self, move: MoveLike) -> "Record[StateT, MoveT]":
        """A new record with one more move."""
        return record_of(self._game.play(move))

    def end(
        self, reason: Reason, seat: int | Iterable[int] | None = None
    ) -> "Record[StateT, MoveT]":
        """A new record that has ended early.

        Args:
            reason: `"resignation"`, `"time"` or `"forfeit"`, by which the seat loses and the rules
                rank the others as they stand; or `"agreement"`, which is a draw.
            seat: The seat that leaves, or several that all lose. By default, the one to move.
        """
        return record_of(self._game.end(reason, seat))

    def undo(self, moves: int = 1) -> "Record[StateT, MoveT]":
        """A new record without the last `moves` moves. An early end counts as one move."""
        return record_of(self._game.undo(moves))

    def to_text(self) -> str:
        """The record as `write_records` writes it, for a database or a chat."""
        return self._game.to_text()

    @staticmethod
    def from_text(text: str) -> "Record":
        """The one game in a text, in any form that `read_records` reads."""
        return record_of(GameRecord.from_text(text))

    def _repr_html_(self) -> str:
        return self._game.to_html()

    def _repr_svg_(self) -> str:
        return Scene(self._game).svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.start, self.moves, self.names, self.ending))

    def __getstate__(self) -> tuple[Any, ...]:
        stored = self.start, tuple(map(str, self.moves)), self.names
        return (*stored, dict(self.tags), self.ending) if self.tags or self.ending else stored

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        self._game = GameRecord(*stored[:4])
        if len(stored) > 4 and stored[4]:
            self._game = self._game.end(*stored[4])

    def __repr__(self) -> str:
        names = "" if self.names is None else f", names={self.names!r}"
        tags = f", tags={dict(self.tags)!r}" if self.tags else ""
        ending = f".end{self.ending!r}" if self.ending else ""
        return f"Record({self.start!r}, {list(map(str, self.moves))!r}{names}{tags}){ending}"


def record_of(game: "GameRecord[StateT, MoveT]") -> Record[StateT, MoveT]:
    record: Record[StateT, MoveT] = object.__new__(Record)
    record._game = game
    return record


def checked_record(record: object) -> Record[Any, Any]:
    if not isinstance(record, Record):
        raise TypeError(f"record must be a Record, not {shown(record)}")
    return record
