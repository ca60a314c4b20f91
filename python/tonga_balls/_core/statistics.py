"""Intervals around estimates."""

import math
from dataclasses import astuple

from tonga_balls._core.values import Interval

Z_95 = 1.959963984540054
"""95% of a normal distribution lies within this many standard deviations."""


def wilson(rate: float, trials: int) -> Interval:
    """A proportion with its 95% Wilson interval."""
    weight = Z_95**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    low, high = max(0.0, centre - margin), min(1.0, centre + margin)
    return Interval(rate, min(low, rate), max(high, rate))


def elo_of(score: Interval, games: int) -> Interval:
    """The difference in rating that a score means. One more drawn game keeps a sweep's finite."""

    def elo(share: float) -> float:
        return 400 * math.log10(share / (1 - share))

    if score.value > 0.5:
        value, low, high = astuple(
            elo_of(Interval(1 - score.value, 1 - score.high, 1 - score.low), games)
        )
        return Interval(-value, -high, -low)
    high = elo(score.high)
    if score.value > 0:
        return Interval(elo(score.value), elo(score.low), high)
    value = elo(0.5 / (games + 1))
    return Interval(value, 2 * value - high, high)
