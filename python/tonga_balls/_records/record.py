"""A game, move by move."""

import io
from itertools import accumulate, islice

from tonga_balls._core.errors import ParseError, shown
from tonga_balls._core.public import public
from tonga_balls._core.values import MoveLike
from tonga_balls._native import State, integer
from tonga_balls._records import reading, writing
from tonga_balls._records.transcript import Transcript


@public
class Record(Transcript):
    """A start and the moves played from it, all checked. The game may be unfinished."""

    __slots__ = ()

    @staticmethod
    def _of(game: Transcript) -> "Record":
        record = Record.__new__(Record)
        record._start, record._moves = game._start, game._moves
        record._names, record._final = game._names, game._final
        return record

    def states(self) -> list[State]:
        """Every state from the start to the last, both included."""
        return list(accumulate(self._moves, State.play, initial=self._start))

    def play(self, move: MoveLike) -> "Record":
        """A new record with one more move."""
        longer = Record._of(self)
        longer._final = self._final.play(move)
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
