from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, Generic, Literal, Self, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from tonga_balls._core.arguments import Limits
from tonga_balls._core.generics import MoveT, StateT
from tonga_balls._core.values import Ending, MoveLike, Outcome, Preview
from tonga_balls._learning.evaluator import Settings
from tonga_balls._live.review import ReviewedMove
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.parts import Rows

_Scoring: TypeAlias = Literal["sum", "squares", "product"]
_Ties: TypeAlias = Literal["next_island", "draw", "second_player"]
_HeadStart: TypeAlias = Iterable[SupportsIndex] | None
_Trays: TypeAlias = Iterable[Iterable[SupportsIndex]]

_Rated: TypeAlias = tuple[int, float, bool, float, list[int], int]

VERSION: Final[str]
MAX_REQUEST_BYTES: Final[int]

@disjoint_base
class Game:
    """A set of rules. Games are immutable and hashable, and equal if their options are equal."""

    @property
    def players(self) -> int:
        """The number of seats."""
    @property
    def size(self) -> int:
        """The number of cells along each side of the board."""
    @property
    def num_actions(self) -> int:
        """The number of actions, legal or not."""
    @property
    def observation_shape(self) -> tuple[int, int, int]:
        """The shape of `state.observation()`: `(planes, size, size)`."""
    @property
    def head_start(self) -> tuple[int, ...] | None:
        """The points that each seat starts with, or `None` if no seat has any."""
    @property
    def options(self) -> dict[str, Any]:
        """The keywords that rebuild the game. `head_start` is included only if it is set."""
    @property
    def cells(self) -> tuple[str, ...]:
        """The cells' names, row by row from the top left."""
    @property
    def palette(self) -> tuple[str, ...]:
        """The colours' letters: in seat order in Tonga, and in tray order in Balls."""
    def start(self, seed: int | None = None) -> State:
        """The first state. A seed gives the same deal in every release. Tonga ignores the seed."""
    def position(
        self, board: str, *, to_move: int | None = None, trays: _Trays | None = None
    ) -> State:
        """A state from board text. In Balls, `trays` gives each seat's count of each colour.

        Raises:
            InvalidPositionError: The position cannot occur. In Tonga, the numbers of white and
                black stones differ, or contradict `to_move`. In Balls, two balls of one colour
                touch, or the board and the trays hold more of a colour than the game has.
        """
    def unpack(self, array: ArrayLike | bytes) -> Positions:
        """The states in the rows that `positions.pack()` returned. An invalid row is refused."""
    def turned_actions(self, k: int) -> NDArray[np.int64]:
        """For each action, the equivalent action in `positions.turned(k)`."""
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
        head_start: _HeadStart = None,
    ) -> Self: ...
    @staticmethod
    def taiji(size: int = 9, *, head_start: _HeadStart = None) -> Tonga:
        """The rules of Taiji, on a board of size 7, 9 or 11."""
    @property
    def diagonal(self) -> bool:
        """Whether a move's two stones may touch by a corner only."""
    @property
    def islands(self) -> int:
        """How many of a player's largest islands score."""
    @property
    def scoring(self) -> _Scoring:
        """How the sizes of those islands make the score."""
    @property
    def ties(self) -> _Ties:
        """How a game with equal scores is decided."""
    def start(self, seed: int | None = None) -> TongaState: ...
    def position(
        self, board: str, *, to_move: int | None = None, trays: _Trays | None = None
    ) -> TongaState: ...

