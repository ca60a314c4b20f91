"""Reading the text form: sorting lines into games, fields and moves."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_RECORD_LENGTH
from tonga_balls._core.record import Record
from tonga_balls._native import Balls, Tonga, holds_only_moves, split_moves
from tonga_balls._records import text_values, transcript
from tonga_balls._records.source import Source, fault, placed, too_long

_T = TypeVar("_T")

_FIELD = re.compile(r"([^\W\d_]{2,20}(?:[ _-][^\W\d_]{1,20})?)(?:\s\d{1,9})?\s*:(.*)")
_START_VALUES: dict[str, Callable[[str], Any]] = {
    "board": str,
    "to_move": text_values.seat,
    "trays": text_values.trays,
    "seed": text_values.number,
    "state": str,
}
_FIELDS = ("format", "game", "names", *_START_VALUES, "moves", "result")
_BEFORE_COMMENT = re.compile(r'[^"#]*(?:"[^"\\]*(?:\\.?[^"\\]*)*"?[^"#]*)*')
_BRACED_COMMENT = re.compile(r"\{[^{}]*\}")
_GAMES = (Tonga(), Balls())


def without_comment(line: str) -> str:
    """Markdown's fences count as comments, since games get copied from chats and forums."""
    if line.startswith("```"):
        return ""
    if "#" in line:
        kept = _BEFORE_COMMENT.match(line)
        line = line[: kept.end() if kept else 0]
    return line.strip()


def starts_game(content: str) -> bool:
    return _field(content)[0] == "game"


def is_title(line: int, content: str) -> bool:
    """Judge a line outside any game. What belongs to a game is refused there, not skipped."""
    name, value = _field(content)
    if name == "format":
        transcript.check_version(_parse(text_values.version, value, line), line)
        return False
    if name in _FIELDS or _is_moves(content):
        raise fault(line, f"{shown(content)} must come after a line like 'Game: Tonga'")
    return bool(content)


def read(source: Source) -> Iterator[Record]:
    draft: _Draft | None = None
    for number, line in source.remaining_lines():
        # Most lines have no comment and no field, and the calls would cost more than the rest.
        content = without_comment(line) if "#" in line or "`" in line else line.strip()
        if not content:
            continue
        name, value = _field(content) if ":" in content else ("", content)
        if draft is not None and name in ("format", "game"):
            yield draft.record()
            draft = None
        if name == "game":
            draft = _Draft(number, value)
        elif draft is not None:
            draft.add(number, name, value)
        elif is_title(number, content):
            raise fault(number, f"expected a line like 'Game: Tonga', not {shown(content)}")
    if draft is not None:
        yield draft.record()


def _is_moves(content: str) -> bool:
    return any(holds_only_moves(game, content) for game in _GAMES)


def _field(content: str) -> tuple[str, str]:
    """A line's field and its value. A line without a field is all value."""
    if found := _FIELD.match(content):
        return found[1].lower().replace(" ", "_").replace("-", "_"), found[2].strip()
    return "", content


def _parse(parser: Callable[[str], _T], value: str, line: int) -> _T:
    try:
        return parser(value)
    except ValueError as error:
        raise placed(error, f"line {line}: ") from None


class _Draft:
    """The lines of one game, so far."""

    def __init__(self, line: int, rules: str) -> None:
        self._game = _parse(text_values.game, rules, line)
        self._lines = {"game": line}
        self._values: dict[str, str] = {}
        self._moves: list[str] = []
        # For each line of moves, its number and how many moves came before it.
        self._move_lines: list[tuple[int, int]] = []
        self._rows: list[str] = []
        self._in_board = False
        self._length = 0

    def add(self, line: int, name: str, value: str) -> None:
        self._length += len(value)
        if self._length > MAX_RECORD_LENGTH:
            raise too_long(line, value)
        if name:
            self._add_field(line, name, value)
        elif self._in_board and not _is_moves(value):
            self._rows.append(value)
        else:
            self._add_moves(line, value)

    def _add_field(self, line: int, name: str, value: str) -> None:
        if name not in _FIELDS:
            known = ", ".join(field.replace("_", " ").capitalize() for field in _FIELDS)
            raise fault(
                line,
                f"unknown field {shown(name)}; the fields are {known}, and # starts a comment",
            )
        if name in self._lines:
            raise fault(
                line,
                f"this game has its {name} on line {self._lines[name]} already; "
                "a new game starts with 'Game:'",
            )
        self._lines[name] = line
        self._values[name] = value
        self._in_board = name == "board" and "/" not in value
        if name == "moves" and value:
            self._add_moves(line, value)

    def _add_moves(self, line: int, text: str) -> None:
        self._in_board = False
        self._move_lines.append((line, len(self._moves)))
        if "{" in text:
            text = _BRACED_COMMENT.sub(" ", text).strip()
        self._moves += split_moves(self._game, text)

    def _locate(self, name: str, index: int) -> int:
        if name == "moves":
            return max(line for line, before in self._move_lines if before <= index)
        return self._lines[name]

    def record(self) -> Record:
        values, lines = self._values, self._lines
        if self._rows:
            values["board"] = "\n".join([values["board"], *self._rows])
        fields = {
            name: _parse(parser, values[name], lines[name])
            for name, parser in _START_VALUES.items()
            if name in values
        }
        start = transcript.read_start(self._game, fields, self._locate)
        names = None
        if "names" in values:
            names = _parse(text_values.names, values["names"], lines["names"])
        record = transcript.read_record(start, self._moves, names, self._locate)
        # A result in the writer's own words needs no parsing.
        if values.get("result") not in (None, transcript.describe_result(record.final)):
            line = lines["result"]
            stated = _parse(lambda text: text_values.result(text, record), values["result"], line)
            transcript.check_result(record.final, *stated, lambda: line)
        return record
