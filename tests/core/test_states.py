"""A state is an immutable value that describes itself."""

import copy
import pickle
import re
from itertools import combinations

import numpy as np
import pytest

import tonga_balls as tb
from playthroughs import landmarks, playthrough
from variants import ALL_GAMES, all_games, both_games, is_tonga, some_games


@all_games
def test_states_survive_saving_in_every_phase(game):
    for state in landmarks(game).values():
        text = tb.dumps(state)
        assert re.fullmatch(r"[A-Za-z0-9._~-]{1,200}", text)
        for twin in (tb.loads(text), pickle.loads(pickle.dumps(state))):
            assert (twin, hash(twin), twin.game, tb.dumps(twin)) == (state, hash(state), game, text)
            assert twin.legal_actions() == state.legal_actions()
        assert game.position(str(state)).board == state.board


@some_games
def test_a_copy_continues_identically(game):
    states, actions = playthrough(game)
    copiers = [copy.copy, copy.deepcopy, lambda state: tb.loads(tb.dumps(state))]
    copiers += [
        lambda state, protocol=protocol: pickle.loads(pickle.dumps(state, protocol))
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1)
    ]
    for copier in copiers:
        state = states[0]
        for action, expected in zip(actions, states[1:], strict=True):
            state = copier(state).play(action)
            assert state == expected


@some_games
def test_states_that_differ_are_unequal(game):
    for one, other in combinations(playthrough(game)[0], 2):
        assert one != other
        assert tb.dumps(one) != tb.dumps(other)


def test_the_rules_are_part_of_a_state():
    starts = [game.start(0) for game in ALL_GAMES]
    assert len(set(starts)) == len({tb.dumps(state) for state in starts}) == len(ALL_GAMES)
    assert tb.Tonga().start() != tb.Tonga(ties="draw").start()


def test_trays_and_the_mover_are_part_of_a_state():
    game, board = tb.Balls(size=5, colors=4), "r...r/...../...../...../....."
    assert game.position(board) != game.position(board, to_move=1)
    assert game.position(board) != game.position(board, trays=[[0, 0, 0, 0], [0, 0, 0, 1]])


def test_a_state_holds_no_history():
    start = tb.Tonga().start()
    one, other = start.play("a1,a2").play("e5,f6"), start.play("e5,f6").play("a1,a2")
    assert (one, hash(one), tb.dumps(one)) == (other, hash(other), tb.dumps(other))


@both_games
def test_a_state_cannot_be_changed(game):
    state = game.start(0)
    for name in ("board", "to_move", "game", "novel"):
        with pytest.raises(AttributeError):
            setattr(state, name, 1)
    with pytest.raises(TypeError):
        state["a1"] = None
    state.legal_actions().clear()
    state.play(state.legal_actions()[0])
    assert state == game.start(0)


@both_games
def test_the_public_types(game):
    state = landmarks(game)["over"]
    move = game.start(0).legal_moves()[0]
    assert type(state) is (tb.TongaState if is_tonga(game) else tb.BallsState)
    assert type(move) is (tb.TongaMove if is_tonga(game) else tb.BallsMove)
    assert isinstance(state.outcome, tb.Outcome)
    kinds = [tb.Game, tb.State, tb.Move]
    found = [[kind for kind in kinds if isinstance(value, kind)] for value in (game, state, move)]
    assert found == [[tb.Game], [tb.State], [tb.Move]]


@some_games
def test_cells_are_read_by_name(game):
    state = landmarks(game)["middle"]
    letters = [None if letter == "." else letter for letter in state.board.replace("/", "")]
    assert [state[cell] for cell in game.cells] == letters


@some_games
def test_the_diagram_has_coordinates(game):
    words = str(landmarks(game)["middle"]).split()
    assert {cell[0] for cell in game.cells} | {cell[1:] for cell in game.cells} <= set(words)


@some_games
def test_an_outcome_is_a_zero_sum_value(game):
    state = landmarks(game)["over"]
    assert state.outcome == pickle.loads(pickle.dumps(state)).outcome
    assert state.outcome.scores == state.scores
    assert sum(state.outcome.returns) == pytest.approx(0)


def test_islands_are_frozen_sets_of_names():
    islands = tb.Tonga(3).position("ww./..w/bbb").islands(0)
    assert list(islands) == [{"a3", "b3"}, {"c2"}]
    assert all(type(island) is frozenset for island in islands)


@some_games
def test_arrays_have_the_stated_shape_and_belong_to_the_caller(game):
    state = landmarks(game)["middle"]
    for make, shape, dtype in [
        (state.observation, game.observation_shape, np.int8),
        (state.action_mask, (game.num_actions,), np.bool_),
    ]:
        array = make()
        assert (array.shape, array.dtype) == (shape, dtype)
        before = array.copy()
        array[...] = ~array
        assert np.array_equal(make(), before)
        assert np.array_equal(array, ~before)
