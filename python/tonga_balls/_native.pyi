from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, Literal, Self, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from tonga_balls._evaluator import Settings
from tonga_balls._search_limits import Limits
from tonga_balls._tally import Rows
from tonga_balls._values import MoveLike, Outcome, Preview

__all__ = [
    "VERSION",
    "Balls",
    "BallsMove",
    "BallsState",
    "EngineBatch",
    "EngineBot",
    "EngineSelfPlay",
    "Game",
    "LegalMoves",
    "Move",
    "ProgressBar",
    "State",
    "Tonga",
    "TongaMove",
    "TongaState",
    "analyze",
    "dumps",
    "first_state",
    "kernel",
    "loads",
    "max_length",
    "play_all",
    "random_endings",
    "random_game",
    "rasterize",
    "simulate",
    "solve",
    "usable_cores",
]

_Scoring: TypeAlias = Literal["sum", "squares", "product"]
_Ties: TypeAlias = Literal["next_island", "draw", "second_player"]
_Trays: TypeAlias = Iterable[Iterable[SupportsIndex]]

VERSION: Final[str]

@disjoint_base
class Game:
    """A set of rules: immutable, hashable, and equal when its options are."""

    @property
    def players(self) -> int: ...
    @property
    def size(self) -> int: ...
    @property
    def num_actions(self) -> int: ...
    @property
    def observation_shape(self) -> tuple[int, int, int]: ...
    @property
    def options(self) -> dict[str, Any]:
        """The keywords that rebuild the game."""
    @property
    def cells(self) -> tuple[str, ...]:
        """The cells' names, row by row from the top left."""
    @property
    def palette(self) -> tuple[str, ...]:
        """The colours' letters, in seat or tray order."""
    def start(self, seed: int | None = None) -> State:
        """The first state. The seed picks the deal, the same one in every release."""
    def position(
        self, board: str, *, to_move: int | None = None, trays: _Trays | None = None
    ) -> State:
        """A state from board text. A position that cannot occur is refused."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Tonga(Game):
    """Each move places a white and a black stone, and the largest islands win."""

    def __new__(
        cls,
        size: int = 9,
        *,
        diagonal: bool = True,
        islands: int = 3,
        scoring: _Scoring = "sum",
        ties: _Ties = "next_island",
    ) -> Self: ...
    @staticmethod
    def taiji(size: int = 9) -> Tonga:
        """The rules of Taiji, on a board of size 7, 9 or 11."""
    @property
    def diagonal(self) -> bool: ...
    @property
    def islands(self) -> int: ...
    @property
    def scoring(self) -> _Scoring: ...
    @property
    def ties(self) -> _Ties: ...
    def start(self, seed: int | None = None) -> TongaState: ...
    def position(
        self, board: str, *, to_move: int | None = None, trays: _Trays | None = None
    ) -> TongaState: ...

@final
class Balls(Game):
    """Players push lines of coloured balls together and collect those that touch."""

    def __new__(
        cls, players: int = 2, *, size: int = 7, colors: int | None = None, claims: bool = False
    ) -> Self: ...
    @property
    def colors(self) -> int: ...
    @property
    def claims(self) -> bool: ...
    def start(self, seed: int | None = None) -> BallsState: ...
    def position(
        self, board: str, *, to_move: int | None = None, trays: _Trays | None = None
    ) -> BallsState: ...

@disjoint_base
class State:
    """An immutable position, with its rules and without its history."""

    @property
    def game(self) -> Game: ...
    @property
    def board(self) -> str:
        """The rows from the top, joined by `/`."""
    @property
    def to_move(self) -> int:
        """The seat to act. After the end, the seat that would be next."""
    @property
    def is_over(self) -> bool: ...
    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, as of now."""
    @property
    def outcome(self) -> Outcome | None:
        """`None` until the end."""
    def legal_moves(self) -> Sequence[Move]:
        """A lazy sequence in action order. `in` takes whatever `play` takes."""
    def legal_actions(self) -> list[int]: ...
    def play(self, move: MoveLike) -> Self:
        """The next state. Takes a `Move`, its text or an action, and always checks it."""
    def action(self, move: MoveLike) -> int:
        """The action that stands for a move here, legal or not."""
    def move(self, action: MoveLike) -> Move:
        """The move that an action stands for here, legal or not."""
    def preview(self, move: MoveLike) -> Preview:
        """What a legal move does to the board, for a front end to animate."""
    def observation(self, seat: int | None = None) -> NDArray[np.int8]:
        """A new array of the state as `seat` sees it; by default, the mover."""
    def action_mask(self) -> NDArray[np.bool_]: ...
    def __getitem__(self, cell: str, /) -> str | None:
        """The letter of the colour on a cell such as `"e5"`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def _repr_svg_(self) -> str: ...

@final
class TongaState(State):
    @property
    def game(self) -> Tonga: ...
    def legal_moves(self) -> Sequence[TongaMove]: ...
    def move(self, action: MoveLike) -> TongaMove: ...
    def islands(self, seat: int) -> tuple[frozenset[str], ...]:
        """The seat's islands, largest first, as sets of cell names."""
    def island_sizes(self, seat: int) -> tuple[int, ...]: ...

