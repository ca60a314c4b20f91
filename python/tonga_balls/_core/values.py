"""Small values that the API hands out or takes."""

import random
from dataclasses import dataclass
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, runtime_checkable

from tonga_balls._core.public import public
from tonga_balls._native import Move

MoveLike: TypeAlias = Move | str | SupportsIndex
Reason: TypeAlias = Literal["resignation", "time", "forfeit", "agreement"]
Ending: TypeAlias = tuple[Reason, int | tuple[int, ...] | None]
DecidedBy: TypeAlias = Literal["score", "tie_break", "draw"] | Reason


@public
@dataclass(frozen=True)
class Outcome:
    """Who won a finished game, and why."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    """The winning seat, or the seats that share a draw."""
    decided_by: DecidedBy
    """How the rules decided, or the reason of a record's early end."""
    tie_break_depth: int
    """The number of tie-break comparisons that found the winner, or 0 if none did."""
    returns: tuple[float, ...]
    """Each seat's payoff. A sole winner gets 1, and the returns always sum to 0."""


@public
@dataclass(frozen=True)
class Preview:
    """What a move does to the board, by cell name."""

    placed: dict[str, str]
    """The colour that is placed on each cell."""
    slides: dict[str, str]
    """For each ball that slides, its old cell and its new cell."""
    collected: dict[str, str]
    """The colour of each collected ball, by its cell after sliding."""


@public
@dataclass(frozen=True)
class Interval:
    """An estimate with its 95% interval."""

    value: float
    low: float
    high: float


@public
@runtime_checkable
class Bot(Protocol):
    """Any callable `bot(state, rng)` that returns a move, its text or an action."""

    # `Any`, so that a bot that is annotated for one game's states is a `Bot` too.
    def __call__(self, state: Any, rng: random.Random, /) -> MoveLike: ...
