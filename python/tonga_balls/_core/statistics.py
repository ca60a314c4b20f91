"""Intervals around estimates."""

import math
import operator
from collections.abc import Sequence
from dataclasses import astuple

from tonga_balls._core.values import Interval

Z_95 = 1.959963984540054
"""95% of a normal distribution lies within this many standard deviations."""


def wilson(successes: float, trials: float) -> Interval:
    """A proportion with its 95% Wilson interval."""
    rate, weight = successes / trials, Z_95**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    low, high = max(0.0, centre - margin), min(1.0, centre + margin)
    return Interval(rate, min(low, rate), max(high, rate))


def mean_score(counts: Sequence[int]) -> Interval:
    """The mean score of sets of games, given how many sets there are with each half point.

    It is the Wilson interval of as many coin tosses as would have the same standard error.
    """
    values = [step / (len(counts) - 1) for step in range(len(counts))]
    samples = sum(counts)
    mean = sum(map(operator.mul, values, counts)) / samples
    # Two thirds of a game at each end keep the variance above 0 where all samples agree.
    pad = 4 / 3 / (len(counts) - 1)
    padded = (mean * samples + pad) / (samples + 2 * pad)
    weighted = zip([*values, 0, 1], [*counts, pad, pad], strict=True)
    variance = sum(count * (value - padded) ** 2 for value, count in weighted) / (samples + 2 * pad)
    tosses = samples * padded * (1 - padded) / variance
    _, low, high = astuple(wilson(mean * tosses, tosses))
    return Interval(mean, min(low, mean), max(high, mean))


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
