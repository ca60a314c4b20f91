"""The JSON Lines form: one object for each game."""

import json
from typing import Any

from tonga_balls._core.games import game_name
from tonga_balls._core.json_values import EndingShape, Shape
from tonga_balls._core.values import ending_fields
from tonga_balls._records import fields
from tonga_balls._records.json_stream import JsonObject
from tonga_balls._records.source import check_decoded
from tonga_balls._records.transcript import Transcript


class _Start(Shape):
    board: str | None = None
    to_move: int | None = None
    trays: list[list[int]] | None = None
    seed: int | None = None
    state: str | None = None


class _Result(Shape):
    scores: list[int] | None = None
    winners: list[int] | None = None


class _Game(Shape):
    game: str
    moves: list[str]
    version: int | None = None
    rules: dict[str, Any] | None = None
    start: _Start | None = None
    names: list[str] | None = None
    tags: dict[str, str] | None = None
    ending: EndingShape | None = None
    result: _Result | None = None


def write(record: Transcript) -> str:
    game, outcome = record.start.game, record.outcome
    written = {
        "version": fields.version_of(record),
        "game": game_name(game),
        "rules": game.options,
        "start": fields.start_fields(record.start),
        "names": record.names,
        "moves": list(map(str, record.moves)),
        "result": outcome and {"scores": outcome.scores, "winners": outcome.winners},
    }
    if record.tags:
        written["tags"] = dict(record.tags)
    if record.ending:
        written["ending"] = ending_fields(record.ending)
    # Escapes keep line separators and lone surrogates from breaking other people's readers.
    escape = not "".join([*(record.names or ()), *record.tags, *record.tags.values()]).isprintable()
    return json.dumps(written, ensure_ascii=escape, separators=(",", ":")) + "\n"


def read(value: JsonObject) -> Transcript:
    check_decoded(value.line, value.text)
    # A later version may have other keys, so it is told first.
    if isinstance(version := value.fields.get("version"), int):
        fields.check_version(version, value.line)
    game = value.shaped(_Game)

    def locate(name: str, index: int) -> int:
        return value.line_of(name, *(game.moves[: index + 1] if name == "moves" else ()))

    rules = fields.read_game(game.game, game.rules or {}, lambda: value.line_of("game"))
    given = {
        name: part for name, part in (value.fields.get("start") or {}).items() if part is not None
    }
    start = fields.read_start(rules, given, locate)
    record = fields.read_record(start, game.moves, game.names, game.tags, locate)
    if ending := game.ending:
        fields.read_ending(record, ending.reason, ending.seat, lambda: locate("ending", 0))
    if "result" in value.fields:
        stated = game.result or _Result()
        fields.check_result(record, stated.scores, stated.winners, lambda: locate("result", 0))
    return record
