"""What a simulation says about each of its games, in forms that compare with `==`."""

import hashlib

import numpy as np

import tonga_balls as tb

ARRAYS = ("scores", "winners", "lengths", "tie_break_depths")


def counted(results):
    """A row of (scores, winners, length, tie-break depth) for each game, from the arrays."""
    return list(zip(*(getattr(results, name).tolist() for name in ARRAYS), strict=True))


def replayed(results, indexes=None):
    """The same rows, from playing each game's moves by the plain rules."""
    rows = []
    for index in range(results.games) if indexes is None else indexes:
        record = results.replay(index)
        outcome = record.final.outcome
        winners = [seat in outcome.winners for seat in range(len(outcome.scores))]
        rows.append((list(outcome.scores), winners, len(record.moves), outcome.tie_break_depth))
    return rows


def totals(results):
    names = ("games", "wins", "draws", "decided_by", "mean_scores", "mean_length")
    return {name: getattr(results, name) for name in names}


def digest(results):
    hashed = hashlib.sha256()
    for name in ARRAYS:
        hashed.update(np.ascontiguousarray(getattr(results, name), dtype="<i4"))
    return hashed.hexdigest()[:16]


def summarize(summary, runs, keep=True):
    """A summary, such as `digest`, of each run of (start, games, seed)."""
    return [summary(tb.simulate(start, games, seed=seed, keep=keep)) for start, games, seed in runs]
