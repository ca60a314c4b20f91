"""Intervals, ratings and the sequential test, by simulation where the truth is known."""

import itertools
import math

import numpy as np
import pytest

import tonga_balls as tb
from tonga_balls._contests.ratings import bradley_terry
from tonga_balls._native import Tally

TINY = tb.Tonga(3)


def half_points(rng, rotations, size, score, luck):
    """Games with this mean score. Each deal favours one side of each pair of seatings by `luck`."""
    tilt = rng.uniform(-luck, luck, (rotations, 1)) * np.resize([1, -1], size)
    thresholds = score + tilt - rng.random((rotations, size))
    return (1 + (thresholds > 0.05).astype(int) - (thresholds < -0.05)).astype(np.uint8).ravel()


def counted(points, size, sprt=None, fingerprints=None):
    tally, distinct = Tally(size, sprt), np.arange(len(points))
    fingerprints = distinct if fingerprints is None else fingerprints
    tally.add(np.asarray(points, np.uint8), fingerprints.astype(np.uint64))
    return tally


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for _, low, high in intervals])


@pytest.mark.parametrize("size", [2, 6])
@pytest.mark.parametrize("samples", [50, 400])
@pytest.mark.parametrize(("score", "luck"), [(0.5, 0), (0.5, 0.45), (0.65, 0.3), (0.9, 0.05)])
def test_intervals_cover_the_truth_95_times_in_100(size, samples, score, luck):
    rng = np.random.default_rng(1)
    runs = (counted(half_points(rng, samples, size, score, luck), size) for _ in range(2000))
    assert 0.93 <= coverage((tally.score() for tally in runs), score) <= 0.985


@pytest.mark.parametrize("usual", [(2, 2), (2, 0), (1, 1)])
@pytest.mark.parametrize("slip", [(0, 0), (1, 0), (0, 2)])
@pytest.mark.parametrize("repeats", [False, True])
def test_intervals_cover_the_truth_however_rare_a_slip_is(usual, slip, repeats):
    """Exactly, by the binomial chance of each number of slips among 200 pairs."""

    def interval(slips):
        fingerprints = np.arange(400)
        fingerprints[2 * slips :] *= not repeats
        return counted(slip * slips + usual * (200 - slips), 2, None, fingerprints).score()

    intervals = list(map(interval, range(60)))
    for rate in np.geomspace(1e-4, 0.1, 80):
        truth = (rate * sum(slip) + (1 - rate) * sum(usual)) / 4
        chances = (math.comb(200, n) * rate**n * (1 - rate) ** (200 - n) for n in range(60))
        covered = (low - 1e-12 <= truth <= high + 1e-12 for _, low, high in intervals)
        assert sum(itertools.compress(chances, covered)) >= 0.93


@pytest.mark.parametrize("players", [2, 3, 4])
def test_real_matches_cover_the_score_of_a_very_long_one(players):
    game, bots = tb.Balls(players, size=5), (tb.bots.Greedy(), tb.bots.Random())
    truth = tb.match(game, *bots, 300_000, seed=0)
    matches = [tb.match(game, *bots, 180, seed=seed) for seed in range(1, 1201)]
    for name in ("score", "elo"):
        true, found = getattr(truth, name).value, [getattr(match, name) for match in matches]
        assert 0.93 <= np.mean([each.low <= true <= each.high for each in found]) <= 0.985


def first(state, rng):
    return state.legal_actions()[0]


def slipping(state, rng):
    return rng.choice(state.legal_actions()) if rng.random() < 0.03 else first(state, rng)


def forfeiting(state, rng):
    return None if rng.random() < 0.1 else first(state, rng)


@pytest.mark.parametrize(
    ("bot", "other", "opening"),
    [(tb.bots.Level(5), tb.bots.Greedy(), 2), (slipping, first, 0), (forfeiting, first, 0)],
    ids=["repeating", "slipping", "forfeiting"],
)
def test_real_bots_that_repeat_are_covered(bot, other, opening):
    def play(games, seed):
        return tb.match(TINY, bot, other, games, opening=opening, on_error="forfeit", seed=seed)

    long = play(20_000, 0)
    truth = (long.wins[0] + long.draws / 2) / long.games
    scores = [play(200, seed).score for seed in range(1, 101)]
    assert long.distinct_games < 10_000
    assert long.score.value == truth
    assert np.mean([score.value for score in scores]) == pytest.approx(truth, abs=0.01)
    assert np.mean([score.low <= truth <= score.high for score in scores]) >= 0.93


