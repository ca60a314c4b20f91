"""Elo ratings that fit all results at once: the Bradley-Terry model."""

import math

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.statistics import Z_95
from tonga_balls._core.values import Interval

_ELO_PER_LOGIT = 400 / math.log(10)
_MOST_STEPS = 200


def ratings(points: NDArray[np.float64]) -> list[Interval]:
    """Each bot's rating, where `points[a, b]` is what `a` scored against `b`. Their mean is 0."""
    bots = len(points)
    # One drawn game more in each pairing keeps a perfect score finite.
    points = points + (1 - np.eye(bots)) / 2
    games = points + points.T
    strengths = np.zeros(bots)
    for _ in range(_MOST_STEPS):
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * expected.T
        information = np.diag(weights.sum(axis=1)) - weights
        # Only differences are known, so the matrix is singular. This inverts it for a mean of 0.
        covariance = np.linalg.inv(information + 1 / bots) - 1 / bots
        step = covariance @ (points - games * expected).sum(axis=1)
        longest = np.abs(step).max()
        # Newton's method can overshoot where results are lopsided.
        strengths += step / max(longest, 1)
        if longest < 1e-7:
            break
    values = _ELO_PER_LOGIT * (strengths - strengths.mean())
    margins = _ELO_PER_LOGIT * Z_95 * np.sqrt(np.diag(covariance))
    return [
        Interval(value, value - margin, value + margin)
        for value, margin in zip(values.tolist(), margins.tolist(), strict=True)
    ]
