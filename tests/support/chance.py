"""Tests of frequencies. Their samples are seeded, and their limits leave luck no real part."""

from collections import Counter

# Chance goes this many standard deviations from the mean about once in 500 million trials.
LIMIT = 6


def assert_distributed(samples, probabilities):
    """Pearson's chi-squared test of hashable samples against a dict of their probabilities."""
    counts = Counter(samples)
    assert set(counts) <= set(probabilities)
    bins = [(counts[value], share * counts.total()) for value, share in probabilities.items()]
    # The test needs a fair number in each bin, so rare values share the smallest common one's.
    bins.sort(key=lambda found_and_expected: found_and_expected[1])
    rare = sum(expected < 10 for _, expected in bins) + 1
    bins = [tuple(map(sum, zip(*bins[:rare], strict=True))), *bins[rare:]]
    chi_squared = sum((found - expected) ** 2 / expected for found, expected in bins)
    # Wilson and Hilferty: the cube root of chi-squared is close to normal.
    freedom = len(bins) - 1
    variance = 2 / (9 * freedom)
    deviations = ((chi_squared / freedom) ** (1 / 3) - (1 - variance)) / variance**0.5
    assert deviations < LIMIT


def assert_uniform(samples, values):
    assert_distributed(samples, dict.fromkeys(values, 1 / len(values)))
