"""Type variables and protocols that give a result the state and move types of its game."""

from typing import Protocol

from typing_extensions import TypeVar

from tonga_balls._core.values import MoveLike
from tonga_balls._native import Move, State

StateT = TypeVar("StateT", bound=State, default=State, covariant=True)
MoveT = TypeVar("MoveT", bound=Move, default=Move, covariant=True)


class StateOf(Protocol[StateT, MoveT]):
    """A `State`, typed so that a checker infers both its class and its move class."""

    def canonical(self) -> StateT: ...

    def move(self, action: MoveLike) -> MoveT: ...


class GameOf(Protocol[StateT, MoveT]):
    """A `Game`, with the classes of its states and moves."""

    def start(self, seed: int | None = None) -> StateOf[StateT, MoveT]: ...
