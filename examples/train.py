"""Trains a small network on 5x5 Tonga by self-play, and matches it against `Greedy`.

Usage: pip install jax; python examples/train.py [--rounds 25] [--simulations 64] [--search puct]
"""

import argparse
import time
from collections import deque
from functools import partial
from typing import Any, Literal

import jax
import jax.numpy as jnp
import numpy as np
from jax.example_libraries import optimizers, stax

import tonga_balls as tb

GAME = tb.Tonga(size=5)
WIDTH = 256
GAMES_A_ROUND = 512
ROUNDS_REMEMBERED = 6
UPDATES_A_ROUND = 100
SAMPLES_AN_UPDATE = 256
MATCH_GAMES = 200

Weights = Any
"""A tree of JAX arrays."""

# The last layer has a logit for each action, and then the mover's value.
hidden = stax.serial(stax.Dense(WIDTH), stax.Relu)
new_network, run_network = stax.serial(
    stax.Flatten, hidden, hidden, stax.Dense(GAME.num_actions + 1)
)
new_optimizer, apply_gradients, weights_of = optimizers.adam(1e-3)


@jax.jit
def evaluate(weights: Weights, observations: Any, masks: Any) -> tuple[jax.Array, jax.Array]:
    out = run_network(weights, observations.astype(jnp.float32))
    value = jnp.tanh(out[:, -1])
    return jax.nn.softmax(out[:, :-1], where=masks), jnp.stack([value, -value], axis=1)


def loss(weights: Weights, observations: Any, masks: Any, policies: Any, returns: Any) -> jax.Array:
    priors, values = evaluate(weights, observations, masks)
    return jnp.mean((values - returns) ** 2) - jnp.mean(
        jnp.sum(policies * jnp.log(priors + 1e-9), 1)
    )


@jax.jit
def update(step: int, optimizer: Any, *samples: Any) -> tuple[Any, jax.Array]:
    error, gradients = jax.value_and_grad(loss)(weights_of(optimizer), *samples)
    return apply_gradients(step, gradients, optimizer), error


def train(
    weights: Weights, rounds: int, simulations: int, search: Literal["puct", "gumbel"]
) -> Weights:
    optimizer, rng = new_optimizer(weights), np.random.default_rng(0)
    recent: deque[tuple[Any, ...]] = deque(maxlen=ROUNDS_REMEMBERED)
    began = time.perf_counter()
    for number in range(rounds):
        played = tb.selfplay(
            GAME,
            partial(evaluate, weights_of(optimizer)),
            GAMES_A_ROUND,
            search=search,
            simulations=simulations,
            temperature=0.5,
            augment=True,
            seed=number,
        )
        recent.append((played.observations, played.action_masks, played.policies, played.values))
        arrays = [np.concatenate(parts) for parts in zip(*recent, strict=True)]
        for step in range(number * UPDATES_A_ROUND, (number + 1) * UPDATES_A_ROUND):
            rows = rng.integers(len(arrays[0]), size=SAMPLES_AN_UPDATE)
            optimizer, error = update(step, optimizer, *(array[rows] for array in arrays))
        seconds = time.perf_counter() - began
        print(f"round {number + 1} of {rounds}: loss {error:.2f}, {seconds:.0f} s", flush=True)
    return weights_of(optimizer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=25, help="of self-play and training")
    parser.add_argument("--simulations", type=int, default=64, help="for each move of self-play")
    parser.add_argument("--search", choices=["gumbel", "puct"], default="gumbel")
    options = parser.parse_args()
    _, untrained = new_network(jax.random.key(0), (-1, *GAME.observation_shape))
    trained = train(untrained, options.rounds, options.simulations, options.search)
    # The untrained network shows what the search does alone, and one simulation what the
    # network does alone.
    for simulations in (1, 100):
        for name, weights in ("untrained", untrained), ("trained", trained):
            bot = tb.bots.PUCT(partial(evaluate, weights), simulations=simulations)
            result = tb.match(GAME, bot, tb.bots.Greedy(), MATCH_GAMES, seed=0)
            print(f"{name}, {simulations=}: scores {result.score.value:.1%} against Greedy")


if __name__ == "__main__":
    main()
