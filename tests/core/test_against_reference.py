"""The package and the reference model agree, on played positions and on arbitrary ones."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import strategies
import tonga_balls as tb
from comparison import (
    MODEL_ERRORS,
    compare_move,
    compare_observations,
    compare_random_game,
    compare_states,
    features,
    start_both,
)
from variants import ALL_GAMES, all_games, model_of

seeds = st.integers(0, 2**32)


def set_up(position):
    game, keywords = position
    return game.position(**keywords), model_of(game).position(**keywords)


def assert_reached(reached, *wanted):
    assert [feature for feature in wanted if not reached[feature]] == []


@all_games
def test_a_random_game(game):
    seed, reached = ALL_GAMES.index(game), Counter()
    compare_random_game(*start_both(game, seed), random.Random(seed), reached)
    assert reached["score"] + reached["tie_break"] + reached["draw"] == 1


@settings(max_examples=60)
@given(strategies.tonga_positions(), seeds)
def test_arbitrary_tonga_positions(position, seed):
    state, model = set_up(position)
    compare_states(state, model)
    compare_observations(state, model)
    for action in random.Random(seed).sample(range(state.game.num_actions), 30):
        compare_move(state, model, action)


def test_close_tonga_endings():
    reached = Counter()

    @settings(max_examples=300)
    @given(strategies.close_tonga_endings())
    def compare(position):
        state, model = set_up(position)
        compare_states(state, model)
        reached.update(features(model))

    compare()
    assert_reached(reached, "score", "draw", "depth 1", "depth 2", "depth 5")


def test_arbitrary_balls_positions_and_the_games_from_them():
    reached = Counter()

    @settings(max_examples=300)
    @given(strategies.balls_positions(), seeds)
    def compare(position, seed):
        state, model = set_up(position)
        compare_observations(state, model)
        for action in range(state.game.num_actions):
            compare_move(state, model, action)
        compare_random_game(state, model, random.Random(seed), reached)

    compare()
    assert_reached(reached, "claim", "forced", "second_push")
    assert_reached(reached, "score", "tie_break", "draw", "partly shared win")


def test_every_action_all_through_a_round_of_passes():
    reached = Counter()
    games = strategies.balls_games.filter(lambda game: game.claims)

    @settings(max_examples=40)
    @given(strategies.balls_positions(games))
    def compare(position):
        state, model = set_up(position)
        while "pass" in state.legal_moves():
            state, model = compare_move(state, model, "pass")
            compare_observations(state, model)
            for action in range(state.game.num_actions):
                after, expected = compare_move(state, model, action)
                if after is not state:
                    compare_states(after, expected)
                    reached[model.phase, expected.phase] += 1

    compare()
    assert_reached(reached, ("claim", "claim"), ("claim", "turn"), ("claim", "forced"))
    assert_reached(reached, ("forced", "turn"), ("forced", "second_push"))


@pytest.mark.parametrize(
    "positions",
    [strategies.tonga_positions(), strategies.balls_positions()],
    ids=["tonga", "balls"],
)
def test_the_same_positions_are_refused(positions):
    reached = Counter()

    @settings(max_examples=200)
    @given(strategies.damaged(positions))
    def compare(position):
        game, keywords = position
        try:
            model = model_of(game).position(**keywords)
        except MODEL_ERRORS as error:
            with pytest.raises(getattr(tb, type(error).__name__)):
                game.position(**keywords)
            reached[type(error).__name__] += 1
        else:
            compare_states(game.position(**keywords), model)
            reached["valid"] += 1

    compare()
    assert_reached(reached, "valid", "ParseError", "InvalidPositionError")
