"""`analyze`'s values and margins at every rank, against what `Expert` then gets."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np

import tonga_balls as tb
from duels import SEED, pool
from harness import Figure

POSITIONS = 360
TARGET = 0.15
PLAYER = tb.bots.Expert(simulations=300)
BUDGETS = [100, 2000, None]
# Each band begins at one of these ranks.
TONGA_RANKS, BALLS_RANKS = [1, 2, 4, 11, 31, 101], [1, 2, 3, 5, 9]


def samples(game: tb.Game, ranks: list[int], number: int) -> list[tuple[float, ...]]:
    """For an unproven move in each band: the band, its value and return, and the margin's error."""
    seed = SEED + number
    rng, record = random.Random(seed), tb.simulate(game, 1, PLAYER, opening=2, seed=seed).replay(0)
    state = rng.choice(record.states()[: len(record.moves) * 2 // 3 + 1])
    moves = tb.analyze(state, simulations=BUDGETS[number % len(BUDGETS)], seed=seed).moves
    found = []
    for band, (first, end) in enumerate(zip(ranks, [*ranks[1:], len(moves) + 1], strict=True)):
        if (within := moves[first - 1 : end - 1]) and not (rated := rng.choice(within)).exact:
            played = tb.simulate(state.play(rated.move), 1, PLAYER, seed=seed, threads=1)
            outcome = played.replay(0).final.outcome
            scores = list(outcome.scores)
            lead = scores.pop(state.to_move) - max(scores)
            found.append((band, rated.value, outcome.returns[state.to_move], rated.margin - lead))
    return found


def bias(name: str, rows: np.ndarray) -> Figure:
    errors = rows[:, 1] - rows[:, 2]
    measured = f"{errors.mean():+.3f} ± {1.96 * errors.std() / len(rows) ** 0.5:.3f}"
    met = bool(abs(errors.mean()) <= TARGET)
    return Figure(
        name, measured, f"{len(rows)} moves", f"{rows[:, 3].mean():+.2f} pts", f"{TARGET}", met
    )


def figures() -> Iterator[Figure]:
    games = {"Tonga": tb.Tonga(), "Balls": tb.Balls(size=9)}
    games |= {f"Balls for {players}": tb.Balls(players) for players in (3, 4)}
    for name, game in games.items():
        ranks = TONGA_RANKS if name == "Tonga" else BALLS_RANKS
        found = pool().map(partial(samples, game, ranks), range(POSITIONS), chunksize=10)
        rows = np.array([row for some in found for row in some])
        for band, rank in enumerate(ranks):
            yield bias(f"{name}: bias from rank {rank}", rows[rows[:, 0] == band])
        for fifth, some in enumerate(np.array_split(rows[rows[:, 1].argsort()], 5), 1):
            yield bias(f"{name}: bias in fifth {fifth} by value", some)
