"""Games as the JSON that the page shows. Everything here comes from the public API."""

from __future__ import annotations

import io
from contextlib import suppress
from functools import cache
from itertools import islice, product
from typing import Any

import tonga_balls as tb
from tonga_balls import _narration
from tonga_balls._games import build_game, game_name
from tonga_balls._json import Object
from tonga_balls._limits import MAX_UPLOADED_GAMES
from tonga_balls._opponents import OPPONENTS, seats_of

NEW = Object({"game": str}, {"rules": dict, "seed": int})
VIEW = Object({"start": str}, {"moves": [str], "names": [str]})
EXPORT = Object(VIEW.required, {**VIEW.optional, "format": str})

# Candidates only: the games say which of them they accept.
_NUMBERS = range(1, 20)
_CHOICES: dict[str, dict[str, Any]] = {
    "tonga": {"size": _NUMBERS},
    "balls": {"size": _NUMBERS, "colors": _NUMBERS},
}


@cache
def setup() -> dict[str, Any]:
    bots = [{"bot": key, "name": o.name, "strength": o.strength} for key, o in OPPONENTS.items()]
    return {"games": {name: _offer(name) for name in _CHOICES}, "bots": bots}


def _offer(name: str) -> dict[str, Any]:
    boards = []
    for values in product(*_CHOICES[name].values()):
        board = dict(zip(_CHOICES[name], values, strict=True))
        with suppress(ValueError):
            build_game(name, board)
            boards.append(board)
    sample = tb.simulate(build_game(name, {"size": 5}), 1, seed=3).replay(0)
    shown = sample.states()[len(sample.moves) if name == "tonga" else 0]
    return {
        "rules": build_game(name, {}).options,
        "boards": boards,
        "picture": tb.render.svg(shown),
    }


def new(fields: dict[str, Any]) -> dict[str, Any]:
    game = build_game(fields["game"], fields.get("rules", {}))
    return {"start": tb.dumps(game.start(fields.get("seed")))}


def view(fields: dict[str, Any]) -> dict[str, Any]:
    record = _record(fields)
    state, game = record.final, record.start.game
    names = _narration.seat_names(game, record.names)
    played = list(zip(record.states(), record.moves, strict=False))
    return {
        "game": game_name(game),
        "rules": game.options,
        "palette": list(game.palette),
        "names": names,
        "state": tb.dumps(state),
        "board": state.board,
        "to_move": state.to_move,
        "scores": state.scores,
        "details": [_narration.holdings(state, seat) for seat in range(game.players)],
        "task": None if state.is_over else _narration.task(state),
        "legal": [_effect(state, move) for move in state.legal_moves()],
        "history": [_entry(before, move) for before, move in played],
        "last": _effect(*played[-1]) if played else None,
        "outcome": _outcome(state, names),
        "picture": tb.render.svg(state, last_move=record.moves[-1] if played else None),
    }


def _entry(state: tb.State, move: tb.Move) -> dict[str, Any]:
    return {
        "move": str(move),
        "seat": state.to_move,
        "taken": len(state.preview(move).collected),
        "haul": _narration.haul(state, move),
    }


def _effect(state: tb.State, move: tb.Move) -> dict[str, Any]:
    preview = state.preview(move)
    return {
        "move": str(move),
        "placed": preview.placed,
        "slides": preview.slides,
        "collected": preview.collected,
    }


def _outcome(state: tb.State, names: list[str]) -> dict[str, Any] | None:
    outcome, ending = state.outcome, _narration.ending(state, names)
    if outcome is None or ending is None:
        return None
    return {
        "winners": outcome.winners,
        "decided_by": outcome.decided_by,
        "headline": ending[0],
        "reason": ending[1],
    }


def export(fields: dict[str, Any]) -> dict[str, Any]:
    file = io.StringIO()
    tb.write_records(file, [_record(fields)], format=fields.get("format"))
    return {"text": file.getvalue()}


def upload(data: bytes) -> dict[str, Any]:
    records = list(islice(tb.read_records(io.BytesIO(data)), MAX_UPLOADED_GAMES + 1))
    if len(records) > MAX_UPLOADED_GAMES:
        raise ValueError(f"the page opens files of at most {MAX_UPLOADED_GAMES:,} games")
    if not records:
        raise ValueError("this file holds no game")
    return {"games": [_saved(record) for record in records]}


def _saved(record: tb.Record) -> dict[str, Any]:
    return {
        "start": tb.dumps(record.start),
        "moves": [str(move) for move in record.moves],
        "names": _narration.seat_names(record.start.game, record.names),
        "seats": seats_of(record),
        "summary": _narration.summary(record),
    }


def _record(fields: dict[str, Any]) -> tb.Record:
    return tb.Record(tb.loads(fields["start"]), fields.get("moves", []), names=fields.get("names"))
