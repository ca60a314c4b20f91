"""A match's intervals and its sequential test, by simulation where the truth is known."""

import math

import numpy as np
import pytest

import tonga_balls as tb
from tonga_balls._core.statistics import elo_of, mean_score
from tonga_balls._native import Sets


def half_points(rng, sets, size, score, luck):
    """Games with this mean score. Each deal favours one side of each pair of seatings by `luck`."""
    tilt = rng.uniform(-luck, luck, (sets, 1)) * np.resize([1, -1], size)
    thresholds = score + tilt - rng.random((sets, size))
    return (1 + (thresholds > 0.05).astype(int) - (thresholds < -0.05)).astype(np.uint8).ravel()


def counted(points, size, sprt=None):
    sets = Sets(size, sprt)
    return sets, sets.add(points, np.arange(len(points), dtype=np.uint64))


@pytest.mark.parametrize("size", [2, 6])
@pytest.mark.parametrize("samples", [50, 400])
@pytest.mark.parametrize(("score", "luck"), [(0.5, 0), (0.5, 0.45), (0.65, 0.3), (0.9, 0.05)])
def test_intervals_cover_the_truth_95_times_in_100(size, samples, score, luck):
    rng, covered = np.random.default_rng(1), []
    for _ in range(3000):
        sets, _ = counted(half_points(rng, samples, size, score, luck), size)
        interval = mean_score(sets.counts)
        covered.append(interval.low <= score <= interval.high)
    assert 0.93 <= np.mean(covered) <= 0.97


@pytest.mark.parametrize("players", [2, 3, 4])
def test_real_matches_cover_the_score_of_a_very_long_one(players):
    game, bots = tb.Balls(players, size=5), (tb.bots.Greedy(), tb.bots.Random())
    truth = tb.match(game, *bots, 300_000, seed=0)
    matches = [tb.match(game, *bots, 180, seed=seed) for seed in range(1, 1201)]
    for name in ("score", "elo"):
        true, found = getattr(truth, name).value, [getattr(match, name) for match in matches]
        assert 0.93 <= np.mean([each.low <= true <= each.high for each in found]) <= 0.97


@pytest.mark.parametrize("size", [2, 6])
@pytest.mark.parametrize("luck", [0, 0.35])
@pytest.mark.parametrize("elo", [0, 40])
def test_the_sequential_test_errs_5_times_in_100(size, luck, elo):
    rng, score = np.random.default_rng(2), 1 / (1 + 10 ** (-elo / 400))
    runs = (half_points(rng, 6000 // size, size, score, luck) for _ in range(1500))
    verdicts = [counted(points, size, (0, 40))[0].verdict for points in runs]
    assert None not in verdicts
    assert 0.025 <= verdicts.count(elo == 0) / len(verdicts) <= 0.065


def test_the_likelihood_ratio_is_that_of_the_best_fitting_distributions():
    counts, scores = np.array([30, 210, 480, 240, 40]), np.linspace(0, 1, 5)

    def best_fit(elo):
        """By the dual problem, on a fine grid."""
        offsets = scores - 1 / (1 + 10 ** (-elo / 400))
        return -np.max(np.log(1 + np.linspace(-1, 1, 200_001)[:, None] * offsets) @ counts)

    pairs = np.repeat([[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]], counts, axis=0)
    sets, used = counted(
        np.random.default_rng(1).permutation(pairs).astype(np.uint8).ravel(), 2, (0, 5)
    )
    assert used == 2000
    assert sets.llr == pytest.approx(best_fit(5) - best_fit(0), abs=1e-4)


@pytest.mark.parametrize("sets", [1, 5, 10**6])
def test_a_sweep_has_finite_ratings_that_mirror(sets):
    won, lost = (elo_of(mean_score(c), 2 * sets) for c in ([0, 0, 0, 0, sets], [sets, 0, 0, 0, 0]))
    assert won.low < won.value < won.high < math.inf
    assert (won.low, won.value) == pytest.approx((-lost.high, -lost.value))
