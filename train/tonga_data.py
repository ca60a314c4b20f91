"""Positions of Tonga with the moves that Expert's search prefers, as arrays to train on."""

import pickle
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb
from files import Work, replace
from tonga_balls._native import network_inputs

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]
"""By direction, in the order of the actions."""

_RULES_A_STEP, _POSITIONS_FOR_RULES = 20, 500
_MOVES_KEPT = 8
_SIZES = [4, 5, 5, 6, 7, 7, 7, 8, 9, 9, 9, 10, 11, 11, 11]


class Samples(NamedTuple):
    """Boards lie in the corner of a grid of 7, 9 or 11, so that few shapes need compiling."""

    planes: NDArray[np.uint8]
    """By sample, row, column and channel."""
    numbers: NDArray[np.uint8]
    moves: NDArray[np.int16]
    """The likeliest, as actions of the grid."""
    chances: NDArray[np.float32]


def inputs_of(positions: tb.Positions) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    rows, size = network_inputs(positions), positions.game.size
    pairs = np.ascontiguousarray(rows[:, : 8 * size * size]).astype("<i2").view(np.uint8)
    planes = (
        pairs.reshape(-1, 8, size, size, 2).transpose(0, 2, 3, 1, 4).reshape(-1, size, size, 16)
    )
    spare = (0, (max(size, 7) | 1) - size)
    return np.pad(planes, [(0, 0), spare, spare, (0, 0)]), rows[:, 8 * size * size :].astype(
        np.uint8
    )


def _any_rules(rng: np.random.Generator) -> tb.Tonga:
    if rng.random() < 0.5:
        return tb.Tonga()
    return tb.Tonga(
        rng.choice(_SIZES),
        diagonal=bool(rng.random() < 0.65),
        islands=rng.choice([1, 2, 3, 3]),
        # A product takes a strategy of its own, since joining two islands can lower it.
        scoring=rng.choice(["sum", "squares", "product"], p=[0.35, 0.15, 0.5]).item(),
    )


def _labelled(count: int, generation: int, simulations: int, rng: np.random.Generator) -> Samples:
    game, seed = _any_rules(rng), int(rng.integers(2**32))
    # A tree is full of second-rate moves, so these games have some too.
    bot = tb.bots.Level(rng.choice([5, 6, 7])) if generation else tb.bots.Expert(simulations=16)
    games = 1 + 4 * count // game.size**2
    results = tb.simulate(game, games, bot, opening=rng.integers(min(game.size, 5)), seed=seed)
    positions = results.trajectories()[0]
    positions = positions[rng.permutation(np.flatnonzero(~positions.is_over))[:count]]
    labels = tb.label(positions, simulations=simulations, seed=seed)
    # Every move that is tried gets some visits, so the power keeps those from counting.
    target = labels.policies**1.5
    target /= target.sum(axis=1, keepdims=True)
    target[np.arange(len(target)), labels.actions] += 0.5
    moves = np.argsort(-target, axis=1)[:, :_MOVES_KEPT]
    chances = np.take_along_axis(target, moves, axis=1)
    planes, numbers = inputs_of(positions)
    places = np.unravel_index(moves, (8, game.size, game.size))
    on_grid = np.ravel_multi_index(places, (8, *planes.shape[1:3])).astype(np.int16)
    return Samples(planes, numbers, on_grid, chances / chances.sum(axis=1, keepdims=True))


def gather(generation: int, simulations: int, work: Work, seed: int) -> None:
    """Adds a file of ten thousand positions to a generation."""
    rng, count = np.random.default_rng(seed), work.scaled(_POSITIONS_FOR_RULES)
    found = [_labelled(count, generation, simulations, rng) for _ in range(_RULES_A_STEP)]
    replace(work.own(f"samples-{generation}-{seed}.pickle"), pickle.dumps(found))


def batches(work: Work, generation: int, size: int, seed: int) -> Iterator[tuple[Any, ...]]:
    """Planes, numbers and targets of this generation and the last, each batch turned at random."""
    # The first generation's teacher had no network, and is too weak to learn from again.
    oldest = generation - 1 if generation > 1 else generation
    paths = sorted(work.own("").glob(f"samples-[{oldest}{generation}]-*.pickle"))
    parts = [part for path in paths for part in pickle.loads(path.read_bytes())]
    grids = [
        Samples(
            *map(np.concatenate, zip(*(p for p in parts if p.planes.shape[1] == side), strict=True))
        )
        for side in sorted({part.planes.shape[1] for part in parts})
    ]
    del parts
    rng, counts = np.random.default_rng(seed), np.array([len(grid.planes) for grid in grids])
    while True:
        grid = grids[rng.choice(len(grids), p=counts / counts.sum())]
        planes, numbers, moves, chances = (
            a[rows] for rows in [rng.integers(len(grid.planes), size=size)] for a in grid
        )
        target = np.zeros((size, 8 * planes.shape[1] ** 2), np.float32)
        np.put_along_axis(target, moves, chances, axis=1)
        target = np.moveaxis(target.reshape(size, 8, *planes.shape[1:3]), 1, 3)
        steps = STEPS
        # Mirroring and transposing in turn goes through all eight symmetries.
        for turn in range(rng.integers(8)):
            planes, target = (
                a.swapaxes(1, 2) if turn % 2 else a[:, ::-1] for a in (planes, target)
            )
            steps = [(right, down) if turn % 2 else (-down, right) for down, right in steps]
        yield planes, numbers, target[..., [steps.index(step) for step in STEPS]]
