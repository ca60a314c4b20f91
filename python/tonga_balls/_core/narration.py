"""A game in words. Every fact comes from the state."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tonga_balls._core.colors import BALL_COLORS
from tonga_balls._core.values import Ending
from tonga_balls._native import (
    BallsState,
    Game,
    Move,
    State,
    Tonga,
    TongaState,
    early_outcome,
    tie_break,
)

_ORDINALS = ["largest", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_TIE_BREAKS = {
    "none": ", and these rules have no tie-break",
    "every_island": " and on every further island",
    "second_player": ", so the second player wins, as these rules say",
}
_LEAVINGS = {"resignation": "resigned", "time": "ran out of time", "forfeit": "forfeited"}
_PHASES = {
    "turn": "Push a line so that balls of one colour touch.",
    "claim": "The turn was passed. Claim it with a push that collects, or pass too.",
    "forced": "Everyone passed, so this time a push must be made.",
    "second_push": "Make the second push, which must collect.",
}


def seat_names(game: Game, names: Sequence[str] | None = None) -> list[str]:
    """A name for every seat: the given one, or else what the seat is called."""
    called = [f"Player {seat + 1}" for seat in range(game.players)]
    if isinstance(game, Tonga):
        called = ["White", "Black"]
    return [name or default for name, default in zip(names or called, called, strict=True)]


def task(state: State) -> str:
    """What the mover is asked to do."""
    if not isinstance(state, BallsState):
        return "Place a white stone, then a black one next to it."
    if state.phase == "turn" and not any(state.preview(m).collected for m in state.legal_moves()):
        return "No single push collects, so make two in a row."
    return _PHASES[state.phase]


def haul(state: State, move: Move) -> str:
    """What a move collects, like `3 blue and 2 green`; empty if nothing."""
    return balls(state.preview(move).collected.values())


def balls(colors: Iterable[str] | Mapping[str, int]) -> str:
    counts = (+Counter(colors)).most_common()
    return listed([f"{count} {BALL_COLORS[color].name}" for color, count in counts])


def holdings(state: State, seat: int) -> str:
    """What a seat's score comes from."""
    words = (
        counted(sum(state.trays[seat]), "ball") if isinstance(state, BallsState) else "no island"
    )
    if isinstance(state, TongaState) and (sizes := state.island_sizes(seat)[: state.game.islands]):
        words = f"{'an island' if len(sizes) == 1 else 'islands'} of {listed(sizes)}"
    head_start = state.game.head_start
    return f"{words}, plus {head_start[seat]}" if head_start and head_start[seat] else words


def ending(
    state: State, names: Sequence[str], early: Ending | None = None
) -> tuple[str, str] | None:
    """Who won, and why. None until the game is over."""
    if early:
        return _early_ending(state, names, early)
    outcome = state.outcome
    if outcome is None:
        return None
    winners = listed([names[seat] for seat in outcome.winners])
    points = counted(max(outcome.scores), "point")
    if outcome.decided_by == "draw":
        headline = "A draw" if len(outcome.winners) == len(names) else f"{winners} share the win"
        return headline, f"Level on {points}{_tie_break(state, outcome.winners[0])}."
    winner = outcome.winners[0]
    if outcome.decided_by == "tie_break":
        return f"{winners} wins on the tie-break", f"Level on {points}{_tie_break(state, winner)}."
    others = sorted((s for seat, s in enumerate(outcome.scores) if seat != winner), reverse=True)
    reason = f"{points} to {listed(others)}"
    if isinstance(state, TongaState):
        reason += f", with {holdings(state, winner)} against {holdings(state, 1 - winner)}"
    elif isinstance(state, BallsState):
        reason += ", at a point for every three balls of one colour"
        if head_start := state.game.head_start:
            reason += f", with head starts of {listed(head_start)}"
    return f"{winners} wins", f"{reason}."


def _early_ending(state: State, names: Sequence[str], early: Ending) -> tuple[str, str]:
    reason, seat = early
    if seat is None:
        return "A draw", "The players agreed to it."
    winners = [names[winner] for winner in early_outcome(state, reason, seat).winners]
    headline = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
    others = ", and the others rank as they stand" if len(names) > 2 else ""
    return headline, f"{names[seat]} {_LEAVINGS[reason]}{others}."


def listed(items: Sequence[object]) -> str:
    words = [str(item) for item in items]
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _tie_break(state: State, winner: int) -> str:
    kind, place, numbers = tie_break(state)
    if kind == "balls":
        most, *rest = sorted(numbers, reverse=True)
        decides = f", so the number of balls decides: {most} to {listed(rest)}"
        return f" and on {most} balls" if most in rest else decides
    if kind == "island":
        which = (
            f"the {_ORDINALS[place]} island" if place < len(_ORDINALS) else f"island {place + 1}"
        )
        return f", so {which} decides: {numbers[winner]} to {numbers[1 - winner]}"
    return _TIE_BREAKS[kind]
