"""`Positions`, and a state's children, playouts and canonical form, against the reference model."""

import copy
import pickle
from collections.abc import Sequence
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tonga_balls as tb
from comparison import compare_states
from playthroughs import landmarks, playthrough
from strategies import balls_positions, tonga_positions
from symmetries import SYMMETRIES
from variants import SOME_GAMES, label, model_of

positions = tonga_positions() | balls_positions()


def in_step(position, rng):
    """Some states of a random game from the position, and the model's."""
    game, keywords = position
    pairs = [(game.position(**keywords), model_of(game).position(**keywords))]
    while len(pairs) < 4 and (actions := pairs[-1][1].legal_actions()):
        action = rng.choice(actions)
        pairs.append(tuple(each.play(action) for each in pairs[-1]))
    return zip(*pairs, strict=True)


@settings(max_examples=120)
@given(positions, st.randoms(use_true_random=False))
def test_arrays_and_children_are_those_of_the_model(position, rng):
    states, models = in_step(position, rng)
    many = tb.Positions(states)
    assert many.game == position[0]
    assert many.to_move.tolist() == [model.to_move for model in models]
    assert many.is_over.tolist() == [model.is_over for model in models]
    assert many.scores.tolist() == [list(model.scores) for model in models]
    assert many.observations().tolist() == [model.observation() for model in models]
    legal = [(row, action) for row, model in enumerate(models) for action in model.legal_actions()]
    assert list(map(tuple, np.argwhere(many.action_masks()))) == legal
    children, parents, actions = many.expand()
    assert list(zip(parents, actions, strict=True)) == legal
    assert list(children) == [child for state in states for child in state.children()]
    assert children.scores.tolist() == [list(child.scores) for child in children]
    for at in rng.sample(range(len(legal)), min(4, len(legal))):
        compare_states(children[at], models[parents[at]].play(int(actions[at])))


@settings(max_examples=150)
@given(positions)
def test_all_eight_images_have_one_canonical_state_among_them(position):
    game, keywords = position
    cells = np.array([list(row) for row in keywords["board"].split("/")])
    boards = ["/".join(map("".join, turn(cells))) for turn in (np.copy, *SYMMETRIES.values())]
    images = [game.position(**keywords | {"board": board}) for board in boards]
    (canonical,) = {image.canonical() for image in images}
    assert canonical in images
    compare_states(canonical, model_of(game).position(**keywords | {"board": canonical.board}))


def test_a_canonical_state_keeps_its_phase():
    for state in landmarks(tb.Balls(3, claims=True)).values():
        canonical = state.canonical()
        assert tb.loads(tb.dumps(canonical)).legal_actions() == canonical.legal_actions()
        for name in ("phase", "turn", "to_move", "trays"):
            assert getattr(canonical, name) == getattr(state, name)


@cache
def expected_returns(state):
    if state.is_over:
        return np.array(state.outcome.returns)
    return np.mean([expected_returns(state.play(a)) for a in state.legal_actions()], axis=0)


@pytest.mark.parametrize(
    "game",
    [tb.Tonga(4, ties="second_player"), tb.Balls(3, size=5), tb.Balls(claims=True)],
    ids=label,
)
def test_playouts_have_the_exact_mean_however_they_are_grouped(game):
    states = [state for seed in range(12) for state in playthrough(game, seed)[0][-4:]]
    exact = np.array([expected_returns(state) for state in states])
    assert len(np.unique(exact.round(2))) > 3
    ways = {
        "blocks": tb.Positions(states).playouts(5000, seed=1),
        "one each": tb.Positions(states * 5000)
        .playouts(1, seed=1)
        .reshape(5000, *exact.shape)
        .mean(0),
        "few": np.mean([[state.playouts(50, seed=s) for state in states] for s in range(60)], 0),
    }
    for means in ways.values():
        assert means == pytest.approx(exact, abs=0.07)


@pytest.mark.parametrize("games", [1, 63, 64, 20_000])
def test_a_seed_repeats_playouts(games):
    state = tb.Balls(3).start(1)
    means = state.playouts(games, seed=5)
    assert [list(means)] == tb.Positions([state]).playouts(games, seed=5).tolist()
    assert sum(means) == pytest.approx(0, abs=1e-9)
    assert len({state.playouts(games) for _ in range(40)}) > 1


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_it_is_an_immutable_sequence_that_pickles(game):
    states = list(playthrough(game)[0])
    many = tb.Positions(iter(states))
    assert isinstance(many, Sequence)
    assert (list(many), list(reversed(many))) == (states, states[::-1])
    assert (many[-1], list(many[1::2])) == (states[-1], states[1::2])
    assert (many.index(states[2]), many.count(states[2]), many.count(3)) == (2, 1, 0)
    assert states[0] in many
    assert states[0] not in many[1:]
    for each in (many, many[:0]):
        assert pickle.loads(pickle.dumps(each)) == copy.deepcopy(each) == each
        assert hash(each[:]) == hash(each)
    assert repr(many) == f"<Positions: {len(states)} of {game!r}>"
    for get in (lambda: many.scores, many.observations, many.action_masks):
        before = get().copy()
        get().fill(0)
        assert (get() == before).all()


def test_no_positions_give_empty_arrays():
    none = playthrough(tb.Tonga(3))[0][-1].children()
    assert (len(none), none.game, none.scores.shape) == (0, tb.Tonga(3), (0, 2))
    assert (none.observations().shape, none.action_masks().shape) == ((0, 4, 3, 3), (0, 72))
    assert none.playouts(100).shape == (0, 2)
    assert list(map(len, none.expand())) == [0, 0, 0]


def test_a_batch_s_positions_stay_as_they_were():
    batch = tb.Batch(tb.Balls(), 5000, seed=1)
    step = batch.step(batch.random_actions())
    many, states = batch.positions(), list(batch)
    batch[0] = batch[1]
    batch.step(batch.random_actions())
    assert list(many) == states
    assert (many.observations() == step.observations).all()
    assert (many.action_masks() == step.action_masks).all()


START = tb.Tonga().start()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: tb.Positions([]), ValueError, "must not be empty"),
        (lambda: tb.Positions(5), TypeError, "sequence of states"),
        (lambda: tb.Positions([START, "e5"]), TypeError, "must be a State"),
        (lambda: tb.Positions([START, tb.Tonga(7).start()]), ValueError, "options included"),
        (lambda: tb.Positions([START])[1], IndexError, "no position 1 among 1"),
        (lambda: START.playouts(0), ValueError, "games must be from 1"),
        (lambda: START.playouts(seed=-1), ValueError, "seed"),
        (lambda: START.children().playouts(2.0), TypeError, "games must be an integer"),
        (lambda: START.children().expand()[0].expand(), ValueError, "over 50,000,000 children"),
    ],
)
def test_errors_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
