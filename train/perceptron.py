"""A small network of fully connected layers in floats, and how it is fitted."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from files import write_weights

Layers = list[tuple[Any, Any]]
"""Each has its biases, and its weights by input and output."""

Loss = Callable[[Layers, Any, Any], jax.Array]
"""Takes some samples' inputs, and the rest of their rows."""


def outputs_of(layers: Layers, inputs: Any) -> Any:
    sums = inputs
    for place, (biases, weights) in enumerate(layers):
        sums = biases + (jax.nn.relu(sums) if place else sums) @ weights
    return sums


@dataclass(frozen=True)
class Perceptron:
    name: str
    widths: list[int]
    """From the inputs to the outputs."""
    batch: int
    rate: float
    decay: float

    def zeros(self) -> Layers:
        return [(np.zeros(shape[1]), np.zeros(shape)) for shape in pairwise(self.widths)]

    def save(self, path: Path, layers: Layers) -> None:
        arrays = (np.asarray(array, "<f4") for layer in layers for array in layer)
        write_weights(path, f"{self.name} {self.widths[0]} {self.widths[1]}", arrays)

    def fitted(
        self, loss: Loss, inputs: NDArray[np.float32], rest: Any, steps: int, seed: int
    ) -> Layers:
        """It learns from standardized inputs, and the result takes them as they are."""
        rng, mean, deviation = (
            np.random.default_rng(seed),
            inputs.mean(axis=0, dtype=float),
            inputs.std(axis=0, dtype=float),
        )
        # An input that never varied gets no weight.
        factors = np.divide(1, deviation, out=np.zeros_like(mean), where=deviation > 1e-4)
        samples = jax.tree.map(
            jnp.asarray, ((inputs - mean.astype("f")) * factors.astype("f"), rest)
        )
        gains = [*[1] * (len(self.widths) - 2), 0.01]
        layers: Layers = [
            (jnp.zeros(shape[1]), jnp.asarray(rng.normal(0, gain / shape[0] ** 0.5, shape)))
            for shape, gain in zip(pairwise(self.widths), gains, strict=True)
        ]
        adam = optax.adamw(optax.cosine_decay_schedule(self.rate, steps), weight_decay=self.decay)
        optimizer = optax.chain(optax.clip_by_global_norm(2), adam)

        def step(carried: tuple[Layers, Any], key: jax.Array) -> tuple[tuple[Layers, Any], None]:
            at = jax.random.randint(key, (self.batch,), 0, len(inputs))
            gradient = jax.grad(loss)(carried[0], *jax.tree.map(lambda column: column[at], samples))
            change, state = optimizer.update(gradient, carried[1], carried[0])
            return (optax.apply_updates(carried[0], change), state), None

        keys = jax.random.split(jax.random.key(seed), steps)
        (((biases, weights), *others), _), _ = jax.lax.scan(
            step, (layers, optimizer.init(layers)), keys
        )
        weights = factors[:, None] * weights
        return [(biases - mean @ weights, weights), *others]
