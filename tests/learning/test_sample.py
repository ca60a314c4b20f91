"""`Batch.sample`, against the same sums in NumPy."""

import copy
import hashlib
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tonga_balls as tb
from chance import assert_distributed
from kernels import available_kernels
from playthroughs import landmarks
from processes import call_in_process
from variants import SOME_GAMES, both_games, label, some_games

types = pytest.mark.parametrize("kind", [np.float32, np.float64])


def batch_of(states, **keywords):
    batch = tb.Batch(states[0].game, len(states), **{"seed": 1} | keywords)
    for index, state in enumerate(states):
        batch[index] = state
    return batch


def in_mid_game(game, games=40):
    positions = tb.simulate(game, games, seed=1).trajectories()[0]
    return positions[~positions.is_over][:: len(positions) // games]


def normal(*shape, kind=np.float32):
    return np.random.default_rng(1).standard_normal(shape).astype(kind)


def log_softmax(logits, masks, temperature=1.0):
    """Of finite logits, or of those where the highest legal one is."""
    masked = np.where(masks, logits.astype(np.float64), -np.inf)
    with np.errstate(over="ignore"):
        powers = (masked - masked.max(axis=-1, keepdims=True)) / temperature
    return powers - np.log(np.exp(powers).sum(axis=-1, keepdims=True))


@some_games
@types
@pytest.mark.parametrize("temperature", [1.0, 0.03, 40.0])
def test_actions_are_legal_and_have_their_log_probabilities(game, kind, temperature):
    positions = in_mid_game(game)
    masks, logits = (
        positions.action_masks(),
        3 * normal(len(positions), game.num_actions, kind=kind),
    )
    logits[~masks] = np.resize([np.nan, np.inf, 1e30], (~masks).sum())
    actions, found = batch_of(positions).sample(logits, temperature=temperature)
    rows = np.arange(len(positions))
    assert (actions.dtype, found.dtype) == (np.int64, np.float32)
    assert masks[rows, actions].all()
    assert_allclose(found, log_softmax(logits, masks, temperature)[rows, actions], 1e-6, 2e-6)


@pytest.mark.parametrize(
    "state",
    [
        tb.Tonga().start(),
        landmarks(tb.Tonga(11))["last"],
        tb.Tonga(4, diagonal=False).start().play("b2,b3"),
        tb.Balls(3, size=9, claims=True).start(1),
    ],
    ids=lambda state: label(state.game),
)
@pytest.mark.parametrize(
    ("kind", "scale", "offset", "temperature"),
    [
        (np.float32, 2, 0, 1),
        (np.float32, 1e8, -1e9, 1e8),
        (np.float32, 1e-40, 0, 1e-40),
        (np.float64, 1, 1e12, 0.5),
        (np.float64, 1e-300, 0, 1e-300),
    ],
)
def test_draws_follow_the_softmax(state, kind, scale, offset, temperature):
    row = (normal(state.game.num_actions, kind=np.float64) * scale + offset).astype(kind)
    row[state.legal_actions()[2::5]] = -np.inf
    truth = log_softmax(row, state.action_mask(), temperature)
    batch, logits = batch_of([state] * 500), np.tile(row, (500, 1))
    actions, found = np.hstack([batch.sample(logits, temperature=temperature) for _ in range(100)])
    chances = {action: np.exp(log) for action, log in enumerate(truth) if log > -np.inf}
    assert_distributed(actions.tolist(), chances)
    assert_allclose(found, truth[actions.astype(int)], 1e-6, 2e-6)


def test_games_and_calls_draw_independently():
    state = tb.Tonga(3, diagonal=False).start().play("b2,a2")
    batch, logits = batch_of([state] * 20_000), np.zeros((20_000, 36))
    first, second = (batch.sample(logits)[0].tolist() for _ in range(2))
    pairs = [(a, b) for a in state.legal_actions() for b in state.legal_actions()]
    for later in (second, first[1:], first[4096:], second[1:]):
        assert_distributed(zip(first, later, strict=False), dict.fromkeys(pairs, 1 / len(pairs)))


@types
@pytest.mark.parametrize(
    ("best", "rest", "temperature"),
    [
        (np.inf, 3e38, 1),
        (3e38, -3e38, 1e9),
        (1e30, 0, 1),
        (0, -np.inf, 1),
        (-3e38, -np.inf, 1),
        (1, 0.999, 0),
        (1, 0.999, 5e-324),
    ],
)
def test_logits_far_above_the_rest_share_all_chances(kind, best, rest, temperature):
    state = tb.Tonga().start()
    chosen, logits = state.legal_actions()[::250], np.full((900, 648), rest, kind)
    logits[:, chosen] = best
    actions, found = batch_of([state] * 900).sample(logits, temperature=temperature)
    assert_distributed(actions.tolist(), dict.fromkeys(chosen, 1 / 3))
    assert_allclose(found, -np.log(3), 1e-6)


def test_with_no_logit_above_minus_infinity_all_legal_actions_are_alike():
    state = tb.Tonga(3).start()
    actions, found = batch_of([state] * 4000).sample(np.full((4000, 72), -np.inf))
    assert_distributed(actions.tolist(), dict.fromkeys(state.legal_actions(), 1 / 40))
    assert_allclose(found, -np.log(40), 1e-6)


@pytest.mark.parametrize("logit", [0.3, -1e38, np.inf, -np.inf])
def test_one_legal_action_is_certain_and_a_finished_game_has_none(logit):
    game = tb.Balls(size=5)
    state, over = game.position("r.o.r/...../...../...../....."), landmarks(game)["over"]
    logits = np.array([[logit] * 21, [np.nan] * 21])
    actions, found = batch_of([state, over], autoreset=False).sample(logits)
    assert (actions.tolist(), found.tolist()) == ([state.action("cD"), -1], [0, 0])


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@both_games
@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        unaligned,
        lambda logits: np.repeat(logits, 2, axis=1)[:, ::2],
        lambda logits: logits[::-1].copy()[::-1],
        lambda logits: np.broadcast_to(logits, logits.shape),
        *(
            lambda logits, kind=kind: logits.astype(kind)
            for kind in (">f4", ">f8", "f2", "f8", np.longdouble, "i1", "u1", "i4", "u8", bool)
        ),
    ],
)
def test_any_layout_and_number_type_gives_the_same_draws(game, convert):
    positions = in_mid_game(game)
    given = convert(np.abs(3 * normal(len(positions), game.num_actions)).round())
    found, expected = (
        batch_of(positions).sample(logits, temperature=0.7)
        for logits in (given, np.array(given, np.float32, order="C"))
    )
    assert_array_equal(found, expected)


