"""A game as JSON, with all that a page needs to show it."""

from typing import Any

from tonga_balls._core import narration
from tonga_balls._core.colors import BALL_COLORS
from tonga_balls._core.games import game_name
from tonga_balls._core.public import public
from tonga_balls._core.values import ending_fields
from tonga_balls._native import BallsState, Move, State, dumps
from tonga_balls._pictures.render import svg
from tonga_balls._records.record import Record, checked_record


@public
def view(record: Record) -> dict[str, Any]:
    """A record's last position, its history, its sentences and its picture, ready for JSON."""
    state, game = checked_record(record).final, record.start.game
    names, outcome = narration.seat_names(game, record.names), record.outcome
    played = list(zip(record.states(), record.moves, strict=False))
    return {
        "game": game_name(game),
        "rules": {k: list(v) if isinstance(v, tuple) else v for k, v in game.options.items()},
        "palette": list(game.palette),
        "names": names,
        "tags": dict(record.tags),
        "state": dumps(state),
        "board": state.board,
        "to_move": state.to_move,
        "scores": list(state.scores),
        "details": [narration.holdings(state, seat) for seat in range(game.players)],
        **_colors(state),
        "task": None if outcome else narration.task(state),
        "legal": [] if outcome else [_effect(state, move) for move in state.legal_moves()],
        "history": [_entry(before, move) for before, move in played],
        "last": _effect(*played[-1]) if played else None,
        "undo": int(bool(played or record.ending)),
        "ending": ending_fields(record.ending),
        "outcome": _outcome(record, names),
        "picture": svg(state, last_move=record.moves[-1] if played else None, outcome=outcome),
    }


def _colors(state: State) -> dict[str, Any]:
    if not isinstance(state, BallsState):
        return {"colors": ["white", "black"], "trays": None}
    palette = state.game.palette
    trays = [narration.balls(dict(zip(palette, tray, strict=True))) for tray in state.trays]
    return {"colors": [BALL_COLORS[color].name for color in palette], "trays": trays}


def _entry(state: State, move: Move) -> dict[str, Any]:
    collected = state.preview(move).collected.values()
    haul = narration.balls(collected)
    return {"move": str(move), "seat": state.to_move, "taken": len(collected), "haul": haul}


def _effect(state: State, move: Move) -> dict[str, Any]:
    return {"move": str(move), **vars(state.preview(move))}


def _outcome(record: Record, names: list[str]) -> dict[str, Any] | None:
    outcome, words = record.outcome, narration.ending(record.final, names, record.ending)
    if outcome is None or words is None:
        return None
    return {
        "winners": list(outcome.winners),
        "decided_by": outcome.decided_by,
        "headline": words[0],
        "reason": words[1],
    }
