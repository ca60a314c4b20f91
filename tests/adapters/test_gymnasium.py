import copy
import pickle
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from numpy.testing import assert_array_equal

import tonga_balls as tb
import tonga_balls.adapters.gymnasium
from cluster_bots import any_action
from samples import flat
from variants import both_games, label, some_games

pytestmark = pytest.mark.filterwarnings("error")


def name(game):
    return f"tonga_balls/{type(game).__name__}-v0"


def make(game, **keywords):
    return gymnasium.make(name(game), game=game, **keywords).unwrapped


def make_vec(game, count, **keywords):
    return gymnasium.make_vec(name(game), count, game=game, **keywords)


def first_action(state, rng):
    return state.legal_actions()[0]


def answered(state, seat):
    while not state.is_over and state.to_move != seat:
        state = state.play(first_action(state, None))
    return state


def reward_in(state, seat):
    return state.outcome.returns[seat] if state.is_over else 0


@some_games
def test_conformance(game):
    check_env(make(game, seat=None), skip_render_check=True)


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Balls()], ids=label)
def test_conformance_of_the_defaults_with_rendering(game):
    env = gymnasium.make(name(game)).unwrapped
    check_env(env)
    assert env.game == game
    (frame,) = {frame.shape for frame in rendered(make_vec(game, 2, render_mode="rgb_array"))}
    assert frame[2] == 3


def rendered(envs):
    envs.reset()
    return envs.render()


@some_games
def test_an_episode_is_the_game_from_the_agents_seat(game):
    for seat in range(game.players):
        env = make(game, opponent=first_action, seat=seat)
        observation, info = env.reset(seed=seat)
        state = env.game_state
        while not state.is_over:
            assert state.to_move == info["seat"] == seat
            assert_array_equal(env.action_masks(), state.action_mask(), strict=True)
            action = env.action_space.sample(info["action_mask"])
            observation, reward, terminated, truncated, info = env.step(action)
            state = answered(state.play(action), seat)
            assert_array_equal(observation, state.observation(seat))
            assert observation in env.observation_space
            assert (reward, terminated, truncated) == (reward_in(state, seat), state.is_over, False)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


@pytest.mark.parametrize(
    "game", [tb.Tonga(4), tb.Balls(3, claims=True), tb.Balls(4, size=5)], ids=label
)
def test_vector_episodes_are_games_from_the_agents_seats(game):
    envs = make_vec(game, 6, opponent=first_action, seat=None)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    _, info = envs.reset(seed=1)
    ended, seats = np.zeros(6, bool), set()
    for _ in range(60):
        before = list(envs.batch)
        actions = np.array(envs.action_space.sample(tuple(info["action_mask"])))
        observations, rewards, terminated, truncated, info = envs.step(actions)
        assert observations in envs.observation_space
        assert not truncated.any()
        for i, (state, seat) in enumerate(zip(envs.batch, info["seat"].tolist(), strict=True)):
            if ended[i]:
                assert (state.is_over, state.to_move) == (False, seat)
            else:
                assert state == answered(before[i].play(actions[i]), seat)
            assert_array_equal(observations[i], state.observation(seat))
            assert_array_equal(envs.action_masks()[i], state.action_mask())
            assert rewards[i] == pytest.approx(reward_in(state, seat))
            assert terminated[i] == state.is_over
            seats.add(seat)
        ended = terminated
    assert seats == set(range(game.players))


def test_a_game_that_ends_before_the_agents_turn_is_dealt_again():
    game = tb.Balls(4, size=5)
    brief = game.position("r...r/...../...../...../.....")
    env, deals = make(game, seat=3), [game.start(1), brief]
    env.game = SimpleNamespace(start=lambda _: deals.pop(), players=4)
    env.reset(seed=1)
    assert (env.game_state.to_move, env.action_masks().any(), deals) == (3, True, [])

    # About one deal in 50,000 is so short.
    envs = make_vec(game, 3_000, seat=3)
    for seed in range(1, 300_000, envs.num_envs):
        _, info = envs.reset(seed=seed)
        assert info["action_mask"].any(1).all()
        assert (envs.batch.positions().to_move == 3).all()


@pytest.mark.parametrize("game", [tb.Tonga(4), tb.Balls(3, size=5, claims=True)], ids=label)
@pytest.mark.parametrize(
    "opponent", ["random", "greedy", "level@3", any_action, tb.bots.Policy(flat)]
)
def test_with_one_seed_or_one_for_each_game_all_is_as_in_sync_mode(game, opponent):
    def story(seeds, **keywords):
        envs = make_vec(game, 2, opponent=opponent, seat=None, **keywords)
        told = [envs.reset(seed=seeds)[0]]
        for _ in range(40):
            actions = np.argmax(envs.call("action_masks"), axis=1)
            told.append(envs.step(actions)[0])
        return np.array(told)

    assert_array_equal(story([1, 2]), story([1, 2], vectorization_mode="sync"))
    assert_array_equal(story(1), story([1, 2]))
    assert_array_equal(story([1, 2])[:, 0], story([1, 3])[:, 0])


def test_a_large_vector_has_the_deals_of_single_environments():
    envs, env = make_vec(tb.Balls(), 1100), make(tb.Balls())
    envs.reset(seed=5)
    for index in (0, 1, 8, 511, 512, 1023, 1099):
        env.reset(seed=5 + index)
        assert envs.batch[index] == env.game_state


