"""Many games stepped in one call."""

from collections.abc import Iterator
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tonga_balls._core.arguments import (
    checked_actions,
    checked_floats,
    checked_game,
    real,
    thread_count,
)
from tonga_balls._core.limits import MAX_BATCH, MAX_TEMPERATURE
from tonga_balls._core.public import public
from tonga_balls._native import EngineBatch, Game, Positions, State, flag, integer, seed_or_fresh


@public
class Step(NamedTuple):
    """What a batch shows after a reset or a step: new arrays, with a row for each game."""

    observations: NDArray[np.int8]
    """Each position as the seat to move sees it."""
    action_masks: NDArray[np.bool_]
    to_move: NDArray[np.int32]
    done: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    """A column for each seat: the returns on a game's last step, and otherwise 0."""


@public
class Batch:
    """Games that are stepped together. `batch[i]` is a state, and can be assigned.

    Args:
        game: The rules.
        games: How many run side by side.
        seed: Decides the deals, and the draws of `random_actions` and `sample`.
        threads: By default, the cores that the process may use. Each takes 4,096 games at a time.
        autoreset: Whether a step that ends a game shows the next game's first position. Without
            it, a finished game stays as it is and ignores its action. With it, a finished state
            that you assign is replaced in the next step, with no reward.
    """

    def __init__(
        self,
        game: Game,
        games: int,
        *,
        seed: int | None = None,
        threads: int | None = None,
        autoreset: bool = True,
    ) -> None:
        self._set_up(
            checked_game(game), games, None, threads, autoreset, (seed_or_fresh(seed), 0, 0)
        )
        self._engine.reset(None, None)

    def _set_up(
        self,
        game: Game,
        games: int,
        positions: Positions | None,
        threads: int | None,
        autoreset: bool,
        streams: tuple[int, int, int],
    ) -> None:
        self._game = game
        self._games = integer("games", games, 1, MAX_BATCH)
        self._autoreset = flag("autoreset", autoreset)
        count = thread_count(threads)
        self._threads = None if threads is None else count
        self._engine = EngineBatch(game, self._games, count, self._autoreset, streams, positions)

    @property
    def game(self) -> Game:
        """The rules of every game."""
        return self._game

    @property
    def seed(self) -> int:
        """The seed in use, also when none was given."""
        return self._engine.snapshot()[1][0]

    def reset(self, seed: int | None = None) -> Step:
        """Start all games again, with the first deals of `seed`, or by default with new deals."""
        seed = None if seed is None else seed_or_fresh(seed)
        step = self._blank_step()
        self._engine.reset(seed, _for_engine(step))
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Play an action in each game, where -1 leaves a game as it is.

        One illegal action raises `IllegalMoveError` with its index, and no game moves.
        """
        given, numbers = checked_actions(actions, self._games)
        step = self._blank_step()
        self._engine.step(numbers, given, _for_engine(step))
        return step

    def random_actions(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each game, or -1 for a finished one."""
        actions = np.empty(self._games, np.int64)
        self._engine.random_actions(actions)
        return actions

    def sample(
        self, logits: ArrayLike, *, temperature: float = 1.0
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Draw a legal action for each game, and return the actions and their log probabilities.

        The chances are `softmax(logits / temperature)` over the game's legal actions. At
        temperature 0 it takes the highest, with ties at random. A finished game gets -1 and 0.
        An action at -inf is drawn only if all legal ones are at -inf, and actions at +inf share
        all the probability. Probabilities are exact to about a millionth.
        """
        shape = self._games, self._game.num_actions
        layout = "a row for each game and a column for each action"
        numbers = checked_floats("logits", logits, shape, layout)
        drawn = np.empty(self._games, np.int64), np.empty(self._games, np.float32)
        self._engine.sample(numbers, real("temperature", temperature, MAX_TEMPERATURE), *drawn)
        return drawn

    def positions(self) -> Positions:
        """The games' current states. Later steps do not change them."""
        return self._engine.snapshot()[0]

    def _blank_step(self) -> Step:
        game, games = self._game, self._games
        return Step(
            np.empty((games, *game.observation_shape), np.int8),
            np.empty((games, game.num_actions), np.bool_),
            np.empty(games, np.int32),
            np.zeros(games, np.bool_),
            np.zeros((games, game.players), np.float32),
        )

    def __len__(self) -> int:
        return self._games

    def __getitem__(self, index: SupportsIndex) -> State:
        return self._engine.get(index)

    def __setitem__(self, index: SupportsIndex, state: State) -> None:
        self._engine.set(index, state)

    def __iter__(self) -> Iterator[State]:
        return map(self._engine.get, range(self._games))

    def __getstate__(self) -> dict[str, Any]:
        positions, streams = self._engine.snapshot()
        return {
            "states": positions,
            "threads": self._threads,
            "autoreset": self._autoreset,
            "streams": streams,
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        states = Positions(stored["states"])  # A list before version 0.4.
        options = (stored[key] for key in ("threads", "autoreset", "streams"))
        self._set_up(states.game, len(states), states, *options)

    def __repr__(self) -> str:
        return f"<Batch of {self._games:,} games of {self._game!r}>"


def _for_engine(step: Step) -> tuple[NDArray[Any], ...]:
    """The masks go as bytes: their memory is uninitialized, and in Rust a bool must be 0 or 1."""
    return step.observations, step.action_masks.view(np.int8), *step[2:]
