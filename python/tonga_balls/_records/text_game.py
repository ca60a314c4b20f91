"""One game of the text form: its fields and moves as they come, and the record that they make."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._native import Balls, Tonga, holds_only_moves, is_plain_moves, split_moves
from tonga_balls._records import fields, text_result, text_values
from tonga_balls._records.source import check_decoded, fault, placed
from tonga_balls._records.text_lines import FIELDS
from tonga_balls._records.transcript import Transcript

_T = TypeVar("_T")

_START_VALUES: dict[str, Callable[[str], Any]] = {
    "board": str,
    "to_move": text_values.seat,
    "trays": text_values.trays,
    "seed": text_values.number,
    "state": str,
}
_GAMES = (Tonga(), Balls())
_PRAISE = re.compile(r"[!?]+|\$\d+")
# What may follow the last move: words for an early end, and a result as chess writes it.
_END = re.compile(rf"{text_result.REASON.pattern}\W*$", re.IGNORECASE)
_CHESS_RESULT = re.compile(r"(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$")
_PLAIN_ROW = re.compile(r"(?: +[a-z.])+")
_ENDINGS = ("last_words", "ending", "result", "chess_result")
_MAX_MOVES = 256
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
        # The number and the text of each line, or run of lines, that has moves.
        self._move_lines: list[tuple[int, str]] = []
        self._rows: list[str] = []
        self._in_board = False
        self._tags: dict[str, list[str]] = {}

    def has_result(self) -> bool:
        """Whether it has had its result, after its moves."""
        if "result" not in self._lines:
            return False
        last_move = self._move_lines[-1][0] if self._move_lines else self._lines.get("moves")
        return last_move is not None and self._lines["result"] >= last_move

    def is_over(self) -> bool:
        """Whether the moves so far make a whole game."""
        try:
            return 0 < len(self._moves) < _MAX_MOVES and self.finish().final.is_over
        except ValueError:
            return False

    def add(self, line: int, field: str, value: str) -> None:
        if field:
            self._add_field(line, field, value)
        elif not value.strip(" "):
            return
        elif self._in_board and self._is_row(value):
            check_decoded(line, value)
            self._rows.append(value)
        else:
            self._add_moves(line, value)

    def _is_row(self, text: str) -> bool:
        size = self._game.size
        if len(self._rows) < size and _PLAIN_ROW.fullmatch(text) and len(text.split()) == size:
            return True
        # "4,r,,,," is a rank of a sheet, though it could be a push.
        is_sheet = len(self._rows) <= size and len(_DELIMITERS.findall(text)) >= size - 1
        is_labelled = is_sheet and text.lstrip().startswith(tuple(map(str, range(1, size + 1))))
        is_short = all(len(cell.strip()) < 2 for cell in _DELIMITERS.split(text))
        return (is_labelled and is_short) or not is_moves(_PRAISE.sub("", text))

    def _add_field(self, line: int, name: str, value: str) -> None:
        if name == "tag":
            check_decoded(line, value)
            name, value = parse(text_values.tag, value, line)
            return self._tags.setdefault(name, []).append(value)
        is_player = name in ("white", "black") and isinstance(self._game, Tonga)
        # After the moves, such a name is part of the next game's title.
        if is_player and self._moves:
            return
        if name not in FIELDS and not is_player:
            known = ", ".join(field.replace("_", " ").capitalize() for field in (*FIELDS, "tag"))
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
        self._in_board = name == "board" and "/" not in value
        if name == "moves":
            return (self._add_plain_moves if "\n" in value else self._add_moves)(line, value)
        if name == "board" and "\n" in value:
            self._values[name], self._rows = "", value.split("\n")[1:-1]
            return
        check_decoded(line, value)
        if name == "names" or (name == "board" and not self._in_board):
            self._values[name] = value.strip(" ")
        else:
            self._values[name] = text_values.plain(value)

    def _add_moves(self, line: int, text: str) -> None:
        if not is_plain_moves(text):
            text = self._without_remarks(line, text)
            if not any(map(str.isalnum, text)):
                return
            check_decoded(line, text)
            if not is_moves(text) and (self.has_result() or self.is_over()):
                raise fault(line, f"expected a line like 'Game: Tonga', not {shown(text)}")
        self._add_plain_moves(line, text)

    def _add_plain_moves(self, line: int, text: str) -> None:
        if moves := split_moves(self._game, text):
            if line > self._lines.get("last_words", line):
                raise fault(line, "there are moves after the word that ends the game")
            self._in_board = False
            self._move_lines.append((line, text))
            self._moves += moves

    def _without_remarks(self, line: int, text: str) -> str:
        """The moves alone: no praise, header row, word for an early end or result."""
        text = _PRAISE.sub(" ", text)
        if result := _CHESS_RESULT.search(text):
            self._values.setdefault("chess_result", result[0])
            self._lines.setdefault("chess_result", line)
            text = text[: result.start()]
        if end := _END.search(text):
            text, who = self._split_off_player(text[: end.start()])
            check_decoded(line, who)
            self._values["last_words"], self._lines["last_words"] = f"{who} {end[0]}", line
            text = re.sub(r"^\W*\d+\W*$", "", text)
        return "" if not self._moves and self._is_header(text) else text

    def _split_off_player(self, text: str) -> tuple[str, str]:
        """The text before the player that it ends with, and that player, if there is one."""
        text, names = text.rstrip(), filter(None, self._names() or ())
        seats = (f"seat {seat}" for seat in range(self._game.players))
        for who in sorted([*names, *seats, "white", "black"], key=len, reverse=True):
            before, last = text[: -len(who)], text[-len(who) :]
            if last.lower() == who.lower() and before[-1:] in " \t,;.)":
                return before, last
        return text, ""

    def _names(self) -> list[str] | None:
        values, game = self._values, self._game
        if "names" in values:
            read = partial(text_values.names, game=game)
            return parse(read, values["names"], self._lines["names"])
        is_named = "white" in values or "black" in values
        return [values.get("white", ""), values.get("black", "")] if is_named else None

    def _is_header(self, text: str) -> bool:
        """Whether a row names the columns of a sheet, as "No,White,Black" does."""
        words = [cell.strip(' "') for cell in _DELIMITERS.split(text)]
        are_words = all(re.fullmatch(r"[\W_]*|[^\W\d_]{2,}.*|[nN№]", word) for word in words)
        has_move = any(holds_only_moves(self._game, word) for word in [text, *words])
        return sum(map(bool, words)) > 1 and are_words and not has_move

    def _locate(self, name: str, index: int) -> int:
        if name == "moves":
            return [
                number
                for first, text in self._move_lines
                for number, line in enumerate(text.split("\n"), first)
                for _ in split_moves(self._game, line)
            ][index]
        return self._lines[name]

    def finish(self) -> Transcript:
        values, lines = self._values.copy(), self._lines
        if self._rows:
            values["board"] = "\n".join([values["board"], *self._rows])
        given = {
            name: parse(parser, values[name], lines[name])
            for name, parser in _START_VALUES.items()
            if name in values
        }
        start = fields.read_start(self._game, given, self._locate)
        tags = {name: "\n".join(texts) for name, texts in self._tags.items()} or None
        record = fields.read_record(start, self._moves, self._names(), tags, self._locate)
        said = [name for name in _ENDINGS if name in values]
        # A result in the writer's own words needs no parsing.
        if said and (said != ["result"] or values["result"] != fields.describe_result(record)):
            self._end(record, said)
        return record

    def _end(self, record: Transcript, said: list[str]) -> None:
        values, lines = self._values, self._lines
        read = partial(text_result.stated, record=record)
        statements = {name: parse(read, values[name], lines[name]) for name in said}
        if "ending" in said and not statements["ending"].reason:
            words = "resignation, time, forfeit or agreement"
            raise fault(lines["ending"], f"an ending is {words}, not {shown(values['ending'])}")
        last = max(lines[name] for name in said)
        ending = parse(lambda _: text_result.ending([*statements.values()], record), "", last)
        if ending:
            fields.read_ending(record, *ending, lambda: last)
        for name, (scores, winners, reason, *_) in statements.items():
            if scores or winners or not (reason or ending):
                fields.check_result(record, scores, winners, partial(lines.__getitem__, name))
