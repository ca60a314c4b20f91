"""Games as the JSON that the page shows. Everything here comes from the public API."""

import io
from contextlib import suppress
from functools import cache
from itertools import islice, product
from typing import Any, Literal

import tonga_balls as tb
from tonga_balls._apps.opponents import OPPONENTS, PERSON, moves_to_undo, seats_of
from tonga_balls._apps.record_files import games_and_faults, summary
from tonga_balls._core import narration
from tonga_balls._core.games import build_game
from tonga_balls._core.json_values import EndingShape, Shape
from tonga_balls._core.limits import MAX_UPLOADED_GAMES
from tonga_balls._core.values import ending_fields


class New(Shape):
    game: str
    rules: dict[str, Any] | None = None
    seed: int | None = None


class View(Shape):
    start: str
    moves: list[str] | None = None
    names: list[str] | None = None
    seats: list[str] | None = None
    tags: dict[str, str] | None = None
    ending: EndingShape | None = None


class Export(View):
    format: Literal["text", "jsonl"] | None = None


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


def new(request: New) -> dict[str, Any]:
    game = build_game(request.game, request.rules or {})
    return {"start": tb.dumps(game.start(request.seed))}


def view(request: View) -> dict[str, Any]:
    record = record_of(request)
    seats = [*(request.seats or []), *[PERSON] * record.start.game.players]
    return tb.view(record) | {"undo": moves_to_undo(record, [seat == PERSON for seat in seats])}


def export(request: Export) -> dict[str, Any]:
    file = io.StringIO()
    tb.write_records(file, [record_of(request)], format=request.format)
    return {"text": file.getvalue()}


def upload(data: bytes) -> dict[str, Any]:
    games = list(islice(games_and_faults(io.BytesIO(data), None), MAX_UPLOADED_GAMES + 1))
    records = [game for game in games if isinstance(game, tb.Record)]
    faults = [str(game) for game in games if not isinstance(game, tb.Record)]
    if not records:
        raise ValueError(faults[0] if faults else "this file holds no game")
    if len(games) > MAX_UPLOADED_GAMES:
        raise ValueError(f"the page opens files of at most {MAX_UPLOADED_GAMES:,} games")
    return {"games": [_saved(record) for record in records], "faults": faults}


def _saved(record: tb.Record) -> dict[str, Any]:
    return {
        "start": tb.dumps(record.start),
        "moves": [str(move) for move in record.moves],
        "names": narration.seat_names(record.start.game, record.names),
        "seats": seats_of(record),
        "tags": dict(record.tags),
        "ending": ending_fields(record.ending),
        "summary": summary(record),
    }


def record_of(request: View) -> tb.Record:
    start, ending = tb.loads(request.start), request.ending
    record = tb.Record(start, request.moves or [], names=request.names, tags=request.tags)
    return record.end(ending.reason, ending.seat) if ending else record
