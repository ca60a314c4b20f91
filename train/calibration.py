"""The network of `rust/engine/src/search/expert/calibration.rs`, and how it is fitted.

It learns from Expert's games under rules of every kind. `rust/tune/src/samples.rs` plays them.
"""

import zlib
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb
from files import Work, replace
from perceptron import Layers, Perceptron, outputs_of

INPUTS, HIDDEN, RIVALS = 61, 32, 3
_NETWORK = Perceptron(
    "calibration", [INPUTS, HIDDEN, HIDDEN, RIVALS + 2], batch=512, rate=0.004, decay=0.08
)
_BOARDS = [(5, 4), (5, 6), (7, 4), (7, 6), (7, 6), (7, 8), (9, 4), (9, 5), (9, 8)]
_STEPS = 160_000

_MARGIN_WEIGHT, _LIKELIHOOD_WEIGHT = 0.1, 0.2
"""Beside the loss of the value: the margin's squared error, and the final lead's log likelihood."""


class Samples(NamedTuple):
    """The columns of the tuner's rows, after the network's inputs."""

    leads: Any
    spread: Any
    tie_share: Any
    is_proven: Any
    share: Any
    lead: Any

    @classmethod
    def of(cls, rows: NDArray[np.float32]) -> "Samples":
        leads, rest = np.split(rows[:, INPUTS:], [RIVALS], axis=1)
        return cls(leads[:, ~np.isnan(leads[0])], *rest.T[:5])


def any_rules(name: str, rng: np.random.Generator) -> tb.Game:
    players = 2 if name == "tonga" else int(name.removeprefix("balls"))
    head_start = rng.integers(rng.choice([1, 1, 1, 2, 3, 6, 13]), size=players)
    if name != "tonga":
        size, colors = _BOARDS[rng.integers(len(_BOARDS))]
        claims = bool(rng.random() < 0.4)
        return tb.Balls(players, size=size, colors=colors, claims=claims, head_start=head_start)
    size = rng.choice([3, 4, 4, *[5, 6, 7] * 4, *[8, 9] * 3, *[10, 11] * 2])
    ties = rng.choice(["next_island", "draw", "second_player"]).item()
    if rng.random() < 0.15:
        return tb.Tonga(rng.choice([size, 9]), ties=ties, head_start=head_start)
    diagonal, islands = bool(rng.random() < 0.5), rng.integers(1, 4)
    scoring = rng.choice(["sum", "squares", "product"]).item()
    return tb.Tonga(
        size, diagonal=diagonal, islands=islands, scoring=scoring, ties=ties, head_start=head_start
    )


def is_held_out(game: tb.Game) -> bool:
    """`benchmarks/bench_calibration.py` reports on these rules alone."""
    return zlib.crc32(repr(game).encode()) % 8 == 1


def _is_small_and_close(game: tb.Game) -> bool:
    return 4 <= game.size <= 7 and np.ptp(game.head_start or 0) <= 2


def gather(games: int, kind: str, work: Work, seed: int, *, small: bool = False) -> None:
    """`kind` is one of those in `samples.rs`. `small` keeps to close games on small boards."""
    rng = np.random.default_rng(seed)
    starts: list[str] = []
    while len(starts) < work.scaled(games):
        game = any_rules(work.name, rng)
        if not is_held_out(game) and (not small or _is_small_and_close(game)):
            starts.append(tb.dumps(game.start(rng.integers(2**63))))
    rows = work.run_tuner("samples", seed, kind, starts=starts)
    replace(work.own(f"samples/{seed}.bin"), rows)


def _forecast(layers: Layers, inputs: Any, samples: Samples) -> tuple[jax.Array, ...]:
    """The share of the win, and the mean and the scale of the final lead."""
    sums = outputs_of(layers, inputs)
    leads = samples.leads + samples.spread[:, None] * sums[:, : samples.leads.shape[1]]
    scale = samples.spread * jnp.exp(sums[:, RIVALS].clip(-6, 2))
    margin = -scale * jax.nn.logsumexp(-leads / scale[:, None], axis=1)
    ahead, not_behind = (jax.nn.sigmoid((margin + half) / scale) for half in (-0.5, 0.5))
    is_open = jnp.isnan(samples.tie_share)
    tie_share = jnp.where(is_open, jax.nn.sigmoid(sums[:, -1]), jnp.nan_to_num(samples.tie_share))
    return ahead + tie_share * (not_behind - ahead), margin, scale


def _loss(layers: Layers, inputs: Any, samples: Samples) -> jax.Array:
    share, margin, scale = _forecast(layers, inputs, samples)
    share, error = 0.001 + 0.998 * share, samples.lead - margin
    of_value = -samples.share * jnp.log(share) - (1 - samples.share) * jnp.log(1 - share)
    low, high = (error - 0.5) / scale, (error + 0.5) / scale
    of_lead = jax.nn.softplus(low) + jax.nn.softplus(-high) - jnp.log(-jnp.expm1(low - high))
    # The likelihood alone would fit the middle of the leads, and a margin is their mean.
    of_margin = error**2 / (jax.lax.stop_gradient(scale) ** 2 + (0.15 * samples.spread) ** 2 + 0.05)
    of_points = _MARGIN_WEIGHT * of_margin + _LIKELIHOOD_WEIGHT * of_lead
    return ((1 - samples.is_proven) * of_value + of_points).mean()


def begin(work: Work) -> None:
    """With no correction, a margin is the search's own."""
    _NETWORK.save(work.calibration, _NETWORK.zeros())


def fit(work: Work, seed: int) -> None:
    rows = work.rows("samples", INPUTS + RIVALS + 6)
    inputs, samples = rows[:, :INPUTS], Samples.of(rows)
    steps = min(work.scaled(_STEPS), len(rows) // 4 + 1)
    layers = _NETWORK.fitted(_loss, inputs, samples, steps, seed)
    loss = _loss(layers, inputs, samples)
    print(f"{work.name}: the calibration's loss is {loss:.4f}", flush=True)
    _NETWORK.save(work.calibration, layers)
