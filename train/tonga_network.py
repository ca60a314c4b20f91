"""The network of `rust/engine/src/tonga/expert/network.rs` in floats, and how it is trained."""

import pickle
from itertools import islice
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from files import Work, replace
from tonga_data import STEPS, batches

CHANNELS, BLOCKS, GLOBALS = 16, 2, 10
ACTIVATION, WEIGHT = 32, 64
"""The integers that stand for 1."""

_BATCH, _BATCHES_A_STEP = 128, 1600
_RATE = 0.02
_SAFE_SUM = 12
"""A sum wraps around at 16, so beyond this it is penalized."""

Weights = list[jax.Array]
"""In the order of the file. A bias has one dimension, and a matrix is by input and output."""


def _untrained() -> Weights:
    rng = np.random.default_rng(0)

    def matrix(inputs: int, scale: float = 1) -> jax.Array:
        return jnp.asarray(rng.normal(0, scale / inputs**0.5, (inputs, CHANNELS)), jnp.float32)

    bias, taps = jnp.zeros(CHANNELS), 9 * CHANNELS
    weights = [matrix(GLOBALS, 0.1), matrix(taps), bias]
    for _ in range(BLOCKS):
        weights += [matrix(CHANNELS, 0.1), matrix(taps), bias, matrix(taps, 0.3), bias]
    return [*weights, matrix(CHANNELS, 0), bias]


def logits_of(weights: Weights, planes: Any, numbers: Any) -> tuple[jax.Array, jax.Array]:
    """By sample, row, column and direction, with illegal moves far down; and the penalty."""
    # The gradient passes through the rounding as if it were not there.
    rounded = (w + jax.lax.stop_gradient(jnp.round(w * WEIGHT) / WEIGHT - w) for w in weights)
    given = (exact if exact.ndim == 1 else w for exact, w in zip(weights, rounded, strict=True))
    x, side, penalties = planes / ACTIVATION, planes.shape[1], []
    board = x[..., 15:]
    empty = board[..., 0] - x[..., 0] - x[..., 1]

    def checked(sums: jax.Array) -> jax.Array:
        penalties.append(jax.nn.relu(jnp.abs(sums) - _SAFE_SUM).sum() / len(sums))
        return sums

    def layer(x: jax.Array, extra: jax.Array) -> jax.Array:
        kernel = next(given).reshape(3, 3, CHANNELS, CHANNELS)
        sums = jax.lax.conv_general_dilated(
            x, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "WHIO", "NHWC")
        )
        return jnp.clip(checked(sums + next(given) + extra), 0, 127 / ACTIVATION) * board

    x = layer(x, (numbers / ACTIVATION @ next(given))[:, None, None])
    for _ in range(BLOCKS):
        mean = x.sum((1, 2), keepdims=True) / board.sum((1, 2), keepdims=True)
        x = layer(layer(x, mean @ next(given)), x)
    parts = 2 * checked(x @ next(given) + next(given))

    def beside(cells: jax.Array, down: int, right: int) -> jax.Array:
        return jnp.pad(cells, [(0, 0), (1, 1), (1, 1)])[:, 1 + down :, 1 + right :][:, :side, :side]

    others = jnp.stack([beside(parts[..., 8 + at], *step) for at, step in enumerate(STEPS)], -1)
    is_legal = jnp.stack([empty * beside(empty, *step) > 0 for step in STEPS], -1)
    is_legal &= (jnp.arange(8) < 4) | (numbers[:, 0, None, None, None] > 0)
    return jnp.where(is_legal, parts[..., :8] + others, -1e4), sum(penalties)


def _loss(weights: Weights, planes: Any, numbers: Any, target: Any) -> jax.Array:
    logits, penalty = logits_of(weights, planes, numbers)
    return 0.01 * penalty - (target * jax.nn.log_softmax(logits, (1, 2, 3))).sum() / len(target)


_OPTIMIZER = optax.contrib.muon(1.0, weight_decay=0.01, adam_learning_rate=0.2)


@jax.jit
def _update(weights: Weights, state: Any, rate: float, batch: Any) -> tuple[Weights, Any, Any]:
    loss, gradients = jax.value_and_grad(_loss)(weights, *batch)
    steps, state = _OPTIMIZER.update(gradients, state, weights)
    limits = [127 / WEIGHT if w.ndim > 1 else _SAFE_SUM for w in weights]
    moved = zip(weights, steps, limits, strict=True)
    return [jnp.clip(w + rate * step, -limit, limit) for w, step, limit in moved], state, loss


def _save(work: Work, weights: Weights, state: Any) -> None:
    replace(work.own("floats.pickle"), pickle.dumps(jax.device_get((weights, state))))
    scaled = (np.asarray(w) * (WEIGHT if w.ndim > 1 else WEIGHT * ACTIVATION) for w in weights)
    work.write_network(f"tonga channels={CHANNELS} blocks={BLOCKS}", scaled)


def begin(work: Work) -> None:
    _save(work, weights := _untrained(), _OPTIMIZER.init(weights))


def learn(generation: int, first: float, last: float, work: Work, seed: int) -> None:
    """A part of a generation's training, over all of which the rate falls to 0."""
    weights, state = pickle.loads(work.own("floats.pickle").read_bytes())
    count, losses = work.scaled(_BATCHES_A_STEP), []
    rates = _RATE / (1 + generation / 2) * (1 - np.linspace(first, last, count, endpoint=False))
    for rate, batch in zip(
        rates, islice(batches(work, generation, _BATCH, seed), count), strict=True
    ):
        weights, state, loss = _update(weights, state, rate, batch)
        losses.append(loss)
    print(f"{work.name}: the log loss is {np.mean(losses):.4f}", flush=True)
    _save(work, weights, state)
