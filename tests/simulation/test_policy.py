"""`bots.Policy`, and games in step."""

import multiprocessing
import random
import re
from concurrent.futures import ProcessPoolExecutor

import gymnasium
import numpy as np
import pytest

import cluster_bots
import tonga_balls as tb
import tonga_balls.adapters.gymnasium
from chance import assert_distributed, assert_uniform
from cluster_bots import hashed_rates
from evaluators import Hashed
from per_game import counted, replayed
from playthroughs import landmarks
from tonga_balls.bots import PUCT, Expert, Greedy, Policy
from variants import SOME_GAMES, label


def records(results):
    return [results.replay(index) for index in range(results.games)]


def constant(row):
    return lambda positions: np.tile(row, (len(positions), 1))


def first_actions(state, bot, games):
    results = tb.simulate(state, games, bot, seed=1)
    return [state.action(record.moves[0]) for record in records(results)]


@pytest.mark.parametrize("game", [*SOME_GAMES, tb.Tonga(8), tb.Tonga(11)], ids=label)
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_it_plays_the_highest_legal_rate_and_ignores_the_others(game, kind):
    def rate(positions):
        rates = hashed_rates(positions).astype(kind)
        rates[~positions.action_masks()] = np.nan if len(positions) % 2 else np.inf
        return rates

    results = tb.simulate(game, 5, Policy(rate), seed=1)
    assert counted(results) == replayed(results)
    for record in records(results):
        for state, move in zip(record.states(), record.moves, strict=False):
            (rates,) = hashed_rates(tb.Positions([state]))
            assert rates[state.action(move)] == rates[state.legal_actions()].max()


@pytest.mark.parametrize("value", [0.0, -np.inf, np.inf])
@pytest.mark.parametrize("temperature", [0, 1])
def test_equal_rates_are_equally_likely(value, temperature):
    state = tb.Tonga(4).start().play("b2,c3")
    bot = Policy(constant(np.full(state.game.num_actions, value)), temperature=temperature)
    assert_uniform(first_actions(state, bot, 3000), state.legal_actions())


@pytest.mark.parametrize(("temperature", "offset"), [(0.5, 0), (3, 1e9), (1e-300, 0)])
def test_a_temperature_draws_from_the_softmax(temperature, offset):
    state = tb.Tonga(4).start()
    row, legal = np.random.default_rng(1).normal(size=128) * 3, state.legal_actions()
    row[legal[3]] = -np.inf
    weights = np.exp((row[legal] - row[legal].max()) / temperature)
    chances = {a: w / weights.sum() for a, w in zip(legal, weights, strict=True) if w}
    actions = first_actions(state, Policy(constant(row + offset), temperature=temperature), 6000)
    if len(chances) == 1:
        assert set(actions) == set(chances)
    else:
        assert_distributed(actions, chances)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda rates: rates.astype(">f4"),
        lambda rates: rates.astype(np.int32) + 2**30,
        lambda rates: rates * 1e-300,
        lambda rates: np.repeat(rates, 2, axis=1)[:, ::2],
    ],
)
def test_any_layout_and_number_type_gives_the_same_games(convert):
    plain, other = Policy(hashed_rates), Policy(lambda many: convert(hashed_rates(many)))
    assert records(tb.simulate(tb.Tonga(5), 9, other, opening=1, seed=1)) == records(
        tb.simulate(tb.Tonga(5), 9, plain, opening=1, seed=1)
    )


def mixed_table(game, size):
    policy = Policy(hashed_rates, temperature=30_000, batch_size=size)
    others = [cluster_bots.any_action, PUCT(Hashed(game), simulations=3), Expert(simulations=5)]
    return [policy, *others][: game.players]


@pytest.mark.parametrize("game", [tb.Tonga(4), tb.Balls(4, size=5, claims=True)], ids=label)
def test_games_depend_on_neither_the_batch_size_nor_where_they_are_played(game):
    expected = records(tb.simulate(game, 600, mixed_table(game, 1024), seed=2))
    assert records(tb.simulate(game, 600, mixed_table(game, 7), seed=2, threads=1)) == expected
    assert records(tb.simulate(game, 20, mixed_table(game, 1), seed=2)) == expected[:20]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert (
            records(tb.simulate(game, 600, mixed_table(game, 50), seed=2, executor=pool))
            == expected
        )


def in_vector_env(bot):
    env = gymnasium.make_vec("tonga_balls/Tonga-v0", 300, size=4, opponent=bot, seat=1)
    env.reset(seed=1)


