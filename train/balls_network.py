"""The network of `rust/engine/src/balls/expert/network.rs` in floats, and how it is trained.

It learns each seat's share of the win in Expert's own games, by TD(λ).
"""

import pickle
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

import tonga_balls as tb
from files import Work, replace
from tonga_balls._native import network_inputs

HIDDEN, ONE, MAX_WEIGHT = 32, 512, 3.5
_BOARDS = [(7, 6)] * 9 + [(5, 4), (5, 6), (7, 4), (7, 8), (9, 4), (9, 5), (9, 8)]
_OPENINGS = (0, 2, 6, 12)
"""Random actions come first, so that poor positions are seen too."""
_SIMULATIONS, _LAMBDA = 48, 0.7
_EPOCHS, _BATCH, _RATE = 4, 1024, 0.01


def _players(work: Work) -> int:
    return int(work.name.removeprefix("balls"))


def logits_of(rows: jax.Array, inputs: Any, players: int) -> jax.Array:
    """From the mover's seat on."""
    features = inputs[:, 1:]
    hidden = jax.nn.relu(jnp.where(features[..., None] >= 0, rows[features], 0).sum(axis=1))
    layers = rows[inputs[:, :1] + jnp.arange(players)]
    return np.log(2) * (layers * hidden[:, None]).sum(axis=2)


_OPTIMIZER = optax.adamw(1.0, weight_decay=0.01)


@jax.jit
def _update(rows: jax.Array, state: Any, rate: float, inputs: Any, target: Any) -> tuple[Any, ...]:
    def loss(rows: jax.Array) -> jax.Array:
        return optax.softmax_cross_entropy(logits_of(rows, inputs, target.shape[1]), target).mean()

    value, gradient = jax.value_and_grad(loss)(rows)
    step, state = _OPTIMIZER.update(gradient, state, rows)
    return jnp.clip(rows + rate * step, -MAX_WEIGHT, MAX_WEIGHT), state, value


def _save(work: Work, rows: Any) -> None:
    replace(work.own("floats.pickle"), pickle.dumps(np.asarray(rows)))
    work.write_network(f"balls players={_players(work)} hidden={HIDDEN}", [np.asarray(rows) * ONE])


def begin(work: Work) -> None:
    players = _players(work)
    count = 34 * players + 51 + 12 * 3**players
    _save(work, np.random.default_rng(0).uniform(-0.09, 0.11, (count, HIDDEN)).astype(np.float32))


def _turns(results: tb.Results) -> tuple[NDArray[Any], ...]:
    """For each turn: its inputs, its mover, how many turns follow, and its game's end."""
    positions, games, _ = results.trajectories()
    inputs = network_inputs(positions)
    games = games[is_turn := inputs[:, 0] >= 0]
    following = np.searchsorted(games, games, "right") - 1 - np.arange(len(games))
    shares = results.winners / results.winners.sum(axis=1, keepdims=True, dtype=np.float32)
    return inputs[is_turn], positions.to_move[is_turn], following, shares[games]


def _targets(rows: jax.Array, *turns: NDArray[Any]) -> NDArray[np.float32]:
    inputs, movers, following, shares = turns
    players, shares = shares.shape[1], shares.copy()
    predict = jax.jit(lambda part: jax.nn.softmax(logits_of(rows, part, players)))
    parts = (predict(inputs[first : first + 2**14]) for first in range(0, len(inputs), 2**14))
    by_seat = (np.arange(players) - movers[:, None]) % players
    predicted = np.take_along_axis(np.concatenate(list(parts)), by_seat, axis=1)
    for count in range(1, following.max() + 1):
        at = np.flatnonzero(following == count)
        shares[at] = _LAMBDA * shares[at + 1] + (1 - _LAMBDA) * predicted[at + 1]
    return np.take_along_axis(shares, (np.arange(players) + movers[:, None]) % players, axis=1)


def _rules(work: Work, size: int, colors: int, rng: np.random.Generator) -> tb.Balls:
    head_start = rng.integers(4, size=_players(work)) if rng.random() < 0.25 else None
    return tb.Balls(_players(work), size=size, colors=colors, head_start=head_start)


def generation(games: int, work: Work, seed: int) -> None:
    rng, bot = np.random.default_rng(seed), tb.bots.Expert(simulations=_SIMULATIONS)
    each = work.scaled(games // len(_BOARDS) // len(_OPENINGS))
    played = (
        tb.simulate(_rules(work, *board, rng), each, bot, opening=opening, seed=rng.integers(2**32))
        for board in _BOARDS
        for opening in _OPENINGS
    )
    turns = [np.concatenate(arrays) for arrays in zip(*map(_turns, played), strict=True)]
    rows = pickle.loads(work.own("floats.pickle").read_bytes())
    state, count = _OPTIMIZER.init(rows), len(turns[0]) // _BATCH + 1
    for rates in np.linspace(_RATE, 0, _EPOCHS * count).reshape(_EPOCHS, count):
        targets, losses = _targets(jnp.asarray(rows), *turns), []
        for rate in rates:
            at = rng.integers(len(targets), size=_BATCH)
            rows, state, loss = _update(rows, state, rate, turns[0][at], targets[at])
            losses.append(loss)
    print(f"{work.name}: the log loss is {np.mean(losses):.4f}", flush=True)
    _save(work, rows)
