"""Random play picks uniformly among the legal actions."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest

import tonga_balls as tb
from chance import assert_distributed, assert_uniform
from playthroughs import landmarks
from variants import both_games, model_of, some_games

PUZZLE = "r.o.r/.y.../o...y/..r../y...o"


def exact_endings(model):
    """The probability of each (scores, winners, length) under uniform play, by the model."""
    endings, layer, length = Counter(), [(model, 1.0)], 0
    while layer:
        states, shares = {}, Counter()
        for state, share in layer:
            if state.is_over:
                endings[state.scores, state.outcome.winners, length] += share
            for action in (actions := state.legal_actions()):
                after = state.play(action)
                fields = ("board", "to_move", "trays", "turn", "phase")
                key = tuple(getattr(after, field, None) for field in fields)
                states[key] = after
                shares[key] += share / len(actions)
        layer, length = [(states[key], shares[key]) for key in states], length + 1
    return endings


@pytest.mark.parametrize(
    ("game", "board"),
    [
        (tb.Tonga(3), ".../.../..."),
        (tb.Tonga(4, diagonal=False, scoring="squares"), "w..b/..w./.b../wb.."),
        (tb.Balls(size=5, colors=4), PUZZLE),
        (tb.Balls(3, size=5, colors=4, claims=True), "r.r.r/...../o...o/...../..o.."),
    ],
    ids=["tonga", "no diagonals", "balls", "claims"],
)
def test_endings_are_as_frequent_as_the_model_says(game, board):
    results = tb.simulate(game.position(board), 30_000, seed=1)
    winners = [
        tuple(seat for seat, won in enumerate(row) if won) for row in results.winners.tolist()
    ]
    scores = map(tuple, results.scores.tolist())
    endings = zip(scores, winners, results.lengths.tolist(), strict=True)
    assert_distributed(endings, exact_endings(model_of(game).position(board)))


def test_every_first_move_of_tonga_is_equally_likely():
    results = tb.simulate(tb.Tonga(), 8000, seed=1)
    firsts = [results.replay(index).moves[0] for index in range(results.games)]
    assert_uniform(firsts, tb.Tonga().start().legal_moves())


@some_games
def test_every_choice_in_a_game_is_uniform(game):
    # A uniform index among n choices, plus a uniform fraction, over n, is uniform on [0, 1).
    results, rng, tenths = tb.simulate(game, 150, seed=2), random.Random(2), []
    for index in range(results.games):
        record = results.replay(index)
        for state, move in zip(record.states(), record.moves, strict=False):
            actions = state.legal_actions()
            place = actions.index(state.action(move)) + rng.random()
            tenths.append(int(10 * place / len(actions)))
    assert_uniform(tenths, range(10))


def test_the_known_figures_of_random_tonga():
    results = tb.simulate(tb.Tonga(), 400_000, seed=1)
    assert results.mean_length == pytest.approx(36.87, abs=0.015)
    assert results.mean_scores == pytest.approx((20.43, 20.43), abs=0.04)
    assert np.mean(results.scores[:, 0] == results.scores[:, 1]) == pytest.approx(0.077, abs=0.002)
    assert results.draws / results.games == pytest.approx(0.0032, abs=0.0005)


@both_games
def test_the_random_bot_is_uniform_in_every_phase(game):
    bot, rng = tb.bots.Random(), random.Random(1)
    for state in landmarks(game).values():
        if len(actions := state.legal_actions()) > 1:
            picks = [bot(state, rng) for _ in range(20 * len(actions) + 200)]
            assert_uniform(map(state.action, picks), actions)


def test_the_random_bot_follows_its_rng_or_fresh_entropy():
    bot, state = tb.bots.Random(), tb.Tonga().start()
    twin = pickle.loads(pickle.dumps(bot))
    for seed in range(5):
        assert bot(state, random.Random(seed)) == twin(state, random.Random(seed))
    assert len({state.play(bot(state)) for _ in range(20)}) > 1


@both_games
def test_the_random_bot_refuses_a_finished_game(game):
    with pytest.raises(ValueError, match=r"over|finished"):
        tb.bots.Random()(landmarks(game)["over"])