@pytest.mark.parametrize("name", ["game", "action_space", "num_envs", "batch"])
def test_what_cannot_be_set_is_refused(name):
    with pytest.raises(ValueError, match=f"'{name}' is fixed"):
        make_vec(tb.Tonga(4), 2).set_attr(name, tb.Tonga(5))


def test_attributes_are_set_as_in_sync_mode():
    envs, state = make_vec(tb.Tonga(4), 2), tb.Tonga(4).start().play("a1,a2").play("c3,c4")
    envs.reset(seed=1)
    envs.set_attr("label", ["a", "b"])
    envs.set_attr("game_state", state)
    assert (envs.get_attr("label"), envs.get_attr("game_state")) == (("a", "b"), (state, state))
    assert_array_equal(envs.action_masks()[1], state.action_mask())
    with pytest.raises(ValueError, match="one or 2 values"):
        envs.set_attr("label", [1, 2, 3])


def test_gymnasiums_own_wrapper_counts_the_episodes():
    envs = RecordEpisodeStatistics(make_vec(tb.Tonga(3), 4, opponent=tb.bots.Greedy()))
    _, info = envs.reset(seed=1)
    for _ in range(9):
        *_, info = envs.step(info["action_mask"].argmax(1))
    assert list(envs.length_queue) == [2] * 12


@both_games
@pytest.mark.parametrize("bad", [-1, 10**6, "masked"])
def test_an_illegal_action_loses_or_raises(game, bad):
    for on_illegal in ("raise", "lose"):
        env, envs = make(game, on_illegal=on_illegal), make_vec(game, 2, on_illegal=on_illegal)
        env.reset(seed=1)
        envs.reset(seed=1)
        state, states, masks = env.game_state, list(envs.batch), envs.action_masks()
        action = env.action_masks().argmin() if bad == "masked" else bad
        actions = [masks[0].argmax(), masks[1].argmin() if bad == "masked" else bad]
        if on_illegal == "raise":
            with pytest.raises(tb.IllegalMoveError):
                env.step(action)
            with pytest.raises(tb.IllegalMoveError, match="at index 1"):
                envs.step(actions)
            assert (env.game_state, list(envs.batch)) == (state, states)
            continue
        _, reward, terminated, _, info = env.step(action)
        assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
        _, rewards, terminated, _, info = envs.step(actions)
        assert rewards.tolist() == [0, -1]
        assert terminated.tolist() == info["illegal_action"].tolist() == [False, True]
        assert envs.step(info["action_mask"].argmax(1))[4]["action_mask"].any(1).all()


@both_games
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("count", [None, 3])
def test_a_copy_continues_identically_and_arrays_are_the_callers(game, clone, count):
    def play(env, steps, scribble):
        for _ in range(steps):
            result = env.step(env.action_masks().argmax(-1))
            yield copy.deepcopy(result) if scribble else result
            for array in (*result, *result[4].values(), env.action_masks()) if scribble else ():
                if isinstance(array, np.ndarray):
                    array.fill(1)
            if count is None and result[2]:
                env.reset()

    env = make_vec(game, count) if count else make(game)
    env.reset(seed=1)
    list(play(env, 2, scribble=False))
    twin = clone(env)
    assert data_equivalence(
        tuple(play(env, 40, scribble=False)), tuple(play(twin, 40, scribble=True))
    )
    assert b"tonga_balls.adapters._" not in pickle.dumps(env)


def test_an_opponents_error_is_not_the_agents_loss():
    env = make(tb.Tonga(), opponent=lambda *_: "a1,a1")
    envs = make_vec(tb.Tonga(), 1, opponent=lambda *_: "a1,a1")
    for each, action in ((env, 40), (envs, [40])):
        each.reset()
        with pytest.raises(tb.IllegalMoveError) as caught:
            each.step(action)
        assert "from the opponent" in caught.value.__notes__[0]
    assert env.game_state == tb.Tonga().start()
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([40])


@pytest.mark.parametrize(
    ("keywords", "kind", "text"),
    [
        ({"game": tb.Balls()}, TypeError, r"such as Tonga\(\)"),
        ({"opponent": tb.bots.Random}, TypeError, "opponent must be a bot"),
        ({"on_illegal": "ignore"}, ValueError, "'lose' or 'raise'"),
        ({"seat": 2}, ValueError, "seat must be from 0 to 1"),
    ],
)
def test_bad_keywords_are_refused(keywords, kind, text):
    for build in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(kind, match=text):
            build("tonga_balls/Tonga-v0", **keywords)


def test_a_spec_of_plain_keywords_survives_json():
    spec = gymnasium.make("tonga_balls/Tonga-v0", size=7, opponent="greedy").spec
    again = gymnasium.make(type(spec).from_json(spec.to_json())).unwrapped
    assert (again.game, again._opponent) == (tb.Tonga(7), tb.bots.Greedy())


@pytest.mark.parametrize("mode", AutoresetMode)
def test_truncation_and_resets_are_as_in_sync_mode(mode):
    def story(**keywords):
        env = gymnasium.make_vec("tonga_balls/Balls-v0", 2, max_episode_steps=2, **keywords)
        first, info = env.reset(seed=[5, 6])
        told = [first]
        for _ in range(6):
            *_, terminated, truncated, info = env.step(info["action_mask"].argmax(1))
            told.append((terminated, truncated, sorted(info)))
            if mode is AutoresetMode.DISABLED and truncated.any():
                _, info = env.reset(options={"reset_mask": truncated})
        return told

    sync = story(vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    assert data_equivalence(story(autoreset_mode=mode), sync)
