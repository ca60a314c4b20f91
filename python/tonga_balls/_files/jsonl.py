"""The JSON Lines form: one object for each game."""

from __future__ import annotations

import json

import tonga_balls as tb
from tonga_balls._files import transcript
from tonga_balls._files.json_stream import JsonObject
from tonga_balls._games import game_name
from tonga_balls._json import Object

_START = Object({}, {"board": str, "to_move": int, "trays": [[int]], "seed": int, "state": str})
_SHAPE = Object(
    {"game": str, "moves": [str]},
    {
        "version": int,
        "rules": dict,
        "start": _START,
        "names": [str],
        "result": Object({}, {"scores": [int], "winners": [int]}),
    },
)


def write(record: tb.Record) -> str:
    game, outcome = record.start.game, record.final.outcome
    fields = {
        "version": transcript.VERSION,
        "game": game_name(game),
        "rules": game.options,
        "start": transcript.start_fields(record.start),
        "names": record.names,
        "moves": list(map(str, record.moves)),
        "result": outcome and {"scores": outcome.scores, "winners": outcome.winners},
    }
    # Escapes keep line separators and lone surrogates from breaking other people's readers.
    escape = not all(name.isprintable() for name in record.names or ())
    return json.dumps(fields, ensure_ascii=escape, separators=(",", ":")) + "\n"


def read(value: JsonObject) -> tb.Record:
    fields = value.fields
    # A later version may have other keys, so it is told first.
    if isinstance(version := fields.get("version"), int):
        transcript.check_version(version, value.line)
    value.check(_SHAPE)
    moves = fields["moves"]

    def locate(name: str, index: int) -> int:
        return value.line_of(name, *(moves[: index + 1] if name == "moves" else ()))

    rules = fields.get("rules") or {}
    game = transcript.read_game(fields["game"], rules, lambda: value.line_of("game"))
    given = {name: part for name, part in (fields.get("start") or {}).items() if part is not None}
    start = transcript.read_start(game, given, locate)
    record = transcript.read_record(start, moves, fields.get("names"), locate)
    if "result" in fields:
        result = fields["result"] or {}
        scores, winners = result.get("scores"), result.get("winners")
        transcript.check_result(record.final, scores, winners, lambda: value.line_of("result"))
    return record
