import copy
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import tonga_balls as tb
from chance import assert_uniform
from variants import ALL_GAMES, both_games, some_games


def assert_shows(step, states):
    for name, expected in [
        ("observations", np.array([state.observation() for state in states])),
        ("action_masks", np.array([state.action_mask() for state in states])),
        ("to_move", np.array([state.to_move for state in states], np.int32)),
    ]:
        found = getattr(step, name)
        assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
        assert found.tobytes() == expected.tobytes(), name


def run(batch, steps):
    """All that the batch shows in a run of random steps."""
    return [array.tobytes() for _ in range(steps) for array in batch.step(batch.random_actions())]


def test_every_set_of_rules_steps_as_single_states_do():
    for game in ALL_GAMES:
        batch = tb.Batch(game, 2, seed=1, autoreset=False)
        step, states = batch.reset(), list(batch)
        while not step.done.all():
            actions = batch.random_actions()
            was_over = [state.is_over for state in states]
            states = [s if s.is_over else s.play(a) for s, a in zip(states, actions, strict=True)]
            step = batch.step(actions)
            assert_shows(step, states)
            assert step.done.tolist() == [state.is_over for state in states]
            for state, over, rewards in zip(states, was_over, step.rewards, strict=True):
                returns = (
                    state.outcome.returns if state.is_over and not over else [0] * game.players
                )
                assert rewards.tobytes() == np.array(returns, np.float32).tobytes()
        assert list(batch) == states


@some_games
def test_a_finished_game_gives_way_to_the_seeds_next_deal(game):
    deals = tb.simulate(game, 600, seed=4)
    batch = tb.Batch(game, 7, seed=4)
    states, dealt = [deals.replay(i).start for i in range(7)], 7
    while dealt < 20:
        actions = batch.random_actions()
        step = batch.step(actions)
        for i, action in enumerate(actions):
            states[i] = states[i].play(action)
            assert step.done[i] == states[i].is_over
            if step.done[i]:
                assert step.rewards[i] == pytest.approx(states[i].outcome.returns)
                states[i], dealt = deals.replay(dealt).start, dealt + 1
        assert not step.rewards[~step.done].any()
        assert_shows(step, states)


def test_reset_repeats_with_a_seed_and_goes_on_without():
    batch = tb.Batch(tb.Balls(), 700)
    first, played = list(batch), run(batch, 3)
    assert_shows(batch.reset(), batch)
    assert not set(batch) & set(first)
    batch.reset(batch.seed)
    assert (list(batch), run(batch, 3)) == (first, played)
    batch.reset(batch.seed + 1)
    assert len(set(batch) | set(first)) == 1400


@both_games
def test_minus_one_leaves_a_game_as_it_is(game):
    batch = tb.Batch(game, 3, seed=1)
    before, actions = list(batch), batch.random_actions()
    step = batch.step([-1, actions[1], -1])
    assert_shows(step, [before[0], before[1].play(actions[1]), before[2]])
    assert not step.done.any()


@both_games
def test_a_finished_game_ignores_its_action(game):
    over = tb.simulate(game, 1, seed=1).replay(0).final
    for autoreset in (False, True):
        batch = tb.Batch(game, 3, autoreset=autoreset, seed=1)
        batch[0] = batch[1] = batch[-1] = over
        assert batch.random_actions().tolist() == [-1] * 3
        step = batch.step([0, -1, 10**9])
        assert step.done.all()
        assert not step.rewards.any()
        assert [state == over for state in batch] == [not autoreset] * 3
        assert_shows(step, batch)


@both_games
@pytest.mark.parametrize("games", [5, 17_000])
def test_one_illegal_action_moves_no_game(game, games):
    batch, twin = (tb.Batch(game, games, seed=2, threads=2) for _ in range(2))
    legal = batch.random_actions()
    masked = int(batch[-2].action_mask().argmin())
    for bad in (masked, game.num_actions, -2, 2**16 + int(legal[-2]), -(2**63)):
        actions = legal.copy()
        actions[-2:] = bad
        with pytest.raises(tb.IllegalMoveError, match=f"action {bad} at index {games - 2} "):
            batch.step(actions)
    with pytest.raises(tb.IllegalMoveError, match=f"action {2**64 - 1} at index 0 .* go from 0"):
        batch.step(np.full(games, 2**64 - 1, np.uint64))
    assert list(batch) == list(twin)
    twin.random_actions()
    assert run(batch, 1) == run(twin, 1)


