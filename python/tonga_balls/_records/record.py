"""A game, move by move."""

import io
from itertools import accumulate, islice
from typing import Any, Self

from tonga_balls._core.errors import IllegalMoveError, ParseError, shown
from tonga_balls._core.generics import MoveT, StateT
from tonga_balls._core.public import public
from tonga_balls._core.values import MoveLike, Reason
from tonga_balls._native import integer, play_all
from tonga_balls._pictures.render import svg
from tonga_balls._records import reading, writing
from tonga_balls._records.transcript import Transcript


@public
class Record(Transcript[StateT, MoveT]):
    """A start and the moves played from it, all checked. The game may be unfinished."""

    __slots__ = ()

    @classmethod
    def _of(cls, game: Transcript[StateT, MoveT]) -> Self:
        record = cls.__new__(cls)
        record._start, record._moves, record._final = game._start, game._moves, game._final
        record._names, record._tags, record._ending = game._names, game._tags, game._ending
        return record

    def states(self) -> list[StateT]:
        """Every state from the start to the last, both included."""
        return list(accumulate(self._moves, type(self._start).play, initial=self._start))

    def play(self, move: MoveLike) -> "Record[StateT, MoveT]":
        """A new record with one more move."""
        if self._ending:
            cause = f"the game is over, by {self._ending[0]}"
            raise IllegalMoveError(f"the move {shown(str(move))} is illegal: {cause}", "game_over")
        longer, state = Record._of(self), self._final
        longer._final = state.play(move)
        played: Any = state.move(move)
        longer._moves = (*self._moves, played)
        return longer

    def end(self, reason: Reason, seat: int | None = None) -> "Record[StateT, MoveT]":
        """A new record that has ended early.

        Args:
            reason: `"resignation"`, `"time"` or `"forfeit"`, by which the seat loses and the rules
                rank the others as they stand; or `"agreement"`, which is a draw.
            seat: The seat that leaves. By default, the one to move.
        """
        ended = Record._of(self)
        ended._end(reason, seat)
        return ended

    def undo(self, moves: int = 1) -> "Record[StateT, MoveT]":
        """A new record without the last moves, of which an early end counts as one."""
        count, shorter = integer("moves", moves, 0, 2**63), Record._of(self)
        kept = len(self._moves) + bool(self._ending) - count
        if kept < 0:
            ending = " and its ending" if self._ending else ""
            raise ValueError(
                f"cannot undo {count:,} of the record's {len(self._moves)} moves{ending}"
            )
        if count:
            shorter._moves, shorter._final = play_all(self._start, self._moves[:kept])
            shorter._ending = None
        return shorter

    def to_text(self) -> str:
        """The record as `write_records` writes it, for a database or a chat."""
        writing.write(file := io.StringIO(), iter([self]), "text")
        return file.getvalue()

    @staticmethod
    def from_text(text: str) -> "Record":
        """The one game in a text, in any form that `read_records` reads."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {shown(text)}")
        games = []
        for game in islice(reading.games(io.StringIO(text), None), 2):
            if isinstance(game, ValueError):
                raise game from None
            games.append(game)
        if len(games) != 1:
            count = "several games" if games else "no game"
            raise ParseError(f"the text holds {count}: {shown(text)}")
        return Record._of(games[0])

    def _repr_svg_(self) -> str:
        return svg(self._final, outcome=self.outcome)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self._start, self._moves, self._names, self._ending))

    def __getstate__(self) -> tuple[Any, ...]:
        stored = self._start, tuple(map(str, self._moves)), self._names
        return (*stored, dict(self._tags), self._ending) if self._tags or self._ending else stored

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        tags, ending = stored[3:] or (None, None)
        Record.__init__(self, stored[0], stored[1], names=stored[2], tags=tags)
        if ending:
            self._end(*ending)

    def __repr__(self) -> str:
        names = "" if self._names is None else f", names={self._names!r}"
        tags = f", tags={dict(self._tags)!r}" if self._tags else ""
        ending = f".end{self._ending!r}" if self._ending else ""
        return f"Record({self._start!r}, {list(map(str, self._moves))!r}{names}{tags}){ending}"


def checked_record(record: object) -> Record[Any, Any]:
    if not isinstance(record, Record):
        raise TypeError(f"record must be a Record, not {shown(record)}")
    return record
