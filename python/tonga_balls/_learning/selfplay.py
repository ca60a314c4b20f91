"""Games of a network against itself, as samples to train it on."""

from dataclasses import dataclass
from itertools import starmap
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.arguments import checked_book, real
from tonga_balls._core.caching import cached_property
from tonga_balls._core.errors import shown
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
    evaluations,
)
from tonga_balls._native import (
    EngineSelfPlay,
    Game,
    Positions,
    State,
    Tonga,
    flag,
    integer,
    seed_or_fresh,
)
from tonga_balls._records.record import Record
from tonga_balls._simulation.progress import progress_bar


@public
@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """What `selfplay` returns: a row for each action played, in the order of the records."""

    observations: NDArray[np.int8]
    action_masks: NDArray[np.bool_]
    policies: NDArray[np.float32]
    """Each action's share of the visits, or its chance in Gumbel search's improved policy."""
    values: NDArray[np.float32]
    """The game's final returns by seat, starting with the mover's."""
    records: tuple[Record, ...]
    seed: int
    """The seed that was used, also when none was given."""
    ownership: NDArray[np.int8] | None = None
    """In Tonga, each cell's final colour: 1 for the mover's, -1 for the other, and 0 for none."""

    @cached_property
    def games(self) -> NDArray[np.int64]:
        """The index of each row's game in `records`."""
        lengths = [len(record.moves) for record in self.records]
        return np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)

    @cached_property
    def margins(self) -> NDArray[np.int32]:
        """The mover's final lead in points over the best other seat."""
        movers = [state.to_move for record in self.records for state in record.states()[:-1]]
        scores = np.array([record.final.scores for record in self.records], np.int32)[self.games]
        is_mover = np.equal.outer(movers, range(scores.shape[1]))
        margins: NDArray[np.int32] = scores[is_mover] - np.where(is_mover, 0, scores).max(axis=1)
        return margins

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
    search: Literal["puct", "gumbel"] = "puct",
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
            weights of 0 or more, and count as equal if all legal ones are 0. Values have a column
            for each seat, starting with the mover's.
        games: How many to play.
        search: With `"gumbel"`, the root uses sequential halving, and `policies` are its improved
            policy. It has its own noise, which `temperature` scales, so `noise` is not used.
        simulations: How many to run for each action.
        batch_size: How many games are searched at once. `evaluate` always gets this many rows.
        exploration: The weight of the priors against the values found. An untried action takes
            its parent's mean value.
        noise: The share of Dirichlet noise in the priors at the root, from 0 to 1. Its
            concentration is 10 divided by the number of legal actions, and at most 1.
        temperature: Actions are drawn in proportion to `visits ** (1 / temperature)`.
            At 0, the most visited is played.
        augment: Whether to apply a random symmetry to each sample. Records stay as played.
        seed: Decides the deals, the noise, the choices and the symmetries. Game `i` does not
            depend on the games that are searched beside it.
        progress: Whether to draw a progress bar on standard error.

    An exception that ends the run early has the samples of the finished games as `partial`.
    """
    start, evaluate = checked_book(game), checked_evaluator(evaluate)
    game = game_of(start)
    if not isinstance(search, str) or search not in ("puct", "gumbel"):
        raise ValueError(f"search must be 'puct' or 'gumbel', not {shown(search)}")
    settings = Settings(
        gumbel=search == "gumbel",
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
            for _ in evaluations(engine, game, evaluate, settings.batch_size):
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
    ownership = np.zeros((rows * isinstance(game, Tonga), game.size, game.size), np.int8)
    engine.write_samples(*arrays, ownership)
    return Samples(*arrays, records, seed, ownership if len(ownership) else None)