@final
class Balls(Game):
    """Players push lines of coloured balls together and collect those that touch.

    `colors=None` means 6 colours, or 8 on a board of size 9.
    """

    def __new__(
        cls,
        players: int = 2,
        *,
        size: int = 7,
        colors: int | None = None,
        claims: bool = False,
        head_start: _HeadStart = None,
    ) -> Self: ...
    @property
    def colors(self) -> int:
        """The number of colours."""
    @property
    def claims(self) -> bool:
        """Whether a player who could collect may pass, so that the others may claim."""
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
        """The board as text: its rows from the top, joined by `/`."""
    @property
    def to_move(self) -> int:
        """The seat to act. After the end, the seat that would be next."""
    @property
    def is_over(self) -> bool: ...
    @property
    def scores(self) -> tuple[int, ...]:
        """The current scores by seat, including any head start."""
    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, or `None` until the game is over."""
    def legal_moves(self) -> Sequence[Move]:
        """The legal moves in action order, as a lazy sequence.

        The `in` operator accepts a move in any form that `play` accepts.
        """
    def legal_actions(self) -> list[int]:
        """The legal actions in ascending order. The list is empty once the game is over."""
    def play(self, move: MoveLike) -> Self:
        """The next state. Takes a `Move`, its text or an action, and always checks it."""
    def children(self) -> Positions:
        """The positions after each of `legal_actions()`, in that order."""
    def playouts(self, games: int = 1, *, seed: int | None = None) -> tuple[float, ...]:
        """Each seat's mean return over `games` uniformly random games from here."""
    def canonical(self) -> Self:
        """The canonical one of the state's eight rotations and reflections. All eight share it."""
    def action(self, move: MoveLike) -> int:
        """The action that stands for a move here, legal or not."""
    def move(self, action: MoveLike) -> Move:
        """The move that an action stands for here, legal or not."""
    def preview(self, move: MoveLike) -> Preview:
        """What a legal move does to the board, for a front end to animate."""
    def observation(self, seat: int | None = None) -> NDArray[np.int8]:
        """A new array of the state as `seat` sees it. The default seat is the mover."""
    def action_mask(self) -> NDArray[np.bool_]:
        """A new array that says for each action whether it is legal."""
    def __getitem__(self, cell: str, /) -> str | None:
        """The letter of the colour on a cell such as `"e5"`, or `None` if the cell is empty."""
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
    def island_sizes(self, seat: int) -> tuple[int, ...]:
        """The sizes of the seat's islands, largest first."""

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
    def phase(self) -> Literal["turn", "claim", "forced", "second_push"]:
        """The stage of the turn. It is `"forced"` once every seat has passed."""

@disjoint_base
class Move:
    """A move, independent of any state. `str(move)` is its notation."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class TongaMove(Move):
    """The cells of the white stone and of the black stone, such as `TongaMove("e5", "e6")`."""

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
    def line(self) -> str | None:
        """The rank's number or the file's letter, or `None` for the pass."""
    @property
    def way(self) -> str | None:
        """The direction (`"L"`, `"R"`, `"U"` or `"D"`), or `None` for the pass."""

@final
class LegalMoves(Sequence[Move]):
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> Move: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Move]: ...
    def __iter__(self) -> Iterator[Move]: ...
    def index(self, value: Any, start: int | None = None, stop: int | None = None, /) -> int: ...

@final
class PositionsIterator:
    def __iter__(self) -> Self: ...
    def __next__(self) -> State: ...

@final
class Positions(Sequence[State]):
    """An immutable sequence of states under one set of rules."""

    def __new__(cls, states: Iterable[State]) -> Self: ...
    @property
    def game(self) -> Game: ...
    @property
    def to_move(self) -> NDArray[np.int32]: ...
    @property
    def is_over(self) -> NDArray[np.bool_]: ...
    @property
    def scores(self) -> NDArray[np.int32]:
        """The current scores, with a row for each position and a column for each seat."""
    @property
    def boards(self) -> NDArray[np.int8]:
        """For each cell, the index of its colour in `game.palette`, or -1 if it is empty."""
    @property
    def trays(self) -> NDArray[np.int32]:
        """In Balls, the numbers of collected balls, indexed by position, seat and colour."""
    def island_sizes(self, count: int) -> NDArray[np.int32]:
        """In Tonga, the sizes of each seat's `count` largest islands, padded with zeros."""
    def island_labels(self) -> NDArray[np.int8]:
        """In Tonga, the index of each stone's island in `state.islands(seat)`, and -1 if empty."""
    def gains(self) -> NDArray[np.int32]:
        """In Tonga, what a stone of each colour on each empty cell would add to its score.

        The shape is `(n, 2, size, size)`, with 0 on occupied cells. With `scoring="product"`, a
        gain can be negative.
        """
    def play(self, actions: ArrayLike) -> Positions:
        """Each position after its action. An action of -1 leaves its position as it is."""
    def canonical(self) -> Positions:
        """Each position in its canonical orientation, as `state.canonical()` returns it."""
    def turned(self, k: int) -> Positions:
        """Each position after `k` quarter turns anticlockwise.

        If `k` is from 4 to 7, the board is first mirrored left to right. So a board becomes
        `np.rot90(board, k)` or `np.rot90(np.fliplr(board), k)`.
        """
    def pack(self) -> NDArray[np.uint8]:
        """A row of a few bytes for each state, which `game.unpack` reads in every later release."""
    def __add__(self, other: Positions, /) -> Positions: ...
    def __radd__(self, other: Positions, /) -> Positions: ...
    def observations(self) -> NDArray[np.int8]:
        """Each position as its mover sees it."""
    def action_masks(self) -> NDArray[np.bool_]: ...
    def expand(self) -> tuple[Positions, NDArray[np.int64], NDArray[np.int64]]:
        """The positions after every legal action, their parents' indices, and those actions."""
    def playouts(self, games: int, *, seed: int | None = None) -> NDArray[np.float64]:
        """Each seat's mean return over `games` uniformly random games from each position."""
    def index(self, value: Any, start: int | None = None, stop: int | None = None, /) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __len__(self) -> int: ...
    @overload  # type: ignore[override]
    def __getitem__(  # type: ignore[overload-overlap]
        self, index: slice | list[int] | list[bool] | range | NDArray[Any], /
    ) -> Positions: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> State: ...
    def __iter__(self) -> Iterator[State]: ...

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
    @staticmethod
    def level(level: float) -> EngineBot: ...
    def is_brief(self) -> bool: ...
    def choose(self, state: object, seed: int) -> Any: ...
    def choose_all(self, positions: Positions, seeds: NDArray[np.uint64]) -> NDArray[np.int64]: ...

