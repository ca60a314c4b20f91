import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tonga_balls as tb
from chance import assert_distributed, assert_uniform
from evaluators import Flat, Hashed
from symmetries import SYMMETRIES
from variants import ALL_GAMES, both_games, is_tonga, some_games

SMALL = tb.Tonga(4)


def played(samples):
    """Each sample's state, the action played in it, and the game's outcome."""
    return [
        (state, state.action(move), record.final.outcome)
        for record in samples.records
        for state, move in zip(record.states(), record.moves, strict=False)
    ]


def content(samples):
    arrays = samples.observations, samples.action_masks, samples.policies, samples.values
    return [array.tobytes() for array in arrays], samples.records


def test_samples_describe_the_records_under_every_set_of_rules():
    for game in ALL_GAMES:
        samples = tb.selfplay(game, Flat(game), 1, simulations=1, batch_size=1, seed=1)
        states, actions, outcomes = zip(*played(samples), strict=True)
        assert_array_equal(samples.observations, [s.observation() for s in states], strict=True)
        assert_array_equal(samples.action_masks, [s.action_mask() for s in states], strict=True)
        assert tuple(samples.policies.argmax(1)) == actions
        returns = outcomes[0].returns * 2
        values = [returns[state.to_move :][: game.players] for state in states]
        assert_array_equal(samples.values, np.array(values, np.float32), strict=True)


@both_games
def test_policies_are_shares_of_the_visits(game):
    samples = tb.selfplay(
        game, Hashed(game), 5, simulations=12, batch_size=3, temperature=0, seed=1
    )
    visits = samples.policies * 12
    assert samples.policies.dtype == np.float32
    assert_allclose(visits, visits.round(), atol=1e-5)
    assert_allclose(visits.sum(1), 12, rtol=1e-5)
    assert not visits[~samples.action_masks].any()
    for row, (_, action, _) in zip(visits, played(samples), strict=True):
        assert row[action] == row.max()


@both_games
def test_the_evaluator_gets_full_batches_of_real_positions_to_keep(game):
    calls = []

    def evaluate(observations, masks):
        calls.append((observations, masks, observations.copy()))
        return Flat(game)(observations, masks)

    samples = tb.selfplay(game, evaluate, 3, simulations=1, batch_size=7, seed=1)
    real = {(s.observation().tobytes(), s.action_mask().tobytes()) for s, _, _ in played(samples)}
    for observations, masks, as_given in calls:
        assert (observations.shape, observations.dtype) == ((7, *game.observation_shape), np.int8)
        assert (masks.shape, masks.dtype) == ((7, game.num_actions), np.bool_)
        assert set(zip(map(bytes, observations), map(bytes, masks), strict=True)) <= real
        assert_array_equal(observations, as_given)


@both_games
def test_a_game_depends_only_on_the_seed_and_its_index(game):
    def run(games, batch_size, seed):
        return tb.selfplay(
            game, Hashed(game), games, simulations=4, batch_size=batch_size, seed=seed
        )

    first = run(6, 4, None)
    assert content(run(6, 9, first.seed)) == content(first)
    assert run(2, 1, first.seed).records == first.records[:2]
    assert len(set(run(6, 6, first.seed + 1).records + first.records)) == 12
    deals = tb.simulate(game, 6, seed=first.seed)
    assert [record.start for record in first.records] == [deals.replay(i).start for i in range(6)]
    assert content(pickle.loads(pickle.dumps(first))) == content(first)
    assert b"tonga_balls._" not in pickle.dumps(first)


def turned(state, turn):
    """The turned board's observation, and where each action goes, found from the cells' names."""
    size = state.game.size
    names = np.array(state.game.cells).reshape(size, size)
    goes = dict(zip(turn(names).ravel().tolist(), state.game.cells, strict=True))
    lines = {"L": names[:, ::-1], "R": names, "U": names.T[:, ::-1], "D": names.T}
    pushes = [tuple(line.tolist()) for way in "LRUD" for line in lines[way]]

    def image(action):
        if is_tonga(state.game):
            move = state.move(action)
            return state.action(tb.TongaMove(goes[move.white], goes[move.black]))
        return action if action == 4 * size else pushes.index(tuple(map(goes.get, pushes[action])))

    return np.array([turn(plane) for plane in state.observation()]), image


