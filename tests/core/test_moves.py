"""Moves, their text, their actions, and the sequence of legal ones."""

import copy
import pickle
import random
from collections.abc import Sequence

import numpy as np
import pytest

import tonga_balls as tb
from playthroughs import landmarks
from variants import all_games, both_games, is_tonga, model_of, some_games


def is_playable(state, move):
    try:
        state.play(move)
    except tb.IllegalMoveError:
        return False
    return True


@all_games
def test_masks_actions_and_moves_agree_in_every_phase(game):
    for state in landmarks(game).values():
        actions = state.legal_actions()
        assert np.flatnonzero(state.action_mask()).tolist() == actions
        assert [state.action(move) for move in state.legal_moves()] == actions
        assert len(state.legal_moves()) == len(actions)
        assert state.is_over == (not actions)


@some_games
def test_play_accepts_the_legal_actions_and_no_others(game):
    candidates = range(-1, game.num_actions + 1)
    for state in landmarks(game).values():
        actions, moves = state.legal_actions(), state.legal_moves()
        assert type(actions) is list
        assert all(type(action) is int for action in actions)
        assert [action for action in candidates if is_playable(state, action)] == actions
        assert [action for action in candidates if action in moves] == actions


@some_games
def test_every_form_of_a_move_plays_alike(game):
    for state in landmarks(game).values():
        for move in state.legal_moves()[::7]:
            action = state.action(move)
            for form in (str(move), action, np.int16(action), np.uint64(action), np.str_(move)):
                assert state.play(form) == state.play(move)
                assert state.preview(form) == state.preview(move)
                assert form in state.legal_moves()


@some_games
def test_actions_and_moves_convert_whether_legal_or_not(game):
    model_game = model_of(game)
    actions = model_game.placements if is_tonga(game) else range(game.num_actions)
    for name in ("start", "second", "over"):
        state = landmarks(game)[name]
        model = model_game.position(state.board)
        for action in actions:
            move = state.move(action)
            assert str(move) == model.move(action)
            assert state.action(move) == state.action(str(move)) == action


def test_a_pair_that_is_no_placement_has_no_action():
    state = tb.Tonga(diagonal=False).start()
    for text in ("a1,c1", "a1,b2", "i9,j9"):
        with pytest.raises(tb.IllegalMoveError):
            state.action(text)
    for action in (-1, 0, 4 * 81):  # Action 0 points north from the top row.
        with pytest.raises(tb.IllegalMoveError):
            state.move(action)


@some_games
def test_legal_moves_behave_as_a_list_does(game):
    for state in landmarks(game).values():
        moves = state.legal_moves()
        expected = [state.move(action) for action in state.legal_actions()]
        size = len(expected)
        assert isinstance(moves, Sequence)
        assert bool(moves) == bool(expected)
        assert list(moves) == list(moves) == expected
        assert list(reversed(moves)) == expected[::-1]
        assert [moves[index] for index in range(-size, size)] == expected * 2
        for part in np.s_[:, 1:, :-1, ::-1, 1:9:2, -3:, 5:2, -(10**30) : 10**30, -2::-3]:
            assert list(moves[part]) == expected[part]
        for index in (size, -size - 1, 10**30, -(10**30)):
            with pytest.raises(IndexError):
                moves[index]


@both_games
def test_legal_moves_can_be_searched_and_sampled(game):
    moves = game.start(0).legal_moves()
    assert moves.index(moves[np.int64(1)]) == 1
    assert moves.count(moves[1]) == 1
    assert random.Random(1).choice(moves) == random.Random(1).choice(list(moves))
    assert random.Random(1).sample(moves, 2) == random.Random(1).sample(list(moves), 2)
    with pytest.raises(ValueError, match="not"):
        landmarks(game)["over"].legal_moves().index(moves[0])


@both_games
@pytest.mark.parametrize("move", ["", "nonsense", "z1,z2", "\ud800", -1, 10**30], ids=ascii)
def test_what_play_refuses_is_not_in_legal_moves(game, move):
    assert move not in game.start(0).legal_moves()


@pytest.mark.parametrize(
    ("kind", "fields", "text"),
    [
        (tb.TongaMove, {"white": "e5", "black": "e6"}, "e5,e6"),
        (tb.TongaMove, {"white": "k11", "black": "j10"}, "k11,j10"),
        (tb.BallsMove, {"line": "4", "way": "L"}, "4L"),
        (tb.BallsMove, {"line": "d", "way": "U"}, "dU"),
        (tb.BallsMove, {"line": None, "way": None}, "pass"),
    ],
)
def test_a_move_is_an_immutable_value(kind, fields, text):
    move = kind(*fields.values())
    assert str(move) == text
    assert {name: getattr(move, name) for name in fields} == fields
    for twin in (kind(**fields), pickle.loads(pickle.dumps(move)), copy.deepcopy(move)):
        assert (twin, hash(twin)) == (move, hash(move))
    for name in fields:
        with pytest.raises(AttributeError):
            setattr(move, name, "a")


def test_moves_are_equal_when_their_notation_is():
    starts = [tb.Tonga(3).start(), tb.Tonga(4).start().play("a1,a2")]
    moves = [move for start in starts for move in start.legal_moves()]
    for size in (5, 7):
        moves += map(tb.Balls(size=size).start(0).move, range(4 * size + 1))
    for one in moves:
        assert [one == other for other in moves] == [str(one) == str(other) for other in moves]
    assert len(set(moves)) == len(set(map(str, moves)))


def test_a_move_belongs_to_no_state():
    small = tb.Tonga(3).start()
    move = small.move(small.action("a1,b2"))
    large = tb.Tonga(11).start().play("k11,k10").play(move)
    assert (large["a1"], large["b2"]) == ("w", "b")