@pytest.mark.parametrize("size", [2, 6])
@pytest.mark.parametrize("luck", [0, 0.35])
@pytest.mark.parametrize("elo", [0, 40])
def test_the_sequential_test_errs_5_times_in_100(size, luck, elo):
    rng, score = np.random.default_rng(2), 1 / (1 + 10 ** (-elo / 400))
    runs = (half_points(rng, 6000 // size, size, score, luck) for _ in range(1500))
    verdicts = [counted(points, size, (0, 40)).verdict for points in runs]
    assert None not in verdicts
    assert 0.025 <= verdicts.count(elo == 0) / len(verdicts) <= 0.065


@pytest.mark.parametrize("usual", [0, 1, 2], ids=["forfeits", "draws", "wins"])
@pytest.mark.parametrize("elo", [0, 40])
def test_the_sequential_test_keeps_its_errors_where_the_usual_game_repeats(usual, elo):
    rng, score = np.random.default_rng(3), 1 / (1 + 10 ** (-elo / 400))
    share = 0.85 if usual == 1 else 0.4
    verdicts = []
    for _ in range(400):
        is_usual = rng.random(20_000) < share
        is_won = rng.random(20_000) < (score - share * usual / 2) / (1 - share)
        games = np.where(is_usual, usual, 2 * is_won), np.where(is_usual, 0, np.arange(20_000))
        verdicts.append(counted(games[0], 2, (0, 40), games[1]).verdict)
    assert None not in verdicts
    assert verdicts.count(elo == 0) / len(verdicts) <= 0.065


@pytest.mark.parametrize("elo", [0, 4, 12, 20])
def test_a_match_that_a_test_has_stopped_covers_the_truth_too(elo):
    rng, score = np.random.default_rng(4), 1 / (1 + 10 ** (-elo / 400))
    runs = (counted(half_points(rng, 2000, 2, score, 0), 2, (0, 40)) for _ in range(1500))
    assert coverage((tally.score() for tally in runs), score) >= 0.93


def test_the_likelihood_ratio_is_that_of_the_best_fitting_distributions():
    counts, scores = np.array([30, 210, 480, 240, 40]), np.linspace(0, 1, 5)

    def best_fit(elo):
        """By the dual problem, on a fine grid."""
        offsets = scores - 1 / (1 + 10 ** (-elo / 400))
        return -np.max(np.log(1 + np.linspace(-1, 1, 200_001)[:, None] * offsets) @ counts)

    pairs = np.repeat([[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]], counts, axis=0)
    tally = counted(np.random.default_rng(1).permutation(pairs).ravel(), 2, (0, 5))
    assert sum(tally.results) == 2000
    assert tally.llr == pytest.approx(best_fit(5) - best_fit(0), abs=1e-4)


@pytest.mark.parametrize("games", [1, 2, 10, 10**6])
def test_a_sweep_has_finite_ratings_that_mirror(games):
    won, lost = (tb.Interval(*counted([n] * games, 2).elo()) for n in (2, 0))
    assert won.low < won.value < won.high < math.inf
    assert (won.low, won.value) == pytest.approx((-lost.high, -lost.value), rel=1e-4)


def test_the_ratings_expect_the_points_that_each_bot_scored():
    points = np.array([[0, 70.5, 20], [29.5, 0, 55], [80, 45, 0]])
    values, _ = bradley_terry(points)
    expected = (points + points.T) / (1 + 10 ** ((values - values[:, None]) / 400))
    assert expected.sum(axis=1) == pytest.approx(points.sum(axis=1))


@pytest.mark.parametrize(("bots", "games"), [(2, 10**7), (5, 10**6), (40, 2000)])
def test_perfect_scores_have_finite_ratings_in_order(bots, games):
    values, _ = bradley_terry(games * np.tri(bots, k=-1) + (1 - np.eye(bots)) / 2)
    assert np.isfinite(values).all()
    assert (np.diff(values) > 0).all()


def last(state, rng):
    return state.legal_actions()[-1]


@pytest.mark.parametrize(
    ("game", "bots", "games"),
    [
        (tb.Balls(size=5), [tb.bots.Greedy(), tb.bots.Random(), tb.bots.Random()], 120),
        (tb.Balls(3, size=5), [tb.bots.Greedy(), tb.bots.Greedy(), tb.bots.Random()], 240),
        (tb.Tonga(4), [first, last, last, last], 60),
    ],
    ids=["two seats", "three seats", "pairings with the same luck"],
)
def test_ratings_cover_those_of_a_very_long_tournament(game, bots, games):
    named = dict(zip("abcd", bots, strict=False))
    truth = tb.tournament(game, named, 200 * games, seed=0).standings["a"].elo.value
    found = [tb.tournament(game, named, games, seed=s).standings["a"].elo for s in range(1, 401)]
    assert 0.93 <= np.mean([each.low <= truth <= each.high for each in found]) <= 0.99