@final
class BallsState(State):
    @property
    def game(self) -> Balls: ...
    def legal_moves(self) -> Sequence[BallsMove]: ...
    def move(self, action: MoveLike) -> BallsMove: ...
    @property
    def trays(self) -> tuple[tuple[int, ...], ...]:
        """For each seat, its count of each colour."""
    @property
    def turn(self) -> int:
        """The seat whose turn it is, which differs from `to_move` in a claim."""
    @property
    def phase(self) -> Literal["turn", "claim", "forced", "second_push"]: ...

@disjoint_base
class Move:
    """A move that belongs to no state. `str(move)` is its notation."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class TongaMove(Move):
    def __new__(cls, white: str, black: str) -> Self: ...
    @property
    def white(self) -> str: ...
    @property
    def black(self) -> str: ...

@final
class BallsMove(Move):
    """A push, such as `BallsMove("4", "L")`, or the pass, `BallsMove(None, None)`."""

    def __new__(cls, line: str | None, way: str | None) -> Self: ...
    @property
    def line(self) -> str | None: ...
    @property
    def way(self) -> str | None: ...

@final
class LegalMoves(Sequence[Move]):
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> Move: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Move]: ...
    def __iter__(self) -> Iterator[Move]: ...

def play_all(start: State, moves: Iterable[MoveLike]) -> tuple[tuple[Move, ...], State]: ...
def dumps(state: State) -> str:
    """The whole state, rules included, as one short, versioned, URL-safe string."""

def loads(text: str) -> State:
    """The state that `dumps` wrote, in this release or in any earlier one."""

def kernel() -> Literal["portable", "avx2", "avx512"]:
    """The name of the kernel in use."""

# The rest is private to the package.

@final
class EngineBot:
    @staticmethod
    def random() -> EngineBot: ...
    @staticmethod
    def greedy() -> EngineBot: ...
    @staticmethod
    def mcts(limits: Limits) -> EngineBot: ...
    @staticmethod
    def expert(limits: Limits, threads: int) -> EngineBot: ...
    def choose(self, state: State, seed: int) -> Move: ...

@final
class ProgressBar:
    def __new__(cls, total: int) -> Self: ...
    def line(self, done: int) -> str: ...

def analyze(
    state: State, limits: Limits, seed: int
) -> tuple[list[tuple[int, float, bool]], list[list[float]]]: ...
def random_endings(
    state: TongaState, seed: int
) -> tuple[NDArray[np.uint64], NDArray[np.int32]]: ...
def first_state(start: Game | State, seed: int, index: int) -> State: ...
def random_game(start: Game | State, seed: int, index: int) -> list[int]: ...
def max_length(game: Game) -> int: ...
def simulate(
    start: Game | State,
    seed: int,
    games: tuple[int, int],
    players: tuple[list[EngineBot], int] | Callable[[int], Callable[[State], MoveLike]] | None,
    threads: int,
    arrays: Rows | None,
    report: Callable[[int], None] | None,
) -> tuple[list[int], dict[str, int], int, list[list[tuple[int, int]]]]: ...
def solve(state: State, limits: Limits) -> tuple[int, list[int]] | None: ...
def usable_cores() -> int: ...
def rasterize(svg: str, scale: float) -> bytes: ...

_StepArrays: TypeAlias = tuple[NDArray[Any], ...]

@final
class EngineBatch:
    def __new__(
        cls, filler: State, games: int, threads: int, autoreset: bool, streams: tuple[int, int, int]
    ) -> Self: ...
    def streams(self) -> tuple[int, int, int]: ...
    def get(self, index: int) -> State: ...
    def set(self, index: int, state: State) -> None: ...
    def reset(self, seed: int | None, out: _StepArrays | None) -> None: ...
    def step(self, actions: NDArray[np.int64], given: NDArray[Any], out: _StepArrays) -> None: ...
    def random_actions(self, out: NDArray[np.int64]) -> None: ...

@final
class EngineSelfPlay:
    def __new__(cls, start: Game | State, settings: Settings) -> Self: ...
    @staticmethod
    def bytes_per_simulation(game: Game) -> int: ...
    def next_leaves(self, observations: NDArray[np.int8], masks: NDArray[np.int8]) -> bool: ...
    def learn(self, priors: NDArray[Any], values: NDArray[np.float32]) -> bool: ...
    def finished_games(self) -> int: ...
    def actions_played(self) -> int: ...
    def game(self, index: int) -> tuple[State, list[int]]: ...
    def write_samples(
        self,
        index: int,
        observations: NDArray[Any],
        masks: NDArray[Any],
        policies: NDArray[Any],
        values: NDArray[Any],
    ) -> None: ...
