"""Any mix of moves, mistakes, saving and going back leaves the package and the model in step."""

import pickle
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import strategies
import tonga_balls as tb
from comparison import compare_move, compare_observations, compare_states, features
from variants import is_tonga, model_of

TONGA_POSITIONS = strategies.starts(strategies.tonga_games) | strategies.tonga_positions()
BALLS_POSITIONS = strategies.starts(strategies.balls_games) | strategies.balls_positions()
choices = st.integers(0, 1000)


class Table(RuleBasedStateMachine):
    def __init__(self, positions, reached):
        super().__init__()
        self.positions, self.reached = positions, reached
        self.earlier = []

    @initialize(data=st.data())
    def set_up(self, data):
        game, keywords = data.draw(self.positions)
        self.state = game.position(**keywords)
        self.model = model_of(game).position(**keywords)

    def attempt(self, move):
        self.earlier.append((self.state, self.model))
        self.state, self.model = compare_move(self.state, self.model, move)
        self.reached.update(features(self.model))

    @rule(picks=st.lists(choices, min_size=1, max_size=8))
    def play_legal_moves(self, picks):
        for pick in picks:
            if actions := self.model.legal_actions():
                self.attempt(actions[pick % len(actions)])

    @rule(data=st.data())
    def try_an_action(self, data):
        self.attempt(data.draw(st.integers(-2, self.state.game.num_actions + 1)))

    @rule(data=st.data())
    def try_a_text(self, data):
        game = self.state.game
        texts = strategies.tonga_texts(game) if is_tonga(game) else strategies.balls_texts
        self.attempt(data.draw(texts))

    @precondition(lambda self: not is_tonga(self.state.game))
    @rule(times=st.integers(1, 4))
    def try_to_pass(self, times):
        for _ in range(times):
            self.attempt("pass")

    @rule(pickled=st.booleans())
    def save_and_load(self, pickled):
        store = pickle if pickled else tb
        self.state = store.loads(store.dumps(self.state))

    @precondition(lambda self: self.earlier)
    @rule(pick=choices)
    def go_back(self, pick):
        self.state, self.model = self.earlier[pick % len(self.earlier)]

    @invariant()
    def agree(self):
        compare_states(self.state, self.model)
        compare_observations(self.state, self.model)


@pytest.mark.parametrize(
    ("positions", "wanted"),
    [
        pytest.param(TONGA_POSITIONS, {"score"}, id="tonga"),
        pytest.param(BALLS_POSITIONS, {"score", "claim", "forced", "second_push"}, id="balls"),
    ],
)
def test_package_and_model_stay_in_step(positions, wanted):
    reached = Counter()
    run_state_machine_as_test(
        lambda: Table(positions, reached),
        settings=settings(max_examples=100, stateful_step_count=20),
    )
    assert wanted <= set(reached)