@pytest.mark.parametrize(
    ("actions", "kind", "text"),
    [
        ([100, 100], ValueError, r"shape \(3,\).* not \(2,\)"),
        ([[100]] * 3, ValueError, r"not \(3, 1\)"),
        (100, ValueError, r"not \(\)"),
        (None, ValueError, "one for each game"),
        ([100.0] * 3, TypeError, "integers, not float64"),
        ([True] * 3, TypeError, "integers, not bool"),
        (["e5,e6"] * 3, TypeError, "integers"),
    ],
)
def test_wrong_shapes_and_types_are_refused(actions, kind, text):
    batch = tb.Batch(tb.Tonga(), 3, seed=1)
    with pytest.raises(kind, match=text):
        batch.step(actions)
    assert list(batch) == [tb.Tonga().start()] * 3


def test_any_layout_and_integer_type_gives_the_same_result():
    actions = tb.Batch(tb.Balls(), 6, seed=1).random_actions()
    expected = tb.Batch(tb.Balls(), 6, seed=1).step(actions).observations
    for given in [
        *(actions.astype(kind) for kind in ("i1", "u1", "i2", ">u2", ">i4", "u4", "u8", ">u8")),
        np.stack([actions, actions + 1], axis=1)[:, 0],
        actions[::-1].copy()[::-1],
        np.frombuffer(b"." + actions.tobytes(), np.int64, offset=1),
        tuple(actions.tolist()),
    ]:
        assert_array_equal(tb.Batch(tb.Balls(), 6, seed=1).step(given).observations, expected)


@both_games
def test_returned_arrays_are_the_callers(game):
    batch, twin = (tb.Batch(game, 9, seed=1) for _ in range(2))
    kept = [batch.step(batch.random_actions()) for _ in range(50)]
    assert [array.tobytes() for step in kept for array in step] == run(twin, 50)
    for array in kept[-1]:
        array.fill(1)
    assert run(batch, 5) == run(twin, 5)


@both_games
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_in_mid_game_continues_identically(game, clone):
    batch = tb.Batch(game, 20, seed=3)
    run(batch, 25)
    twin = clone(batch)
    assert run(twin, 60) == run(batch, 60)
    assert b"tonga_balls._" not in pickle.dumps((batch, batch.reset()))


@pytest.mark.parametrize("game", [tb.Tonga(3), tb.Balls(size=5)])
def test_threads_change_nothing(game):
    alone, shared = (tb.Batch(game, 9000, seed=1, threads=threads) for threads in (1, 3))
    assert run(alone, 12) == run(shared, 12)


def test_python_threads_may_share_a_batch():
    batch = tb.Batch(tb.Tonga(), 2000, seed=1)
    with ThreadPoolExecutor(3) as pool:
        steps = pool.map(batch.step, [np.full(2000, -1)] * 30)
        assert all(step.action_masks.sum() == 544 * 2000 for step in steps)


@both_games
def test_random_actions_are_uniform(game):
    state = tb.simulate(game, 1, seed=1).replay(0).states()[9]
    batch = tb.Batch(game, 100, seed=1)
    for i in range(100):
        batch[i] = state
    draws = np.array([batch.random_actions() for _ in range(200)])
    assert_uniform(draws.ravel().tolist(), state.legal_actions())


def test_memory_does_not_grow_with_the_steps():
    batch = tb.Batch(tb.Balls(), 64, seed=1)
    tracemalloc.start()
    for _ in range(500):
        batch.step(batch.random_actions())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * sum(array.nbytes for array in batch.reset())


def test_bad_arguments_are_refused():
    batch = tb.Batch(tb.Tonga(), 2, seed=1)
    for call, kind, text in [
        (lambda: tb.Batch(tb.Tonga, 2), TypeError, "game must be a game"),
        (lambda: tb.Batch(tb.Tonga(), 0), ValueError, "games must be from 1"),
        (lambda: tb.Batch(tb.Tonga(), 10**12), ValueError, "to 4,194,304"),
        (lambda: tb.Batch(tb.Tonga(), 2, threads=0), ValueError, "threads"),
        (lambda: tb.Batch(tb.Tonga(), 2, autoreset="no"), TypeError, "autoreset"),
        (lambda: batch.reset(-1), ValueError, "seed"),
        (lambda: batch[2], IndexError, "no game 2 among 2"),
        (lambda: batch[-(10**99)], IndexError, "no game"),
        (lambda: batch[0.0], TypeError, "index must be an integer"),
        (lambda: batch.__setitem__(0, "e5"), TypeError, "must be a State"),
        (lambda: batch.__setitem__(0, tb.Tonga(islands=1).start()), ValueError, "islands=1"),
        (lambda: batch.__setitem__(0, tb.Balls().start()), ValueError, "that of the other states"),
    ]:
        with pytest.raises(kind, match=text):
            call()
    assert list(batch) == [tb.Tonga().start()] * 2
