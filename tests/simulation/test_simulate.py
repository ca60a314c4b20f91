"""`simulate` and its results."""

import json
import math
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import tonga_balls as tb
from per_game import ARRAYS, counted, replayed, totals
from playthroughs import landmarks
from variants import both_games, is_tonga, some_games


@some_games
def test_the_totals_add_up_the_games(game):
    results = tb.simulate(game, 3001, seed=1)
    shared = results.winners.sum(axis=1) > 1
    by_tie_break = results.tie_break_depths > 0
    assert isinstance(results, tb.Results)
    assert (results.games, results.seed) == (3001, 1)
    assert list(results.wins) == results.winners[~shared].sum(axis=0).tolist()
    assert results.draws == shared.sum()
    assert Counter(results.decided_by) == Counter(
        score=(~shared & ~by_tie_break).sum(), tie_break=by_tie_break.sum(), draw=shared.sum()
    )
    assert list(results.mean_scores) == pytest.approx(results.scores.mean(axis=0).tolist())
    assert results.mean_length == pytest.approx(results.lengths.mean())


@some_games
def test_the_arrays_have_the_stated_shapes(game):
    results = tb.simulate(game, 5, seed=1)
    assert [(getattr(results, name).shape, getattr(results, name).dtype) for name in ARRAYS] == [
        ((5, game.players), np.int32),
        ((5, game.players), np.bool_),
        ((5,), np.int32),
        ((5,), np.int32),
    ]


@both_games
def test_no_later_call_changes_an_array(game):
    results = tb.simulate(game, 100, seed=1)
    arrays = [getattr(results, name) for name in ARRAYS]
    before = [array.copy() for array in arrays]
    del results
    tb.simulate(game, 100, seed=2)
    assert all(map(np.array_equal, arrays, before))


@pytest.mark.parametrize("games", [1, 10, 5000])
def test_win_rates_have_wilson_intervals(games):
    results, z = tb.simulate(tb.Balls(3), games, seed=1), 1.959964
    for seat, wins in enumerate(results.wins):
        centre = (wins + z**2 / 2) / (games + z**2)
        spread = z * math.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
        rate = results.win_rate(seat)
        assert rate.value == wins / games
        assert (rate.low, rate.high) == pytest.approx((centre - spread, centre + spread), abs=1e-4)
        assert 0 <= rate.low <= rate.value <= rate.high <= 1


@both_games
def test_a_game_does_not_depend_on_how_many_are_played(game):
    rows = counted(tb.simulate(game, 20_000, seed=3))
    for games in (1, 7, 8, 9, 63, 64, 65, 1025, 16_385):
        assert counted(tb.simulate(game, games, seed=3)) == rows[:games]


@both_games
def test_threads_change_nothing(game):
    expected = tb.simulate(game, 40_001, seed=3, threads=1)
    for threads in (2, 7, None):
        results = tb.simulate(game, 40_001, seed=3, threads=threads)
        assert all(np.array_equal(getattr(results, a), getattr(expected, a)) for a in ARRAYS)
        lean = tb.simulate(game, 40_001, seed=3, threads=threads, keep=False)
        assert totals(lean) == totals(results) == totals(expected)


@both_games
def test_late_games_replay_as_counted(game):
    results = tb.simulate(game, 140_000, seed=4, threads=3)
    for index in (255, 256, 4096, 65_535, 65_536, 131_072, np.int64(139_999)):
        record = results.replay(index)
        assert isinstance(record, tb.Record)
        assert list(record.final.scores) == results.scores[index].tolist()
        assert len(record.moves) == results.lengths[index]


@both_games
def test_neighbouring_seeds_share_no_games(game):
    seeds = [0, 1, 2, 2**32, 2**32 + 1, 2**63, 2**64 - 2, 2**64 - 1]
    runs = [tb.simulate(game, 100, seed=seed) for seed in seeds]
    assert [results.seed for results in runs] == seeds
    records = [results.replay(index) for results in runs for index in range(100)]
    assert len({tuple(record.moves) for record in records}) == len(records)
    assert len({record.start for record in records}) == (1 if is_tonga(game) else len(records))


@both_games
def test_a_seed_that_the_library_picks_is_fresh_and_repeats_the_run(game):
    before = random.getstate()
    runs = [tb.simulate(game, 10) for _ in range(20)]
    assert random.getstate() == before
    assert len({results.seed for results in runs}) == 20
    for results in runs:
        assert 0 <= results.seed < 2**53
        assert counted(tb.simulate(game, 10, seed=results.seed)) == counted(results)


@both_games
def test_games_start_from_a_given_state(game):
    for state in landmarks(game).values():
        results = tb.simulate(state, 3, seed=1)
        assert [results.replay(index).start for index in range(3)] == [state] * 3


@both_games
def test_a_finished_start_gives_games_of_no_moves(game):
    state = landmarks(game)["over"]
    results = tb.simulate(state, 3, seed=1)
    assert results.lengths.tolist() == [0, 0, 0]
    assert results.scores.tolist() == [list(state.scores)] * 3


@both_games
def test_random_bots_may_be_named(game):
    for bots in (tb.bots.Random(), [tb.bots.Random()] * game.players):
        results = tb.simulate(game, 20, bots, seed=1)
        assert counted(results) == replayed(results)
        assert len({tuple(results.replay(index).moves) for index in range(20)}) == 20


@both_games
def test_without_keep_there_are_only_totals(game):
    results = tb.simulate(game, 10, seed=1, keep=False)
    for name in ARRAYS:
        with pytest.raises(ValueError, match="keep"):
            getattr(results, name)
    with pytest.raises(ValueError, match="keep"):
        results.replay(0)
    assert str(results) == str(tb.simulate(game, 10, seed=1))


@both_games
def test_the_table_shows_the_run(game):
    results = tb.simulate(game, 4321, seed=987)
    table = str(results).replace(",", "")
    for number in (4321, 987, *results.wins):
        assert str(number) in table


@both_games
def test_totals_are_plain_python_values(game):
    results = tb.simulate(game, 10, seed=1)
    assert json.loads(json.dumps(totals(results)))["wins"] == list(results.wins)


@both_games
def test_results_can_be_pickled(game):
    results = tb.simulate(game, 10, seed=1)
    twin = pickle.loads(pickle.dumps(results))
    assert (totals(twin), counted(twin)) == (totals(results), counted(results))
    assert twin.replay(9) == results.replay(9)
