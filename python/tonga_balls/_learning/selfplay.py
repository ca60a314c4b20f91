"""Games of a network against itself, as samples to train it on."""

from dataclasses import dataclass
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import checked_book, real
from tonga_balls._core.games import game_of
from tonga_balls._core.limits import (
    MAX_LEAVES,
    MAX_PUCT_SETTING,
    MAX_PUCT_SIMULATIONS,
    MAX_SELFPLAY_GAMES,
    MAX_SELFPLAY_MB,
)
from tonga_balls._core.public import public
from tonga_balls._core.stopping import keeping_partial
from tonga_balls._learning.evaluator import (
    DEFAULT_EXPLORATION,
    Evaluator,
    Settings,
    checked_evaluator,
    search,
)
from tonga_balls._native import EngineSelfPlay, Game, Positions, State, flag, integer, seed_or_fresh
from tonga_balls._records.record import Record
from tonga_balls._simulation.progress import progress_bar


@public
@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """What `selfplay` returns: a row for each action played, in the order of the records."""

    observations: NDArray[np.int8]
    action_masks: NDArray[np.bool_]
    policies: NDArray[np.float32]
    """Each action's share of the search's visits."""
    values: NDArray[np.float32]
    """The game's final returns, from the mover's seat on."""
    records: tuple[Record, ...]
    seed: int
    """The seed that was used, also when none was given."""

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<{len(self):,} Samples of {len(self.records):,} games>"


@public
def selfplay(
    game: Game | State | Positions,
    evaluate: Evaluator,
    games: int,
    *,
    simulations: int = 100,
    batch_size: int = 256,
    exploration: float = DEFAULT_EXPLORATION,
    noise: float = 0.25,
    temperature: float = 1.0,
    augment: bool = False,
    seed: int | None = None,
    progress: bool = False,
) -> Samples:
    """Play `games` games with an AlphaZero-style search in every seat.

    Args:
        game: The rules, or a state or `Positions` as a book of starts, which are taken in turn.
        evaluate: Takes observations and action masks, and returns `(priors, values)`. Priors are
            weights of 0 or more. Values have a column for each seat, from the mover's on.
        games: How many to play.
        simulations: How many to run for each action.
        batch_size: How many games are searched at once. `evaluate` always gets this many rows.
        exploration: The weight of the priors against the values found.
        noise: The share of Dirichlet noise in the priors at the root, from 0 to 1.
        temperature: An action's chance goes with its visits to the power of `1 / temperature`.
            At 0, the most visited is played.
        augment: Whether to turn each sample, but no record, by a random symmetry.
        seed: Decides the deals, the noise, the choices and the symmetries.
        progress: Whether to draw a progress bar on standard error.

    An exception that ends the run early has the samples of the finished games as `partial`.
    """
    start, evaluate = checked_book(game), checked_evaluator(evaluate)
    game = game_of(start)
    settings = Settings(
        games=integer("games", games, 1, MAX_SELFPLAY_GAMES),
        simulations=integer("simulations", simulations, 1, MAX_PUCT_SIMULATIONS),
        batch_size=integer("batch_size", batch_size, 1, MAX_LEAVES),
        exploration=real("exploration", exploration, MAX_PUCT_SETTING),
        noise=real("noise", noise, 1),
        temperature=real("temperature", temperature, MAX_PUCT_SETTING),
        augment=flag("augment", augment),
        seed=seed_or_fresh(seed),
    )
    nodes = min(settings.games, settings.batch_size) * (settings.simulations + 1)
    if (megabytes := nodes * EngineSelfPlay.bytes_per_simulation(game) >> 20) > MAX_SELFPLAY_MB:
        raise ValueError(
            f"the search trees would take {megabytes:,} MB, and the limit is {MAX_SELFPLAY_MB:,}: "
            "lower simulations or batch_size"
        )
    engine, progress = EngineSelfPlay(start, settings, []), flag("progress", progress)

    def play() -> None:
        with progress_bar(settings.games, progress) as report:
            for _ in search(engine, game, evaluate, settings.batch_size):
                if report:
                    report(engine.finished_games())

    return keeping_partial(play, lambda: _samples(engine, game, settings.seed))


def _samples(engine: EngineSelfPlay, game: Game, seed: int) -> Samples | None:
    if not (records := tuple(starmap(Record, engine.games()))):
        return None
    rows = sum(len(record.moves) for record in records)
    arrays = (
        np.zeros((rows, *game.observation_shape), np.int8),
        np.zeros((rows, game.num_actions), np.bool_),
        np.zeros((rows, game.num_actions), np.float32),
        np.zeros((rows, game.players), np.float32),
    )
    engine.write_samples(*arrays)
    return Samples(*arrays, records, seed)