@some_games
def test_augmentation_turns_board_mask_and_policy_together(game):
    games = 1 + 400 // len(game.cells)
    plain, augmented = (
        tb.selfplay(game, Flat(game), games, simulations=6, batch_size=games, augment=flag, seed=2)
        for flag in (False, True)
    )
    assert augmented.records == plain.records
    assert_array_equal(augmented.values, plain.values)
    used = set()
    for row, (state, _, _) in enumerate(played(plain)):
        legal, fits = state.legal_actions(), []
        for name, turn in {**SYMMETRIES, "none": np.asarray}.items():
            observation, image = turned(state, turn)
            if (observation == augmented.observations[row]).all():
                images = list(map(image, legal))
                assert sorted(images) == augmented.action_masks[row].nonzero()[0].tolist()
                if (augmented.policies[row, images] == plain.policies[row, legal]).all():
                    fits.append(name)
        assert fits
        used.add(fits[0])
    assert len(used) == 8


@some_games
def test_margins_games_and_ownership_are_those_of_the_records(game):
    plain, augmented = (
        tb.selfplay(game, Flat(game), 2, simulations=1, batch_size=2, augment=flag, seed=2)
        for flag in (False, True)
    )
    assert (plain.ownership is not None) == is_tonga(game)
    rows = [(n, s, r.final) for n, r in enumerate(plain.records) for s in r.states()[:-1]]
    for row, (number, state, final) in enumerate(rows):
        scores = list(final.scores)
        lead = scores.pop(state.to_move) - max(scores)
        assert (plain.games[row], plain.margins[row]) == (number, lead)
        if is_tonga(game):
            signs = {None: 0, "wb"[state.to_move]: 1, "bw"[state.to_move]: -1}
            assert plain.ownership[row].ravel().tolist() == [signs[final[c]] for c in game.cells]
            was, now = ((s.observations[row, 0], s.ownership[row]) for s in (plain, augmented))
            turns = [*SYMMETRIES.values(), np.asarray]
            assert any(np.array_equal(list(map(turn, was)), now) for turn in turns)


def first_actions(games, **keywords):
    samples = tb.selfplay(tb.Tonga(3), games=games, batch_size=games, seed=1, **keywords)
    return [record.start.action(record.moves[0]) for record in samples.records], samples


def test_equal_priors_favour_no_action():
    actions, _ = first_actions(2000, evaluate=Flat(SMALL), simulations=1, noise=0)
    assert_uniform(actions, tb.Tonga(3).start().legal_actions())


def two_favourites(observations, masks):
    priors = np.zeros(masks.shape)
    priors[:, [4, 13]] = 3, 1
    return priors, np.zeros((len(masks), 2))


@pytest.mark.parametrize("temperature", [0.5, 1, 3])
def test_temperature_sets_the_chances(temperature):
    actions, samples = first_actions(
        1500, evaluate=two_favourites, simulations=4, noise=0, temperature=temperature
    )
    assert samples.policies[0, [4, 13]].tolist() == [0.75, 0.25]
    odds = 3 ** (1 / temperature)
    assert_distributed(actions, {4: odds / (odds + 1), 13: 1 / (odds + 1)})


def test_noise_replaces_its_share_of_the_priors():
    actions, _ = first_actions(2000, evaluate=two_favourites, simulations=1, noise=1)
    assert_uniform(actions, tb.Tonga(3).start().legal_actions())
    samples = tb.selfplay(
        tb.Tonga(), two_favourites_on_9x9, 1, simulations=200, batch_size=1, seed=1
    )
    assert 0.74 < samples.policies[0, [40, 121]].sum() < 0.9


