"""`Batch.step` against pgx's Hex, and self-play against OpenSpiel's MCTS."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb
from harness import Figure, Work, best_rates, one_core, speed_up
from peers import hex_mcts, pgx_hex

GAMES = 1024


def _batch_steps(game: tb.Game, steps: int = 400) -> Work:
    """Prepared random actions through many whole games, with their scoring and their resets."""
    batch, prepared = tb.Batch(game, GAMES, seed=1, threads=1), []
    for _ in range(steps):
        prepared.append(batch.random_actions())
        batch.step(prepared[-1])

    def work() -> int:
        step = batch.reset(seed=1)
        for actions in prepared:
            # Each step is held while the next is made, as in a training loop.
            step = batch.step(actions)
        return steps * len(step.done)

    return work


def _pgx_steps(steps: int = 60) -> Work:
    import jax

    env, first = pgx_hex(GAMES)
    step = jax.jit(jax.vmap(env.step))
    cells = np.tile(np.arange(121, dtype=np.int32), (GAMES, 1))
    prepared = list(jax.numpy.asarray(np.random.default_rng(0).permuted(cells, axis=1).T[:steps]))

    def work() -> int:
        state = first
        for actions in prepared:
            state = step(state, actions)
        jax.block_until_ready(state)
        return steps * GAMES

    work()
    return work


def _leaves(game: tb.Game, games: int = 256) -> Work:
    """Counts the distinct rows of each call, so no padding, and no leaf that ends a game."""
    rng = np.random.default_rng(0)
    priors = rng.random((games, game.num_actions), np.float32)
    values = rng.uniform(-0.1, 0.1, (games, game.players)).astype(np.float32)
    leaves = 0

    def count(observations: NDArray[np.int8], masks: NDArray[np.bool_]) -> tuple[Any, Any]:
        nonlocal leaves
        leaves += len(set(map(bytes, observations)))
        return priors, values

    # The run repeats exactly, so its distinct leaves are counted once, outside the timing.
    tb.selfplay(game, count, games, seed=1)

    def work() -> int:
        tb.selfplay(game, lambda *_: (priors, values), games, seed=1)
        return leaves

    return work


def figures() -> Iterator[Figure]:
    with one_core():
        tonga, balls, peer = best_rates(
            _batch_steps(tb.Tonga()), _batch_steps(tb.Balls()), _pgx_steps(), rounds=7
        )
        yield speed_up("Batch.step, Tonga, 1,024 games", "steps", tonga, peer)
        yield speed_up("Batch.step, Balls, 1,024 games", "steps", balls, peer)
        tonga, balls, peer = best_rates(
            _leaves(tb.Tonga()), _leaves(tb.Balls()), hex_mcts, rounds=3
        )
        yield speed_up("selfplay, Tonga, free evaluator", "leaves", tonga, peer)
        yield speed_up("selfplay, Balls, free evaluator", "leaves", balls, peer)