def draws_in_some_games():
    digest, games = hashlib.sha256(), 64
    for game in SOME_GAMES:
        batch = tb.Batch(game, games, seed=5)
        for kind, temperature in [("f4", 1), ("f8", 0.1), ("f4", 0)] * 8:
            logits = (np.arange(games * game.num_actions) * 7919 % 101).reshape(games, -1) / 16
            actions, found = batch.sample(logits.astype(kind), temperature=temperature)
            digest.update(actions.tobytes() + found.tobytes())
            batch.step(actions)
    return digest.hexdigest()


def test_every_kernel_draws_the_same():
    found = {call_in_process(draws_in_some_games, kernel=kernel) for kernel in available_kernels()}
    assert found == {draws_in_some_games()}


@both_games
def test_threads_and_the_batchs_size_change_no_draw(game):
    logits = np.tile(normal(game.num_actions), (33_000, 1))
    few, one, three = (
        tb.Batch(game, games, seed=1, threads=threads).sample(logits[:games])
        for games, threads in [(10, 1), (33_000, 1), (33_000, 3)]
    )
    assert_array_equal(one, three)
    assert_array_equal(few, np.array(one)[:, :10])


@both_games
def test_the_draws_come_from_the_batchs_seed(game):
    batch, logits = tb.Batch(game, 50, seed=1), normal(50, game.num_actions)
    first = batch.sample(logits)
    copies = copy.copy(batch), pickle.loads(pickle.dumps(batch))
    second = batch.sample(logits)
    assert (first[0] != second[0]).any()
    for other in copies:
        assert_array_equal(other.sample(logits), second)
    batch.reset(seed=1)
    assert_array_equal(batch.sample(logits), first)


@both_games
@types
@pytest.mark.parametrize("temperature", [0, 1])
@pytest.mark.parametrize("place", [0, -1])
def test_nan_names_its_first_game_and_uses_up_no_draw(game, kind, temperature, place):
    batch, fresh = (tb.Batch(game, 9000, seed=1, threads=3) for _ in range(2))
    logits = np.zeros((9000, game.num_actions), kind)
    faulty, action = logits.copy(), batch[4100].legal_actions()[place]
    faulty[4100, action] = faulty[8500] = np.nan
    words = rf"logits\[4100, {action}\] is NaN, .* {batch[4100].move(action)} in game 4100 "
    with pytest.raises(ValueError, match=words):
        batch.sample(faulty, temperature=temperature)
    assert_array_equal(batch.sample(logits), fresh.sample(logits))


@pytest.mark.parametrize(
    ("logits", "temperature", "error", "words"),
    [
        (np.zeros(72), 1, ValueError, r"logits must have the shape \(2, 72\), .* not \(72,\)"),
        (np.zeros((72, 2)), 1, ValueError, "a row for each game"),
        (np.zeros((2, 72), complex), 1, TypeError, "logits must be real numbers"),
        (None, 1, TypeError, "logits must be real numbers, not None"),
        (np.zeros((2, 72)), -1, ValueError, "temperature must be from 0"),
        (np.zeros((2, 72)), np.nan, ValueError, "temperature must be from 0"),
        (np.zeros((2, 72)), "1", TypeError, "temperature must be a number"),
    ],
)
def test_bad_arguments_are_named(logits, temperature, error, words):
    with pytest.raises(error, match=words):
        tb.Batch(tb.Tonga(3), 2).sample(logits, temperature=temperature)
