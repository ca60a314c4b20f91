"""`analyze`'s best value against the return that `Expert` then gets, in five bands of value."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np

import tonga_balls as tb
from duels import SEED, pool
from harness import Figure

GAMES = 500
SPACING = 6


def values_and_returns(game: tb.Game, number: int) -> list[tuple[float, float]]:
    bot, seed = tb.bots.Expert(simulations=500), SEED + number
    record = tb.simulate(game, 1, bot, opening=2, seed=seed, threads=1).replay(0)
    states = record.states()[2 + random.Random(seed).randrange(SPACING) : -1 : SPACING]
    best = [tb.analyze(state, simulations=1000, seed=seed).moves[0] for state in states]
    returns = record.final.outcome.returns
    return [(m.value, returns[s.to_move]) for m, s in zip(best, states, strict=True) if not m.exact]


def figures() -> Iterator[Figure]:
    for game in (tb.Tonga(), tb.Balls(), tb.Balls(3), tb.Balls(4)):
        found = pool().map(partial(values_and_returns, game), range(GAMES), chunksize=10)
        pairs = np.array(sorted(pair for pairs in found for pair in pairs))
        error = max(abs(np.diff(band.mean(axis=0))[0]) for band in np.array_split(pairs, 5))
        name, count = f"{game!r}: the worst band's error", f"{len(pairs)} positions"
        yield Figure(name, f"{error:.3f}", count, target="0.1", met=bool(error <= 0.1))
