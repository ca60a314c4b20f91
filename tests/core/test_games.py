"""A game is an immutable set of rules."""

import copy
import pickle

import numpy as np
import pytest

import tonga_balls as tb
from playthroughs import landmarks
from variants import ALL_GAMES, all_games, both_games, is_tonga, model_of, some_games


@all_games
def test_a_game_describes_and_rebuilds_itself(game):
    model = model_of(game)
    assert isinstance(game, tb.Game)
    assert {name: getattr(game, name) for name in game.options} == game.options
    assert (game.players, game.num_actions) == (model.players, model.num_actions)
    assert list(game.cells) == model.grid.cells
    assert list(game.palette) == list(model.palette)
    assert game.observation_shape == np.shape(model.position(game.start(0).board).observation())
    twins = [
        type(game)(**game.options),
        eval(repr(game), vars(tb).copy()),
        pickle.loads(pickle.dumps(game)),
        copy.deepcopy(game),
        game.start(0).game,
    ]
    for twin in twins:
        assert (twin, hash(twin), twin.options) == (game, hash(game), game.options)


def test_games_with_other_options_differ():
    assert len(set(ALL_GAMES)) == len(ALL_GAMES) > 486 + 48
    assert all(ALL_GAMES.count(game) == 1 for game in ALL_GAMES)
    assert tb.Tonga() != tb.Tonga().options


def test_defaults():
    tonga = {"size": 9, "diagonal": True, "islands": 3, "scoring": "sum", "ties": "next_island"}
    assert tb.Tonga().options == tonga
    assert tb.Balls().options == {"players": 2, "size": 7, "colors": 6, "claims": False}
    assert [tb.Balls(size=size, colors=None).colors for size in (5, 7, 9)] == [6, 6, 8]
    assert tb.Balls() == tb.Balls(colors=6)
    assert (tb.Tonga().num_actions, tb.Balls().num_actions) == (648, 29)


@pytest.mark.parametrize(("size", "islands"), [(7, 1), (9, 2), (11, 3)])
def test_taiji(size, islands):
    assert tb.Tonga.taiji(size) == tb.Tonga(
        size, diagonal=False, islands=islands, scoring="sum", ties="second_player"
    )


def test_taiji_is_nine_by_nine_by_default():
    assert tb.Tonga.taiji() == tb.Tonga.taiji(size=9)


@both_games
def test_a_game_cannot_be_changed(game):
    for name in [*game.options, "novel"]:
        with pytest.raises(AttributeError):
            setattr(game, name, 5)
    game.options["size"] = 5
    assert game.options["size"] == game.size != 5


def test_numpy_integers_serve_as_options_and_seeds():
    assert tb.Tonga(np.int8(5), islands=np.uint64(2)) == tb.Tonga(5, islands=2)
    assert tb.Balls().start(np.uint64(2**64 - 1)) == tb.Balls().start(2**64 - 1)


def test_tonga_starts_empty_whatever_the_seed():
    game = tb.Tonga(3)
    assert game.start() == game.start(7) == game.position(".../.../...")


def test_the_seed_picks_the_deal():
    game = tb.Balls()
    assert game.start(7) == game.start(seed=7) != game.start(8)
    assert game.start() != game.start()


@some_games
def test_position_rebuilds_any_state_at_the_start_of_a_turn(game):
    for state in landmarks(game).values():
        if is_tonga(game):
            assert game.position(state.board) == state
            assert game.position(state.board, to_move=state.to_move) == state
        elif state.phase == "turn":
            assert game.position(state.board, to_move=state.to_move, trays=state.trays) == state


def test_a_balls_position_defaults_to_seat_zero_and_empty_trays():
    game = tb.Balls(3, size=5, colors=4)
    state = game.position("r...r/...../...../...../.....")
    assert (state.to_move, state.turn, state.phase) == (0, 0, "turn")
    assert state.trays == ((0, 0, 0, 0),) * 3


def test_trays_may_be_an_array_of_any_layout():
    game, board = tb.Balls(size=5, colors=4), "/".join(["....."] * 5)
    trays = np.array([[1, 0], [2, 0], [3, 1], [0, 6]], dtype=np.uint8).T
    assert game.position(board, trays=trays).trays == ((1, 2, 3, 0), (0, 0, 1, 6))
