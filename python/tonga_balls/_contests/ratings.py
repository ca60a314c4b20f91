"""Elo ratings that fit all results at once: the Bradley-Terry model."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from tonga_balls._contests.pairing import Pairing
from tonga_balls._core.values import Interval

_ELO_PER_LOGIT = 400 / math.log(10)
_MAX_STEPS = 200


def ratings(pairings: Mapping[tuple[int, int], Pairing]) -> list[Interval]:
    """Each bot's rating, with a mean of 0. The key of a pairing is its two bots' indices."""
    if len(pairings) == 1:
        (elo,) = (pairing.elo() for pairing in pairings.values())
        value, low, high = elo.value / 2, elo.low / 2, elo.high / 2
        return [Interval(value, low, high), Interval(0 - value, -high, -low)]
    first, second = np.array(list(pairings)).T
    losses, draws, wins = np.array([each.tally.results for each in pairings.values()]).T
    points = np.zeros((second.max() + 1,) * 2)
    # One drawn game more in each pairing keeps a perfect score finite.
    points[first, second], points[second, first] = wins + (draws + 1) / 2, losses + (draws + 1) / 2
    values, covariance = bradley_terry(points)

    # Each pairing's interval moves the ratings as far as a change in its result would. Those moves
    # add up as errors do (the method of variance estimates recovery; Zou and Donner, 2008).
    information = points[first, second] * points[second, first] / (wins + draws + losses + 1)
    influence = (covariance[:, first] - covariance[:, second]) * information
    elos = [pairing.elo() for pairing in pairings.values()]
    below, above = np.array([(elo.value - elo.low, elo.high - elo.value) for elo in elos]).T
    residuals = _residuals_by_deal(list(pairings.values()))
    down = _totals(influence * np.where(influence > 0, below, above), residuals)
    up = _totals(influence * np.where(influence > 0, above, below), residuals)
    return list(map(Interval, values.tolist(), (values - down).tolist(), (values + up).tolist()))


def bradley_terry(points: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The ratings where `a` scored `points[a, b]` against `b`, and their logits' covariance."""
    bots, games = len(points), points + points.T
    strengths = np.zeros(bots)
    for _ in range(_MAX_STEPS):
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
    return _ELO_PER_LOGIT * (strengths - strengths.mean()), covariance


def _residuals_by_deal(pairings: list[Pairing]) -> NDArray[np.float64]:
    """A row for each pairing: how far each deal's score lay from the mean, scaled to length 1."""
    seatings = len(pairings[0].job.seatings)
    residuals = np.zeros((len(pairings), pairings[0].games // seatings))
    for row, pairing in zip(residuals, pairings, strict=True):
        if deals := pairing.games // seatings:
            scores = pairing.half_points()[: deals * seatings].reshape(deals, seatings).sum(axis=1)
            row[:deals] = scores - scores.mean()
            row /= np.linalg.norm(row) or 1
    return residuals


def _totals(errors: NDArray[np.float64], residuals: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each row's combined error. Pairings share their deals, so their errors may be correlated."""
    return np.array([max(np.linalg.norm(row), np.linalg.norm(row @ residuals)) for row in errors])