@final
class StopToken:
    def __new__(cls) -> Self: ...
    def stop(self) -> None: ...
    def cancel(self) -> None: ...
    @property
    def is_stopped(self) -> bool: ...
    @property
    def is_cancelled(self) -> bool: ...
    @property
    def best(self) -> int | None: ...

def integer(name: str, value: object, low: int, high: int) -> int: ...
def flag(name: str, value: object) -> bool: ...
def seed_or_fresh(seed: object) -> int: ...
def checked_state(name: str, value: object) -> Any: ...
def read_fen(text: str, usual: State) -> State: ...
def write_fen(state: State) -> str: ...
def next_random(last: int) -> int: ...
def pick(
    positions: Positions, rates: NDArray[Any], temperature: float, seeds: NDArray[np.uint64]
) -> NDArray[np.int64]: ...
def observe(
    positions: Positions, places: NDArray[np.int64], seats: NDArray[np.int64]
) -> NDArray[np.int8]: ...
def analyze(state: State, limits: Limits, seed: int) -> tuple[list[_Rated], list[list[float]]]: ...
def random_endings(
    state: TongaState, seed: int
) -> tuple[NDArray[np.uint64], NDArray[np.int32]]: ...
def label(
    positions: Positions, limits: Limits, seed: int, threads: int, report: _Report
) -> _Filled: ...
def level_simulations(game: Game, level: float) -> int: ...
def solve(
    state: State, limits: Limits, margin: bool, threads: int
) -> tuple[int, list[int], int | None] | None: ...
def solve_all(
    positions: Positions, limits: Limits, margin: bool, threads: int, report: _Report
) -> _Filled: ...
def network_inputs(positions: Positions) -> NDArray[np.int16]: ...
def usable_cores() -> int: ...

_Filled: TypeAlias = tuple[tuple[Any, ...], BaseException | None]
_Start: TypeAlias = Game | State | Positions
_Report: TypeAlias = Callable[[int], object] | None
_Counts: TypeAlias = tuple[tuple[int, ...], dict[str, int], int, tuple[dict[int, int], ...]]

def first_state(start: _Start, seed: int, index: int) -> State: ...
def random_game(start: _Start, seed: int, index: int) -> list[int]: ...
def random_actions(
    start: _Start, seed: int, games: NDArray[np.int64], width: int
) -> NDArray[np.int16]: ...
def positions_of_games(
    start: _Start,
    seed: int,
    games: NDArray[np.int64],
    actions: NDArray[np.int16],
    ply: int | None,
    count: int,
) -> Positions: ...
def max_length(game: Game) -> int: ...
def simulate_at_random(
    start: _Start, seed: int, first: int, end: int, threads: int, rows: Rows | None, report: _Report
) -> tuple[_Counts | None, BaseException | None]: ...

