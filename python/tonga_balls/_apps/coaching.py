"""Hints, reviews and the daily puzzle in words, for the terminal and the page."""

import datetime
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import tonga_balls as tb
from tonga_balls._apps.narration import counted, haul, listed

_PROVEN = {1.0: "It wins by force.", 0.0: "It holds a draw.", -1.0: "But best play beats it."}
_RARE = 1 / 3
"""A deed sets a move apart if at most this share of the legal moves does as well."""

_Deed = tuple[float, str]
"""How well a move does one thing, and that in words, if it is worth any."""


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
    """What sets a move apart, if anything plain does, and what to expect after it."""
    if len(state.legal_moves()) == 1:
        deeds = ["is the only move"]
    elif isinstance(state, tb.TongaState):
        deeds = _rare(partial(_tonga_deeds, state), rated.move, state.legal_moves())
    else:
        deeds = _balls_deeds(state, rated)
    outlook = _outlook(rated, state.game.players)
    return f"It {', and '.join(deeds[:2])}. {outlook}" if deeds else outlook


def _rare(
    deeds: Callable[[Any], list[_Deed]], move: tb.Move, moves: Sequence[tb.Move]
) -> list[str]:
    """The words for those of a move's deeds that few other moves equal."""
    merits = [[merit for merit, _ in deeds(other)] for other in moves]
    return [
        words
        for (merit, words), others in zip(deeds(move), zip(*merits, strict=True), strict=True)
        if words and sum(other >= merit for other in others) <= _RARE * len(moves)
    ]


def _tonga_deeds(state: tb.TongaState, move: tb.TongaMove) -> list[_Deed]:
    seat, rival = state.to_move, 1 - state.to_move
    own, other = (move.white, move.black) if seat == 0 else (move.black, move.white)
    after, swapped = state.play(move), state.play(tb.TongaMove(move.black, move.white))
    size = next(len(island) for island in after.islands(seat) if own in island)
    joined, rivals_joined = (
        len(state.islands(side)) + 1 - len(after.islands(side)) for side in (seat, rival)
    )
    grows = f"grows your island to {size}" if joined else ""
    denied, given = (end.scores[rival] - state.scores[rival] for end in (swapped, after))
    denies = f"takes {own}, where the other colour would gain {counted(denied, 'point')}"
    room = sum(after[cell] is None for cell in _beside(other, state.game))
    confines = f"leaves the other stone on {other} with {counted(room, 'free side')}"
    return [
        (size, f"joins {joined} of your islands into one of {size}" if joined > 1 else grows),
        (denied, denies if denied > 0 else ""),
        (-given, f"leaves the other stone on {other}, where it adds nothing" if given <= 0 else ""),
        (-math.inf, "") if rivals_joined else (-room, confines),
    ]


def _beside(cell: str, game: tb.Game) -> list[str]:
    file, rank = ord(cell[0]), int(cell[1:])
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    return [name for x, y in steps if (name := f"{chr(file + x)}{rank + y}") in game.cells]


def _balls_deeds(state: tb.State, rated: tb.MoveValue) -> list[str]:
    if str(rated.move) == "pass":
        return ["leaves the push to the others"]
    seat, move, deeds = state.to_move, rated.move, []
    if not haul(state, move):
        if not rated.line:
            return []
        state, move, deeds = state.play(move), rated.line[0], [f"prepares {rated.line[0]}, which"]
    after, pushes = state.play(move), [push for push in state.legal_moves() if haul(state, push)]
    if deeds or len({haul(state, push) for push in pushes}) > 1:
        points = after.scores[seat] - state.scores[seat]
        worth = f", for {counted(points, 'point')}" if points else ""
        deeds = [" ".join([*deeds, f"takes {haul(state, move)}{worth}"])]
    return deeds + _rare(partial(_leftovers, state), move, pushes)


def _leftovers(state: tb.State, move: tb.Move) -> list[_Deed]:
    after = state.play(move)
    if after.is_over:
        return [(1, "ends the game")]
    most = max(len(after.preview(reply).collected) for reply in after.legal_moves())
    words = f"leaves at most {most} balls to a single push" if most else "leaves no single push"
    return [(-most, words)]


def _outlook(rated: tb.MoveValue, players: int) -> str:
    if rated.exact and (players == 2 or rated.value == 1):
        return _PROVEN[rated.value]
    chance = min(max((1 + rated.value * (players - 1)) / players, 0.01), 0.99)
    words, lead = f"Your chances are then about {chance:.0%}", round(rated.margin)
    # A close game can still be nearly decided, and its margin would then only mislead.
    if lead * (chance - 0.5) > 0:
        return f"{words}: expect to end {abs(lead)} {'ahead' if lead > 0 else 'behind'}."
    return f"{words}: expect to end level." if not lead and 0.4 < chance < 0.6 else f"{words}."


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
