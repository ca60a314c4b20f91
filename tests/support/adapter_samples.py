"""One of each adapter in mid-game, and how it goes on from there."""

import gymnasium
import pyspiel

import tonga_balls as tb
import tonga_balls.adapters.gymnasium
import tonga_balls.adapters.open_spiel
from tonga_balls.adapters.pettingzoo import env as pettingzoo_env

TONGA, BALLS = tb.Tonga(4), tb.Balls(3, size=5, claims=True)


def games_of(adapter):
    inner = getattr(adapter, "unwrapped", adapter)
    states = inner.batch if hasattr(inner, "batch") else [inner.game_state]
    return [state and tb.dumps(state) for state in states]


def step_single(env):
    _, reward, terminated, *_ = env.step(env.unwrapped.action_masks().argmax())
    if terminated:
        env.reset()
    return [tb.dumps(env.unwrapped.game_state), reward]


def step_vector(envs):
    rewards = envs.step(envs.action_masks().argmax(axis=1))[1]
    return [*map(tb.dumps, envs.batch), *rewards.tolist()]


def step_pettingzoo(env):
    seen, reward, terminated, *_ = env.last()
    env.step(None if terminated else seen["action_mask"].argmax())
    if not env.agents:
        env.reset()
    return [tb.dumps(env.unwrapped.game_state), reward]


def step_open_spiel(state):
    if not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    return [state.game_state and tb.dumps(state.game_state), *state.returns()]


def gymnasium_env(make, game, **keywords):
    return make(f"tonga_balls/{type(game).__name__}-v0", game=game, seat=None, **keywords)


def started(env):
    env.reset(seed=1)
    return env


def adapters(game):
    """By name, a function that makes the adapter and one that steps it."""
    name = f"python_{type(game).__name__.lower()}"
    greedy = {"opponent": tb.bots.Greedy()}
    return {
        "gymnasium": (lambda: started(gymnasium_env(gymnasium.make, game, **greedy)), step_single),
        "vector": (
            lambda: started(gymnasium_env(gymnasium.make_vec, game, num_envs=2)),
            step_vector,
        ),
        "greedy vector": (
            lambda: started(gymnasium_env(gymnasium.make_vec, game, num_envs=2, **greedy)),
            step_vector,
        ),
        "pettingzoo": (lambda: started(pettingzoo_env(game)), step_pettingzoo),
        "open_spiel": (
            lambda: pyspiel.load_game(name, game.options).new_initial_state(),
            step_open_spiel,
        ),
    }


ADAPTERS = {
    f"{kind}, {type(game).__name__}": pair
    for game in (TONGA, BALLS)
    for kind, pair in adapters(game).items()
}