@final
class Simulation:
    def __new__(
        cls,
        job: Job,
        players: list[EngineBot | int],
        first: int,
        end: int,
        threads: int,
        rows: Rows | None,
        report: _Report,
    ) -> Self: ...
    def advance(self) -> tuple[int, int, State | Positions] | None: ...
    def asked(self) -> list[int]: ...
    def draw_seeds(self) -> NDArray[np.uint64]: ...
    def answer(self, move: MoveLike) -> None: ...
    def answer_all(self, actions: NDArray[np.int64]) -> None: ...
    def forfeit(self) -> None: ...
    def finish(self) -> _Counts | None: ...

def book_order(length: int, seed: int) -> NDArray[np.int64]: ...
def share_ended(start: _Start, actions: int) -> float: ...
def wilson(rate: float, trials: int) -> list[float]: ...
def half_points(
    winners: NDArray[np.bool_], seatings: Sequence[Sequence[int]], first: int
) -> NDArray[np.uint8]: ...

@final
class Tally:
    def __new__(cls, seatings: int, sprt: tuple[float, float] | None) -> Self: ...
    def add(self, half_points: NDArray[np.uint8], fingerprints: NDArray[np.uint64]) -> None: ...
    def score(self) -> list[float]: ...
    def elo(self) -> list[float]: ...
    @property
    def results(self) -> list[int]: ...
    @property
    def distinct_rotations(self) -> int: ...
    @property
    def llr(self) -> float | None: ...
    @property
    def verdict(self) -> bool | None: ...

_StepArrays: TypeAlias = tuple[NDArray[Any], ...]
_Streams: TypeAlias = tuple[int, int, int]

@final
class EngineBatch:
    def __new__(
        cls,
        game: Game,
        games: int,
        threads: int,
        autoreset: bool,
        streams: _Streams,
        positions: Positions | None,
    ) -> Self: ...
    def snapshot(self) -> tuple[Positions, _Streams]: ...
    def get(self, index: SupportsIndex) -> State: ...
    def set(self, index: SupportsIndex, state: State) -> None: ...
    def play_episodes(
        self,
        actions: NDArray[np.int64],
        is_fresh: NDArray[np.bool_],
        arrays: tuple[NDArray[np.int64], NDArray[np.uint64], NDArray[np.float64]],
        setup: tuple[int | None, EngineBot | None, bool],
    ) -> None: ...
    def reset(self, seed: int | None, out: _StepArrays | None) -> None: ...
    def step(self, actions: NDArray[np.int64], given: NDArray[Any], out: _StepArrays) -> None: ...
    def random_actions(self, out: NDArray[np.int64]) -> None: ...
    def sample(
        self,
        logits: NDArray[Any],
        temperature: float,
        actions: NDArray[np.int64],
        log_probabilities: NDArray[np.float32],
    ) -> None: ...

@final
class EngineSelfPlay:
    def __new__(cls, start: Game | Positions, settings: Settings, seeds: list[int]) -> Self: ...
    @staticmethod
    def bytes_per_simulation(game: Game) -> int: ...
    def next_leaves(self, observations: NDArray[np.int8], masks: NDArray[np.int8]) -> bool: ...
    def learn(self, priors: NDArray[Any], values: NDArray[Any]) -> None: ...
    def finished_games(self) -> int: ...
    def first_actions(self) -> list[int]: ...
    def games(self) -> list[tuple[State, list[int]]]: ...
    def write_samples(
        self,
        observations: NDArray[Any],
        masks: NDArray[Any],
        policies: NDArray[Any],
        values: NDArray[Any],
        ownership: NDArray[Any],
    ) -> None: ...

