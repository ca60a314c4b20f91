import copy
import pickle
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pettingzoo.test import api_test, render_test, seed_test

import tonga_balls as tb
from processes import run_python
from tonga_balls.adapters.pettingzoo import env
from variants import both_games, some_games

pytestmark = pytest.mark.filterwarnings(
    "error",
    # PettingZoo 1.25 accepts a dict with a mask only from the games on a list of its own.
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    # The checker also looks at the agents of a finished game, who rightly have no legal action.
    "ignore:Action mask numpy array is all zeros",
)


@some_games
def test_conformance(game):
    api_test(env(game))
    seed_test(partial(env, game))


@both_games
def test_rendering(game, capsys):
    render_test(partial(env, game))
    assert capsys.readouterr().out
    text, picture = env(game, "ansi"), env(game, "rgb_array")
    text.reset(seed=1)
    picture.reset(seed=1)
    assert text.render() == str(game.start(1))
    assert len(np.unique(picture.render())) > 10


@some_games
def test_agents_follow_the_state_to_its_returns(game):
    record, table = tb.simulate(game.start(8), 1, seed=1).replay(0), env(game)
    table.reset(seed=8)
    for state, move in zip(record.states(), record.moves, strict=False):
        assert table.agent_selection == f"player_{state.to_move}"
        for seat, agent in enumerate(table.agents):
            seen = table.observe(agent)
            assert_array_equal(seen["observation"], state.observation(seat))
            legal = state.legal_actions() if seat == state.to_move else []
            assert seen["action_mask"].nonzero()[0].tolist() == legal
        table.step(np.int32(state.action(move)))
    rewards = {}
    for agent in table.agent_iter():
        _, rewards[agent], terminated, _, _ = table.last()
        assert terminated is True
        table.step(None)
    assert tuple(rewards[agent] for agent in table.possible_agents) == record.final.outcome.returns


@both_games
def test_an_illegal_action_changes_nothing(game):
    table = env(game)
    table.reset(seed=1)
    with pytest.raises(tb.IllegalMoveError):
        table.step(game.start(1).action_mask().argmin())
    assert (table.game_state, table.agent_selection) == (game.start(1), "player_0")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_in_mid_game_continues_identically(clone):
    table = env(tb.Balls(3))
    table.reset(seed=1)
    table.step(table.game_state.legal_actions()[0])
    twin = clone(table)
    assert (twin.game_state, twin.agent_selection) == (table.game_state, "player_1")
    table.reset()
    twin.reset()
    assert twin.game_state == table.game_state != tb.Balls(3).start(1)


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="game must be a game"):
        env("tonga")
    with pytest.raises(ValueError, match="render_mode must be"):
        env(tb.Tonga(), "window")


@pytest.mark.parametrize(
    ("adapter", "library", "extra"),
    [
        ("pettingzoo", "pettingzoo", "rl"),
        ("gymnasium", "gymnasium", "rl"),
        ("open_spiel", "pyspiel", "open-spiel"),
    ],
)
def test_each_adapter_names_its_missing_extra(adapter, library, extra):
    code = f"import sys; sys.modules[{library!r}] = None; import tonga_balls.adapters.{adapter}"
    assert f"pip install 'tonga-balls[{extra}]'" in run_python("-c", code).stderr.splitlines()[-1]
