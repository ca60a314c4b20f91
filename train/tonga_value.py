"""The network of `rust/engine/src/tonga/expert/value.rs`, and how it is fitted.

It learns from Expert's games under rules of every kind. `rust/tune/src/values.rs` plays them.
"""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import calibration
import tonga_balls as tb
from files import Work, replace
from perceptron import Layers, Perceptron, outputs_of

INPUTS = 44
_NETWORK = Perceptron("value", [INPUTS, 32, 16, 2], batch=1024, rate=0.006, decay=0.03)
_STARTS, _STEPS = 2500, 100_000

_DEFAULT_SHARE = 0.35
"""The share of the games that have the default rules."""

_LEAD_WEIGHT = 0.25
"""Of the lead's squared error, beside the log loss of the result."""


def gather(work: Work, seed: int) -> None:
    """Adds a file of 20,000 games."""
    rng = np.random.default_rng(seed)
    starts: list[str] = []
    while len(starts) < work.scaled(_STARTS):
        game = tb.Tonga() if rng.random() < _DEFAULT_SHARE else calibration.any_rules("tonga", rng)
        if not calibration.is_held_out(game):
            starts.append(tb.dumps(game.start()))
    rows = work.run_tuner("values", seed, starts=starts)
    replace(work.own(f"values/{seed}.bin"), rows)


def _loss(layers: Layers, inputs: Any, rest: Any) -> jax.Array:
    lead, result, unit, final_lead, share = rest.T
    more_lead, more_result = outputs_of(layers, inputs).T
    odds = result + more_result
    chance = 0.5 + 0.4995 * odds / jnp.sqrt(1 + odds**2)
    of_result = -share * jnp.log(chance) - (1 - share) * jnp.log(1 - chance)
    error = (final_lead - lead) / unit - more_lead
    # A few games swing by very many points, which must not outweigh the rest.
    return (of_result + _LEAD_WEIGHT * 8 * (jnp.sqrt(1 + error**2 / 4) - 1)).mean()


def begin(work: Work) -> None:
    """With no correction, a leaf's value is that of its playouts."""
    _NETWORK.save(work.value_network, _NETWORK.zeros())


def fit(work: Work, seed: int) -> None:
    rows = work.rows("values", INPUTS + 5)
    inputs, rest = rows[:, :INPUTS], rows[:, INPUTS:]
    layers = _NETWORK.fitted(_loss, inputs, rest, work.scaled(_STEPS), seed)
    print(f"{work.name}: the value's loss is {_loss(layers, inputs, rest):.4f}", flush=True)
    _NETWORK.save(work.value_network, layers)