def two_favourites_on_9x9(observations, masks):
    return np.isin(np.arange(648), [40, 121])[None], np.zeros((1, 2))


def test_any_layout_type_and_scale_of_an_answer_gives_the_same_games():
    def run(change):
        def evaluate(observations, masks):
            priors, values = Hashed(SMALL)(observations, masks)
            masks.fill(True)
            return change(priors, values)

        return content(tb.selfplay(SMALL, evaluate, 3, simulations=5, batch_size=3, seed=1))

    expected = run(lambda priors, values: (priors, values))
    for change in [
        lambda p, v: (np.asfortranarray(p), v[::-1].copy()[::-1]),
        lambda p, v: [p.astype(np.int32).tolist(), v.tolist()],
        lambda p, v: (p.astype(">f4"), v.astype(np.longdouble)),
        lambda p, v: (np.frombuffer(b"." + p.tobytes(), "f4", offset=1).reshape(p.shape), v),
        lambda p, v: (p.astype(float) * 2.0**900, v),
        lambda p, v: (p * np.float32(2.0**110), v),
    ]:
        assert run(change) == expected


def spoil(array, value):
    array = array.astype(float)
    array[-1, 1] = value
    return array


@pytest.mark.parametrize(
    ("change", "kind", "text"),
    [
        (lambda p, v: (spoil(p, np.nan), v), ValueError, r"priors\[3, 1\] is NaN"),
        (lambda p, v: (spoil(p, np.inf).astype("f4"), v), ValueError, r"priors\[3, 1\] is inf"),
        (lambda p, v: (spoil(p, -0.5), v), ValueError, r"not logits.* is -0\.5"),
        (lambda p, v: (p, spoil(v, np.nan)), ValueError, r"values\[3, 1\] is NaN"),
        (lambda p, v: (p, spoil(v, -1e300)), ValueError, r"values\[3, 1\] is -1e\+300"),
        (lambda p, v: (p[1:], v), ValueError, r"priors .* shape \(4, 128\).* not \(3, 128\)"),
        (lambda p, v: (p, v[:, 0]), ValueError, r"values .* shape \(4, 2\).* not \(4,\)"),
        (lambda p, v: (p * 1j, v), TypeError, "priors must be real numbers"),
        (lambda p, v: (p, None), TypeError, "values must be real numbers"),
        (lambda p, v: p, TypeError, r"must return \(priors, values\)"),
        (lambda p, v: {}["weights"], KeyError, "weights"),
    ],
)
@pytest.mark.parametrize("games", [1, 4])
def test_a_bad_evaluator_gets_a_clear_error(change, kind, text, games):
    with pytest.raises(kind, match=text):
        tb.selfplay(SMALL, lambda *given: change(*Flat(SMALL)(*given)), games, batch_size=4)


@pytest.mark.parametrize(
    ("keywords", "kind", "text"),
    [
        ({"game": "tonga"}, TypeError, "game must be a game"),
        ({"search": "uct"}, ValueError, "'puct' or 'gumbel'"),
        ({"evaluate": None}, TypeError, "evaluate must be a callable"),
        ({"games": 0}, ValueError, "games must be from 1"),
        ({"simulations": 0}, ValueError, "simulations must be from 1"),
        ({"simulations": 10**8}, ValueError, "lower simulations or batch_size"),
        ({"batch_size": 10**9}, ValueError, "batch_size must be from 1"),
        ({"exploration": float("nan")}, ValueError, "exploration must be from 0"),
        ({"noise": 1.5}, ValueError, "noise must be from 0 to 1,"),
        ({"temperature": -1}, ValueError, "temperature must be from 0"),
        ({"temperature": "hot"}, TypeError, "temperature must be a number"),
        ({"augment": 8}, TypeError, "augment"),
    ],
)
def test_bad_arguments_are_refused(keywords, kind, text):
    with pytest.raises(kind, match=text):
        tb.selfplay(**{"game": SMALL, "evaluate": Flat(SMALL), "games": 1} | keywords)
