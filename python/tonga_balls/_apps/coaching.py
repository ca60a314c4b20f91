"""Hints, reviews and the daily puzzle in words, for the terminal and the page."""

import datetime
from collections.abc import Sequence
from typing import Any

import tonga_balls as tb
from tonga_balls._apps.narration import counted, haul, listed

_PROVEN = {1.0: "It wins by force.", 0.0: "It holds a draw.", -1.0: "But best play beats it."}


def as_json(judged: tb.MoveValue | tb.ReviewedMove) -> dict[str, Any]:
    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(str, value))
        return str(value) if isinstance(value, tb.Move) else value

    return {name: plain(value) for name, value in vars(judged).items()}


def daily_seed(day: datetime.date | None = None) -> int:
    """The date as a number, such as 20261226."""
    day = day or datetime.date.today()
    return 10_000 * day.year + 100 * day.month + day.day


def reason(state: tb.State, rated: tb.MoveValue) -> str:
    """What a move does, and what to expect after it."""
    deeds = (
        _tonga_deeds(state, rated)
        if isinstance(state, tb.TongaState)
        else _balls_deeds(state, rated)
    )
    return f"It {', and '.join(deeds)}. {_outlook(rated, state.game.players)}"


def _tonga_deeds(state: tb.TongaState, rated: tb.MoveValue) -> list[str]:
    move, seat = rated.move, state.to_move
    assert isinstance(move, tb.TongaMove)
    own, other = (move.white, move.black) if seat == 0 else (move.black, move.white)
    after, swapped = state.play(move), state.play(tb.TongaMove(move.black, move.white))
    island = next(island for island in after.islands(seat) if own in island)
    joined = sum(part <= island for part in state.islands(seat))
    deeds = []
    if joined > 1:
        deeds.append(f"joins {joined} of your islands into one of {len(island)}")
    elif joined:
        deeds.append(f"grows your island to {len(island)}")
    if (denied := swapped.scores[1 - seat] - state.scores[1 - seat]) > 0:
        deeds.append(f"takes {own}, where the other colour would gain {counted(denied, 'point')}")
    if after.scores[1 - seat] <= state.scores[1 - seat]:
        deeds.append(f"leaves the other stone on {other}, where it adds nothing")
    return deeds[:2] or [f"takes {own}, which is likely to matter later"]


def _balls_deeds(state: tb.State, rated: tb.MoveValue) -> list[str]:
    if str(rated.move) == "pass":
        return ["leaves the push to the others"]
    seat, move, deeds = state.to_move, rated.move, []
    if not haul(state, move):
        if not rated.line:
            return ["prepares a second push"]
        state, move, deeds = state.play(move), rated.line[0], [f"prepares {rated.line[0]}, which"]
    after = state.play(move)
    points = after.scores[seat] - state.scores[seat]
    worth = f", for {counted(points, 'point')}" if points else ""
    deeds = [" ".join([*deeds, f"takes {haul(state, move)}{worth}"])]
    if after.is_over:
        return [*deeds, "ends the game"]
    most = max(len(after.preview(reply).collected) for reply in after.legal_moves())
    return [
        *deeds,
        f"leaves at most {most} balls to a single push" if most else "leaves no single push",
    ]


def _outlook(rated: tb.MoveValue, players: int) -> str:
    if rated.exact and (players == 2 or rated.value == 1):
        return _PROVEN[rated.value]
    chance = (1 + rated.value * (players - 1)) / players
    lead = round(rated.margin)
    end = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
    return f"Your chances are then about {min(max(chance, 0.01), 0.99):.0%}: expect to end {end}."


def comment(judged: tb.ReviewedMove, names: Sequence[str]) -> str:
    """One reviewed move."""
    played = f"{names[judged.seat]}'s {judged.move}"
    if judged.label in ("best", "good"):
        return f"{played} was {'the best move' if judged.label == 'best' else 'good'}."
    chances = judged.loss * (len(names) - 1) / len(names)
    costs = [f"{chances:.0%} in chances to win"] if chances >= 0.05 else []
    if points := round(judged.points_lost):
        costs.append(counted(points, "point"))
    return f"{played} was a {judged.label}: it cost {listed(costs)}. {judged.best} was better."