RUNS = {
    "simulate": lambda bot: tb.simulate(tb.Tonga(4), 300, [bot, Greedy()]),
    "match": lambda bot: tb.match(tb.Tonga(4), Greedy(), bot, 600),
    "tournament": lambda bot: tb.tournament(tb.Tonga(4), {"a": bot, "b": Greedy()}, 600),
    "study": lambda bot: tb.study(tb.Tonga(4), 300, bots={"a": bot}),
    "vector": in_vector_env,
}


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_policies_and_evaluators_are_asked_about_many_games(run):
    sizes = []

    def rate(positions):
        sizes.append(len(positions))
        assert not positions.is_over.any()
        return hashed_rates(positions)

    def evaluate(observations, masks):
        sizes.append(len(masks))
        return Hashed(tb.Tonga(4))(observations, masks)

    run(Policy(rate, batch_size=128))
    assert max(sizes) == 128
    assert np.mean(sizes) > 50
    run(PUCT(evaluate, simulations=2))
    assert max(sizes) >= 300


def test_puct_chooses_in_a_batch_as_it_does_alone():
    game = tb.Balls(3, claims=True)
    bot = PUCT(Hashed(game), simulations=20)
    states = [state for state in landmarks(game).values() if not state.is_over]
    results = tb.simulate(tb.Positions(states), len(states), bot, seed=1)
    assert [record.moves[0] for record in records(results)] == [bot(state) for state in states]


def test_an_evaluator_that_takes_one_row_still_plays():
    game = tb.Tonga(3)

    def narrow(observations, masks):
        return Hashed(game)(observations.reshape(1, 4, 3, 3), masks)

    with pytest.warns(RuntimeWarning, match="one row at a time, as more raised ValueError"):
        found = tb.simulate(game, 5, PUCT(narrow, simulations=4), opening=1, seed=1)
    wide = tb.simulate(game, 5, PUCT(Hashed(game), simulations=4), opening=1, seed=1)
    assert records(found) == records(wide)


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Balls()], ids=label)
@pytest.mark.parametrize("place", [0, -1])
def test_nan_names_its_game_and_its_position(game, place):
    starts = tb.simulate(game, 1, seed=1).replay(0).states()[:5]

    def rate(positions):
        rates = hashed_rates(positions)
        rates[3, positions[3].legal_actions()[place]] = np.nan
        return rates

    with pytest.raises(ValueError, match=r"rates\[3, \d+\] is NaN") as caught:
        tb.simulate(tb.Positions(starts), 5, Policy(rate), seed=8)
    (note,) = caught.value.__notes__
    assert "in game 3 of seed 8" in note
    assert tb.dumps(starts[3]) in note


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
@pytest.mark.parametrize(
    ("rate", "error", "words"),
    [
        (lambda positions: np.zeros(128), ValueError, r"shape \(\d+, 128\), .* not \(128,\)"),
        (lambda positions: None, TypeError, "real numbers, not None"),
        (lambda positions: hashed_rates(positions) * 1j, TypeError, "real numbers"),
        (lambda positions: {}[7], KeyError, "7"),
    ],
)
def test_a_bad_answer_names_a_position(run, rate, error, words):
    with pytest.raises(error, match=words) as caught:
        run(Policy(rate))
    found = re.search(r"loads\('(.*)'\), the first of \d+ positions", caught.value.__notes__[-1])
    assert tb.loads(found[1]).game == tb.Tonga(4)


def test_it_is_a_plain_bot_too():
    state, bot = tb.Balls().start(1), Policy(constant(np.zeros(29)))
    assert bot(state, random.Random(1)) == bot(state, random.Random(1))
    assert {bot(state) for _ in range(200)} == set(state.legal_moves())
    with pytest.raises(ValueError, match="the game is over"):
        bot(landmarks(tb.Balls())["over"])


@pytest.mark.parametrize(
    "keywords", [{"rate": 5}, {"temperature": -1}, {"temperature": np.nan}, {"batch_size": 0}]
)
def test_bad_settings_are_named(keywords):
    with pytest.raises((TypeError, ValueError), match=f"{next(iter(keywords))} must be"):
        Policy(**{"rate": hashed_rates} | keywords)


def test_padding_gives_every_call_the_same_rows_and_changes_no_game():
    game, rows = tb.Balls(size=5), set()

    def rate(positions):
        rows.add(len(positions))
        return positions.action_masks() * np.arange(game.num_actions)

    def evaluate(observations, masks):
        rows.add(len(masks))
        return masks * np.arange(game.num_actions), np.zeros((len(masks), 2))

    for make, size in (
        (lambda pad: tb.bots.Policy(rate, temperature=3, batch_size=16, pad=pad), 16),
        (lambda pad: tb.bots.PUCT(evaluate, simulations=3, pad=pad), 1024),
    ):
        plain = tb.simulate(game, 21, make(False), seed=1)
        rows.clear()
        assert (tb.simulate(game, 21, make(True), seed=1).actions == plain.actions).all()
        make(True)(game.start(1))
        assert rows == {size}
