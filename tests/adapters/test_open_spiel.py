import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import tonga_balls as tb
import tonga_balls.adapters.open_spiel
from variants import ALL_GAMES, both_games, is_tonga, label, some_games

pytestmark = pytest.mark.filterwarnings("error")


def load(game):
    points = {"head_start": ":".join(map(str, game.head_start))} if game.head_start else {}
    return pyspiel.load_game(f"python_{type(game).__name__.lower()}", game.options | points)


def dealt(game, seed=0x01020304):
    state = load(game).new_initial_state()
    for byte in () if is_tonga(game) else seed.to_bytes(4):
        state.apply_action(byte)
    return state


@some_games
def test_conformance(game):
    pyspiel.random_sim_test(load(game), num_sims=1, serialize=True, verbose=False)


def test_every_set_of_rules_survives_a_game_string():
    for game in ALL_GAMES:
        assert pyspiel.load_game(str(load(game))).rules == game
    assert pyspiel.load_game("python_tonga").rules == tb.Tonga()
    assert pyspiel.load_game("python_balls(size=9)").rules == tb.Balls(size=9)
    with pytest.raises(ValueError, match="size must be"):
        pyspiel.load_game("python_balls(size=6)")


@some_games
def test_states_follow_the_game(game):
    theirs, record = dealt(game), tb.simulate(game.start(0x01020304), 1, seed=1).replay(0)
    for state, move in zip(record.states(), record.moves, strict=False):
        action, seat = state.action(move), state.to_move
        assert (theirs.current_player(), theirs.legal_actions()) == (seat, state.legal_actions())
        assert theirs.observation_tensor(1) == state.observation(1).ravel().tolist()
        assert tb.loads(theirs.observation_string(0)) == state
        theirs.apply_action(action)
        assert theirs.action_to_string(seat, action) == str(move)
    assert theirs.is_terminal()
    assert tuple(theirs.returns()) == record.final.outcome.returns


@both_games
@pytest.mark.parametrize(
    "clone", [pyspiel.State.clone, copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))]
)
def test_a_copy_continues_identically(game, clone):
    state = load(game).new_initial_state()
    for _ in range(7):
        action, twin = state.legal_actions()[-1], clone(state)
        for each in (state, twin):
            each.apply_action(action)
        assert (twin.game_state, twin.history()) == (state.game_state, state.history())
    twin = pickle.loads(pickle.dumps(load(game)))
    assert (twin.rules, str(twin.new_initial_state())) == (
        game,
        str(load(game).new_initial_state()),
    )


def test_a_pickle_keeps_a_position_that_was_assigned():
    state = load(tb.Balls()).new_initial_state()
    state.game_state = tb.Balls().start(7)
    state.apply_action(state.legal_actions()[0])
    assert pickle.loads(pickle.dumps(state)).game_state == state.game_state


@both_games
def test_an_illegal_action_changes_nothing(game):
    for state in (load(game).new_initial_state(), dealt(game)):
        before = str(state), state.history()
        with pytest.raises(tb.IllegalMoveError):
            state.apply_action(999)
        assert (str(state), state.history()) == before


@pytest.mark.parametrize("game", [tb.Tonga(4), tb.Balls(3, size=5, claims=True)], ids=label)
def test_open_spiels_own_searches_play_a_game(game):
    state, rng = dealt(game), np.random.RandomState(1)
    theirs = state.get_game()
    in_python = mcts.MCTSBot(theirs, 2, 20, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    in_cpp = pyspiel.MCTSBot(
        theirs, pyspiel.RandomRolloutEvaluator(1, 1), 2, 20, 10, False, 1, False
    )
    start, actions = state.game_state, []
    while not state.is_terminal():
        search = in_cpp if state.current_player() else in_python
        actions.append(search.mcts_search(state).best_child().action)
        state.apply_action(actions[-1])
    assert tuple(state.returns()) == tb.Record(start, actions).final.outcome.returns


def test_an_observation_can_say_whose_it_is():
    shape = load(tb.Balls(3)).observation_tensor_shape()
    game = pyspiel.load_game("python_balls(players=3,observe_seat=true)")
    assert game.observation_tensor_shape() == [shape[0] + 3, *shape[1:]]
    state = game.new_initial_state()
    for _ in range(4):
        state.apply_action(1)
    seen = np.reshape([state.observation_tensor(seat) for seat in range(3)], (3, -1, 49))
    assert (seen[:, -3:] == np.eye(3)[:, :, None]).all()


def test_the_text_of_a_state_shows_the_trays_and_the_mover():
    state = dealt(tb.Balls())
    state.apply_action(state.legal_actions()[0])
    assert "To move: 1" in str(state)
    assert "Trays: " in str(state)
