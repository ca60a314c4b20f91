"""A simulation's actions, positions and trajectories, against the reference model."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tonga_balls as tb
from comparison import compare_states
from strategies import balls_positions, tonga_positions
from variants import both_games, model_of, some_games


def actions_of(record):
    return list(map(tb.State.action, record.states(), record.moves))


def check_against_replay(results):
    records = [results.replay(index) for index in range(results.games)]
    longest = max(len(record.moves) for record in records)
    padded = [(actions_of(record) + [-1] * longest)[:longest] for record in records]
    assert (results.actions.tolist(), results.actions.dtype) == (padded, np.int16)
    for ply in (0, 3, 10**12):
        expected = [record.states()[min(ply, len(record.moves))] for record in records]
        assert list(results.positions(ply)) == expected
    assert list(results.positions()) == [record.final for record in records]
    positions, games, actions = results.trajectories()
    assert list(positions) == [state for record in records for state in record.states()]
    assert games.tolist() == [at for at, record in enumerate(records) for _ in record.states()]
    assert actions.tolist() == [a for record in records for a in [*actions_of(record), -1]]


@settings(max_examples=50)
@given(
    tonga_positions() | balls_positions(),
    st.sampled_from([None, tb.bots.Greedy()]),
    st.integers(0, 2**64 - 1),
    st.integers(0, 10**12),
)
def test_the_model_plays_the_actions_through_the_same_positions(position, bot, seed, first):
    game, keywords = position
    results = tb.simulate(game.position(**keywords), 20, bot, seed=seed, first_game=first)
    positions, games, actions = results.trajectories([-1])
    assert set(games) == {19}
    assert actions[:-1].tolist() == results.actions[19, : results.lengths[19]].tolist()
    model = model_of(game).position(**keywords)
    for state, action in zip(positions, actions.tolist(), strict=True):
        compare_states(state, model)
        model = model if action == -1 else model.play(action)
    assert model.is_over
    assert results.scores[19].tolist() == list(model.scores)


@some_games
def test_random_games_are_those_that_replay_gives(game):
    check_against_replay(tb.simulate(game, 70, seed=3, first_game=500))


@both_games
@pytest.mark.parametrize("bot", [None, tb.bots.Greedy()], ids=str)
def test_the_arrays_survive_books_sums_and_pickles(game, bot):
    book = tb.simulate(game, 7, seed=1).positions(3) + tb.simulate(game, 2, seed=1).positions(4)
    results = tb.simulate(book, 30, bot, seed=2, opening=1)
    before = pickle.dumps(results)
    check_against_replay(results)
    assert pickle.dumps(results) == before
    results += tb.simulate(book, 30, bot, seed=2, opening=1, first_game=30)
    check_against_replay(pickle.loads(pickle.dumps(results)))


def test_an_executor_gives_the_same_arrays():
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        for bot in (None, tb.bots.Greedy()):
            check_against_replay(tb.simulate(tb.Balls(size=5), 90, bot, seed=1, executor=pool))


@both_games
def test_the_last_positions_of_many_blocks_have_the_scores_that_were_counted(game):
    results = tb.simulate(game, 30_000, seed=4)
    assert results.positions().is_over.all()
    assert (results.positions().scores == results.scores).all()
    assert ((results.actions >= 0).sum(axis=1) == results.lengths).all()


@pytest.mark.parametrize("bot", [None, tb.bots.Greedy()], ids=str)
@pytest.mark.parametrize(
    "games",
    [slice(3), slice(None, None, -300), [900, 2, 2, -1], np.arange(1000) % 499 == 1, [], slice(0)],
    ids=["slice", "backwards", "indices", "mask", "none", "empty slice"],
)
def test_trajectories_come_in_the_order_asked_for(games, bot):
    results = tb.simulate(tb.Balls(size=5), 1000, bot, seed=1)
    positions, numbers, actions = results.trajectories(games)
    chosen = np.arange(1000)[games]
    assert list(positions) == [state for at in chosen for state in results.replay(at).states()]
    assert numbers[actions == -1].tolist() == chosen.tolist()


def test_games_without_a_move_have_one_position():
    over = tb.simulate(tb.Tonga(3), 1, seed=1).replay(0).final
    check_against_replay(tb.simulate(over, 2, seed=1))


def test_actions_are_read_only_and_made_once():
    results = tb.simulate(tb.Tonga(3), 5, seed=1)
    assert results.actions is results.actions
    with pytest.raises(ValueError, match="read-only"):
        results.actions[0, 0] = 1


def test_bad_requests_name_their_place():
    results = tb.simulate(tb.Tonga(3), 5, seed=1)
    with pytest.raises(IndexError, match="no game -6 among 5, at index 1"):
        results.trajectories([0, -6])
    with pytest.raises(TypeError, match="games are chosen by a slice"):
        results.trajectories(3)
    with pytest.raises(ValueError, match="ply must be from 0"):
        results.positions(-1)
    totals = tb.simulate(tb.Tonga(3), 5, keep=False)
    for look in (lambda: totals.actions, totals.positions, totals.trajectories):
        with pytest.raises(ValueError, match="keep=False"):
            look()


def test_too_many_positions_are_refused_with_a_slice_that_fits():
    results = tb.simulate(tb.Tonga(), 1_400_000, seed=1)
    with pytest.raises(ValueError, match=r"50,000,000: .*trajectories\(slice\(0, 1_000_000\)\)"):
        results.trajectories()