@final
class GameRecord(Generic[StateT, MoveT]):
    def __new__(
        cls,
        start: object,
        moves: object,
        names: object = None,
        tags: dict[str, str] | None = None,
    ) -> Self: ...
    @staticmethod
    def from_text(text: str) -> GameRecord: ...
    def to_text(self) -> str: ...
    def to_html(self) -> str: ...
    def start(self) -> StateT: ...
    def last(self) -> StateT: ...
    def states(self) -> list[StateT]: ...
    def moves(self) -> tuple[MoveT, ...]: ...
    def names(self) -> tuple[str, ...] | None: ...
    def seat_names(self, lang: str = ...) -> list[str]: ...
    def typed_move(self, text: str, lang: str) -> Move: ...
    def tags(self) -> dict[str, str]: ...
    def ending(self) -> Ending | None: ...
    def outcome(self) -> Outcome | None: ...
    def play(self, move: MoveLike) -> Self: ...
    def end(self, reason: str, seat: int | Iterable[int] | None) -> Self: ...
    def undo(self, moves: int) -> Self: ...

@final
class RecordReader:
    def __new__(cls, place: str, is_pipe: bool) -> Self: ...
    def feed(self, piece: bytes | None) -> list[GameRecord | ValueError]: ...

@final
class RecordWriter:
    def __new__(cls, format: str) -> Self: ...
    def write(self, record: GameRecord, index: int) -> str: ...
    def finish(self) -> str: ...

def read_head_start(text: str) -> tuple[int, ...] | None: ...

_Point: TypeAlias = tuple[float, float]

@final
class Scene:
    def __new__(
        cls,
        record: GameRecord,
        last_move: object = None,
        winners: Sequence[int] | None = None,
        pieces: bool = True,
        lang: str = ...,
    ) -> Self: ...
    def svg(self) -> str: ...
    def flat_svg(self) -> str: ...
    def png(self, scale: float) -> bytes: ...

@final
class Geometry:
    def __new__(cls, game: Game) -> Self: ...
    def measures(self) -> tuple[tuple[int, int], _Point, int]: ...
    def center(self, cell: str) -> _Point: ...
    def arrow(self, move: MoveLike) -> _Point | None: ...
    def cell_at(self, point: _Point) -> str | None: ...
    def move_at(self, point: _Point) -> BallsMove | None: ...
    def swipe(self, start: _Point, end: _Point) -> BallsMove | None: ...

def board_in_terminal(
    record: GameRecord, is_colored: bool, has_unicode: bool
) -> tuple[str, list[str]]: ...
def piece(game: Game, color: str, scale: float) -> bytes: ...
def view(record: GameRecord, seats: Iterable[str] | None, lang: str) -> dict[str, Any]: ...
def language_code(lang: str) -> str: ...
def message(lang: str, kind: str, values: dict[str, object]) -> str: ...
def last_move(record: GameRecord, lang: str) -> str | None: ...
def clue(move: Move, lang: str) -> str: ...
def summary(record: GameRecord) -> str: ...
def seats_of(record: GameRecord) -> list[str]: ...
def hint(
    state: State, limits: Limits, seed: int, lang: str
) -> list[tuple[_Rated, str, list[dict[str, Any]]]]: ...
def review(
    record: GameRecord, limits: Limits, seed: int, threads: int, report: _Report
) -> list[dict[str, Any]]: ...

@final
class ReviewReport:
    def __new__(cls, record: GameRecord, moves: Sequence[ReviewedMove], lang: str) -> Self: ...
    def comments(self) -> list[str]: ...
    def key_moments(self, count: int, seat: int | None) -> list[int]: ...
    def moments(
        self, seats: Sequence[str], is_colored: bool, has_unicode: bool
    ) -> list[tuple[str, str]]: ...
    def legend(self) -> str: ...
    def footnote(self, has_moments: bool, how: str) -> str: ...
    def tables(self) -> list[list[list[str]]]: ...
    def course(self, has_unicode: bool) -> tuple[str, list[tuple[str, str]]]: ...

def puzzle(game: Game, seed: int, difficulty: int) -> GameRecord[Any, Any]: ...

@final
class Request:
    def __new__(cls, route: str, request: bytes, max_seconds: float | None = None) -> Self: ...
    @property
    def is_quick(self) -> bool: ...
    def answer(self) -> str: ...

def route_names() -> list[str]: ...
def daily_seed() -> int: ...
def read_bot_name(name: str) -> tuple[str, float, int | None, float | None]: ...
