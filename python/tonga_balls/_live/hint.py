"""The best moves, each with a reason in words."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from tonga_balls._core.arguments import unfinished
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.narration import counted, haul
from tonga_balls._core.public import public
from tonga_balls._native import Game, Move, State, TongaMove, TongaState
from tonga_balls._search.analysis import MoveValue, analyze

_HINTS = 3
_PROVEN = {1.0: "It wins by force.", 0.0: "It holds a draw.", -1.0: "But best play beats it."}
_RARE = 1 / 3
"""A deed sets a move apart if at most this share of the legal moves does as well."""

_Deed = tuple[float, str]
"""How well a move does one thing, and that in words, if it is worth any."""
_Rate = Callable[[Any, Any], list[_Deed]]
"""Gives the deeds of a move in a state."""


@public
@dataclass(frozen=True)
class Hint(MoveValue[MoveT]):
    """A `MoveValue` with its reason."""

    reason: str = field(default="", compare=False)
    """A sentence or two in English, for the player who asked."""


@public
def hint(
    state: StateOf[State, MoveT],
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
) -> list[Hint[MoveT]]:
    """The three best moves of an unfinished game, the best first. The options are `analyze`'s."""
    position = unfinished(state)
    best = analyze(position, simulations=simulations, seconds=seconds, seed=seed).moves[:_HINTS]
    rate = cache(_tonga_deeds if isinstance(position, TongaState) else _leftovers)
    return [Hint(**vars(rated), reason=_reason(position, rated, rate)) for rated in best]


def _reason(state: State, rated: MoveValue, rate: _Rate) -> str:
    """What sets a move apart, if anything plain does, and what to expect after it."""
    if len(state.legal_moves()) == 1:
        deeds = ["is the only move"]
    elif isinstance(state, TongaState):
        deeds = _rare(partial(rate, state), rated.move, state.legal_moves())
    else:
        deeds = _balls_deeds(state, rated, rate)
    outlook = _outlook(rated, state.game.players)
    return f"It {', and '.join(deeds[:2])}. {outlook}" if deeds else outlook


def _rare(deeds: Callable[[Any], list[_Deed]], move: Move, moves: Sequence[Move]) -> list[str]:
    """The words for those of a move's deeds that few other moves equal."""
    merits = [[merit for merit, _ in deeds(other)] for other in moves]
    return [
        words
        for (merit, words), others in zip(deeds(move), zip(*merits, strict=True), strict=True)
        if words and sum(other >= merit for other in others) <= _RARE * len(moves)
    ]


def _tonga_deeds(state: TongaState, move: TongaMove) -> list[_Deed]:
    seat, rival = state.to_move, 1 - state.to_move
    own, other = (move.white, move.black) if seat == 0 else (move.black, move.white)
    after, swapped = state.play(move), state.play(TongaMove(move.black, move.white))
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


def _beside(cell: str, game: Game) -> list[str]:
    file, rank = ord(cell[0]), int(cell[1:])
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    return [name for x, y in steps if (name := f"{chr(file + x)}{rank + y}") in game.cells]


def _balls_deeds(state: State, rated: MoveValue, rate: _Rate) -> list[str]:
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
    return deeds + _rare(partial(rate, state), move, pushes)


def _leftovers(state: State, move: Move) -> list[_Deed]:
    after = state.play(move)
    if after.is_over:
        return [(1, "ends the game")]
    most = max(len(after.preview(reply).collected) for reply in after.legal_moves())
    words = f"leaves at most {most} balls to a single push" if most else "leaves no single push"
    return [(-most, words)]


def _outlook(rated: MoveValue, players: int) -> str:
    if rated.exact and (players == 2 or rated.value == 1):
        return _PROVEN[rated.value]
    chance = min(max((1 + rated.value * (players - 1)) / players, 0.01), 0.99)
    words, lead = f"Your chances are then about {chance:.0%}", round(rated.margin)
    # A close game can still be nearly decided, and its margin would then only mislead.
    if lead * (chance - 0.5) > 0:
        return f"{words}: expect to end {abs(lead)} {'ahead' if lead > 0 else 'behind'}."
    return f"{words}: expect to end level." if not lead and 0.4 < chance < 0.6 else f"{words}."
