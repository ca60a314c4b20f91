"""Intervals around estimates."""

import math

from tonga_balls._core.values import Interval

Z_95 = 1.959963984540054
"""95% of a normal distribution lies within this many standard deviations."""


def wilson(successes: float, trials: int) -> Interval:
    """A proportion with its 95% Wilson interval."""
    rate, weight = successes / trials, Z_95**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    low, high = max(0.0, centre - margin), min(1.0, centre + margin)
    return Interval(rate, min(low, rate), max(high, rate))
