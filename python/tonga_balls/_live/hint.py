"""The best moves, each with a reason in words."""

from dataclasses import dataclass, field
from typing import Any

from tonga_balls._core.arguments import checked_limits, unfinished
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.limits import DEFAULT_MEMORY_MB
from tonga_balls._core.public import public
from tonga_balls._native import State, seed_or_fresh
from tonga_balls._native import hint as hint_in_rust
from tonga_balls._search.analysis import MoveValue, move_value


@public
@dataclass(frozen=True)
class Hint(MoveValue[MoveT]):
    """A `MoveValue` with its reason."""

    reason: str = field(default="", compare=False)
    """Why the move is good, in a few sentences addressed to the mover."""
    facts: tuple[dict[str, Any], ...] = field(default=(), compare=False)
    """What the reason says, as data. Each has a `kind`, which docs/coach.md lists."""


@public
def hint(
    state: StateOf[State, MoveT],
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    lang: str = "en",
) -> list[Hint[MoveT]]:
    """The three best moves of an unfinished game, the best first.

    The budget and the seed are as for `analyze`. `lang` is the language of the reasons.
    """
    position, limits = unfinished(state), checked_limits(simulations, seconds, DEFAULT_MEMORY_MB)
    return [
        Hint(**vars(move_value(position, *rated)), reason=reason, facts=tuple(facts))
        for rated, reason, facts in hint_in_rust(position, limits, seed_or_fresh(seed), lang)
    ]
