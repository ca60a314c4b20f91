"""One game of the text form: its fields and moves as they come, and the record that they make."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._core.record import Record
from tonga_balls._native import Balls, Tonga, holds_only_moves, split_moves
from tonga_balls._records import text_values, transcript
from tonga_balls._records.source import check_decoded, check_text, fault, placed

_T = TypeVar("_T")

_START_VALUES: dict[str, Callable[[str], Any]] = {
    "board": str,
    "to_move": text_values.seat,
    "trays": text_values.trays,
    "seed": text_values.number,
    "state": str,
}
FIELDS = ("format", "game", "names", *_START_VALUES, "moves", "result")
# Fields that change nothing in a game. Any other, such as "Size", might, and so is refused.
_REMARKS = re.compile(
    r"(utc|event|end|start)?_?(date|time)|time_?control|event|site|round|table|place|location|link"
    r"|annotator|comments?|notes?|source|title|opening|eco|termination|ply_?count"
    r"|(white|black)_?(elo|title|rating)"
)
_GAMES = (Tonga(), Balls())
_COMMENT_START = re.compile(r"[{#]")
_PRAISE = re.compile(r"[!?]+|\$\d+")
# What may follow the last move: a word for an early end, and a result as chess writes it.
_END = re.compile(
    r"(?<!\S)(?:(?:white|black)\s+)?(?:resign(?:s|ed)?|timeout|abandoned|forfeits?)\b\W*$"
    r"|(?<=[,;.\t])resign(?:s|ed)?\b\W*$",
    re.IGNORECASE,
)
_CHESS_RESULT = re.compile(r"(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$")
_NOT_PLAIN = re.compile(r"[^ ,.0-9a-kLRUDps]")
_PLAIN_ROW = re.compile(r"(?: +[a-z.])+")
_SHEET_ERROR = re.compile(r"(#N/A|#[A-Z/0]{3,5}[!?])[,;\t]")
_DELIMITERS = re.compile(r"[,;\t|]")


def is_moves(text: str) -> bool:
    return any(holds_only_moves(game, text) for game in _GAMES)


def parse(parser: Callable[[str], _T], value: str, line: int) -> _T:
    try:
        return parser(value)
    except ValueError as error:
        raise placed(error, f"line {line}: ") from None


class TextGame:
    def __init__(self, line: int, rules: str) -> None:
        check_decoded(line, text_values.plain(rules))
        self._game = parse(text_values.game, text_values.plain(rules), line)
        self._lines = {"game": line}
        self._values: dict[str, str] = {}
        self._moves: list[str] = []
        # For each line of moves, its number and how many moves came before it.
        self._move_lines: list[tuple[int, int]] = []
        self._rows: list[str] = []
        self._in_board = False
        self._ended_early = False
        self._length = 0
        self.in_comment = 0
        """The line of a `{` that is still open, or 0."""

    def is_whole(self) -> bool:
        """Whether it has had its result, after its moves."""
        last_move = self._move_lines[-1][0] if self._move_lines else self._lines.get("moves")
        return last_move is not None and self._lines.get("result", 0) >= last_move

    def add(self, line: int, text: str, name: str, value: str) -> None:
        """Take a line's `text`, which is a field's `name` and `value` or else all value."""
        self._length += len(text.strip())
        check_text(line, text, self._length)
        if self.in_comment:
            self._add_moves(line, text)
        elif "#" in text and (found := _SHEET_ERROR.match(text)):
            # As a comment, it would hide the row's move.
            raise fault(line, f"this row starts with a spreadsheet's error, {found[1]}")
        elif name:
            self._add_field(line, name, value)
        elif self._in_board and self._is_row(row := text_values.without_comment(value)):
            check_decoded(line, row)
            self._rows += [row] if row.strip(" ") else []
        else:
            self._add_moves(line, value)

    def _is_row(self, text: str) -> bool:
        size = self._game.size
        # Most rows are as the writer makes them.
        if len(self._rows) < size and _PLAIN_ROW.fullmatch(text) and len(text.split()) == size:
            return True
        # "4,r,,,," is a rank of a sheet, though it could be a push.
        is_sheet = len(self._rows) <= size and len(_DELIMITERS.findall(text)) >= size - 1
        is_labelled = is_sheet and text.lstrip().startswith(tuple(map(str, range(1, size + 1))))
        is_short = all(len(cell.strip()) < 2 for cell in _DELIMITERS.split(text))
        return (is_labelled and is_short) or not is_moves(_PRAISE.sub("", text.partition("{")[0]))

    def _add_field(self, line: int, name: str, value: str) -> None:
        is_player = name in ("white", "black") and isinstance(self._game, Tonga)
        # After the moves, such a name is part of the next game's title.
        if _REMARKS.fullmatch(name) or (is_player and self._moves):
            return
        if name not in FIELDS and not is_player:
            known = ", ".join(field.replace("_", " ").capitalize() for field in FIELDS)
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
        self._in_board = name == "board" and "/" not in text_values.without_comment(value)
        if name == "moves":
            return self._add_moves(line, value)
        check_decoded(line, text_values.without_comment(value))
        if name == "names" or (name == "board" and not self._in_board):
            self._values[name] = text_values.without_comment(value).strip(" ")
        else:
            self._values[name] = text_values.plain(value)

    def _add_moves(self, line: int, text: str) -> None:
        # Most lines are as the writer makes them, and have nothing but numbers and moves.
        if self.in_comment or _NOT_PLAIN.search(text):
            text = self._without_remarks(line, text)
            if not any(map(str.isalnum, text)):
                return
            check_decoded(line, text)
        if moves := split_moves(self._game, text):
            self._in_board = False
            self._move_lines.append((line, len(self._moves)))
            self._moves += moves

    def _without_remarks(self, line: int, text: str) -> str:
        """The moves alone: no comments, praise, header row, word for an early end or result."""
        kept = [] if not text.startswith("```") else [text := ""]
        while text:
            if self.in_comment:
                _, closed, text = text.partition("}")
                self.in_comment *= not closed
            else:
                start = _COMMENT_START.search(text)
                kept.append(text[: start.start()] if start else text)
                is_brace = start is not None and start[0] == "{"
                self.in_comment, text = (
                    (line, text[start.end() :]) if start and is_brace else (0, "")
                )
        text = _PRAISE.sub(" ", " ".join(kept))
        if result := _CHESS_RESULT.search(text):
            self._values.setdefault("chess_result", result[0])
            self._lines.setdefault("chess_result", line)
            text = text[: result.start()]
        if self._ended_early and is_moves(text):
            raise fault(line, "there are moves after the word that ends the game")
        if end := _END.search(text):
            self._ended_early = True
            text = re.sub(r"^\W*\d+\W*$", "", text[: end.start()])
        return "" if not self._moves and self._is_header(text) else text

    def _is_header(self, text: str) -> bool:
        """Whether a row names the columns of a sheet, as "No,White,Black" does."""
        words = [cell.strip(' "') for cell in _DELIMITERS.split(text)]
        are_words = all(re.fullmatch(r"[\W_]*|[^\W\d_]{2,}.*|[nN№]", word) for word in words)
        has_move = any(holds_only_moves(self._game, word) for word in [text, *words])
        return sum(map(bool, words)) > 1 and are_words and not has_move

    def _locate(self, name: str, index: int) -> int:
        if name == "moves":
            return max(line for line, before in self._move_lines if before <= index)
        return self._lines[name]

    def finish(self) -> Record | ValueError:
        try:
            return self._record()
        except ValueError as error:
            return error

    def _record(self) -> Record:
        values, lines = self._values, self._lines
        if self.in_comment:
            raise fault(self.in_comment, "this comment's '{' is never closed")
        if self._rows:
            values["board"] = "\n".join([values["board"], *self._rows])
        fields = {
            name: parse(parser, values[name], lines[name])
            for name, parser in _START_VALUES.items()
            if name in values
        }
        start = transcript.read_start(self._game, fields, self._locate)
        names = None
        if "names" in values:
            names = parse(
                lambda text: text_values.names(text, self._game), values["names"], lines["names"]
            )
        elif "white" in values or "black" in values:
            names = [values.get("white", ""), values.get("black", "")]
        record = transcript.read_record(start, self._moves, names, self._locate)
        if record.final.is_over or not self._ended_early:
            for name in {"result", "chess_result"} & values.keys():
                self._check_result(record, values[name], lines[name])
        return record

    def _check_result(self, record: Record, text: str, line: int) -> None:
        # A result in the writer's own words needs no parsing.
        if text != transcript.describe_result(record.final):
            stated = parse(lambda text: text_values.result(text, record), text, line)
            transcript.check_result(record.final, *stated, lambda: line)
