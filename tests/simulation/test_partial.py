"""What a run that ends early keeps, and going on from there."""

import pickle
import time
from functools import partial

import numpy as np
import pytest

import tonga_balls as tb
from evaluators import Flat, Hashed
from per_game import counted, totals
from processes import PATIENCE, ctrl_c_after
from samples import flat
from tonga_balls.bots import Expert, Greedy, Policy

SMALL = tb.Tonga(4)


def steady(state, rng):
    return rng.choice(state.legal_actions())


def failing_after(calls, error, function=steady):
    def bot(*arguments):
        if next(left, None) is None:
            raise error
        return function(*arguments)

    left = iter(range(calls))
    bot.__name__ = function.__name__
    return bot


def partial_of(call, error=KeyboardInterrupt):
    with pytest.raises(error) as caught:
        call()
    return caught.value.partial


def assert_same(one, other):
    assert (totals(one), counted(one), str(one)) == (totals(other), counted(other), str(other))
    assert all(one.replay(index) == other.replay(index) for index in (0, one.games // 2, -1))


@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit, KeyError])
@pytest.mark.parametrize("start", [SMALL, tb.Balls(size=5), SMALL.start().children()[:7]], ids=repr)
def test_a_run_that_is_continued_equals_an_unbroken_one(start, error):
    def play(games, bot=steady, first=0):
        return tb.simulate(start, games, bot, opening=1, seed=1, first_game=first)

    begun = partial_of(lambda: play(2000, failing_after(5000, error)), error)
    begun = pickle.loads(pickle.dumps(begun))
    assert 300 < begun.games < 1500
    assert_same(begun + play(2000 - begun.games, first=begun.games), play(2000))


@pytest.mark.parametrize("bot", [None, Greedy(), Expert(simulations=5)], ids=repr)
@pytest.mark.parametrize("threads", [1, 3])
def test_a_signal_keeps_the_games_from_the_first(bot, threads):
    game = tb.Balls(size=5)
    ctrl_c_after(0.2)
    begun = partial_of(lambda: tb.simulate(game, 2 * 10**7, bot, seed=1, threads=threads))
    whole = tb.simulate(game, begun.games, bot, seed=1)
    assert totals(begun) == totals(whole)
    assert np.array_equal(begun.scores, whole.scores)


def test_games_in_step_count_only_from_the_first():
    def rate(positions):
        return np.zeros((len(positions), SMALL.num_actions))

    bot = Policy(failing_after(22, KeyError, rate), batch_size=512)
    begun = partial_of(lambda: tb.simulate(SMALL, 5000, bot, seed=1), KeyError)
    assert_same(begun, tb.simulate(SMALL, begun.games, Policy(rate), seed=1))


def test_without_a_finished_game_there_is_nothing():
    assert partial_of(lambda: tb.simulate(SMALL, 5, failing_after(2, KeyboardInterrupt))) is None


@pytest.mark.parametrize("bot", [None, Greedy()])
@pytest.mark.parametrize("first", [1, 63, 5000])
def test_first_game_picks_the_seeds_games(bot, first):
    whole, rest = (tb.simulate(tb.Balls(), 5100 - n, bot, seed=1, first_game=n) for n in (0, first))
    assert (rest.first_game, rest.replay(0)) == (first, whole.replay(first))
    assert_same(tb.simulate(tb.Balls(), first, bot, seed=1) + rest, whole)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"first_game": 4}, "with first_game=5, not 4"),
        ({"seed": 2}, "same seed"),
        ({"start": tb.Tonga(5)}, "same start"),
        ({"opening": 1}, "same opening"),
        ({"keep": False}, "same keep"),
        ({"bots": Greedy()}, "same kind of players"),
    ],
)
def test_only_the_rest_of_a_run_can_be_added(changes, words):
    rest = tb.simulate(**{"start": SMALL, "games": 5, "seed": 1, "first_game": 5} | changes)
    with pytest.raises(ValueError, match=words):
        tb.simulate(SMALL, 5, seed=1) + rest


def test_a_match_keeps_a_shorter_match():
    begun = partial_of(
        lambda: tb.match(SMALL, failing_after(99, KeyboardInterrupt), Greedy(), seed=1)
    )
    shorter = tb.match(SMALL, steady, Greedy(), begun.games, seed=1)
    assert (begun, begun.records()) == (shorter, shorter.records())


@pytest.mark.parametrize("calls", [20, 170, 270])
def test_a_tournament_keeps_its_first_games(calls):
    def play(bot):
        bots = {"a": Greedy(), "b": bot, "c": Greedy(), "d": Greedy()}
        return tb.tournament(SMALL, bots, 40, keep=True, seed=1)

    begun = partial_of(lambda: play(failing_after(calls, KeyboardInterrupt)))
    assert begun.records() == play(steady).records()[: begun.games]
    assert sum(standing.games for standing in begun.standings.values()) == 2 * begun.games
    assert all(each.elo.low < each.elo.value < each.elo.high for each in begun.standings.values())
    assert f"{begun.games} games" in str(begun)


def test_a_study_keeps_its_first_rows():
    def play(bot, games=50):
        return tb.study([SMALL, tb.Tonga(3)], games, bots={"a": Greedy(), "b": bot}, seed=1)

    begun = partial_of(lambda: play(failing_after(100, KeyboardInterrupt)))
    (_, games), table = begun.to_dict()["games"], begun.to_dict()
    assert table["mean_length"] == [
        play(steady, count).to_dict()["mean_length"][row] for row, count in enumerate((50, games))
    ]
    assert table["skill"] == [None, None]
    assert f"({games} for the last)" in str(begun)
    assert begun.plot().axes


def test_selfplay_keeps_its_first_games():
    def evaluate(*arrays):
        return Hashed(SMALL)(*arrays)

    def play(evaluator, games):
        return tb.selfplay(
            SMALL, evaluator, games, simulations=4, batch_size=8, augment=True, seed=1
        )

    begun = partial_of(lambda: play(failing_after(100, KeyboardInterrupt, evaluate), 999))
    shorter = play(evaluate, len(begun.records))
    assert begun.records == shorter.records
    assert np.array_equal(begun.policies, shorter.policies)


def rows_of(found):
    return {k: v.tobytes() for k, v in vars(found).items() if np.ndim(v)}


ENDINGS = tb.simulate(tb.Balls(size=5), 10_000, seed=1).positions(3)
MANY_POSITIONS = {
    "label": partial(tb.label, simulations=200, seed=1),
    "solve_all": partial(tb.solve_all, margin=True),
}


@pytest.mark.parametrize("call", MANY_POSITIONS.values(), ids=MANY_POSITIONS)
@pytest.mark.parametrize("threads", [1, 3])
def test_a_signal_keeps_the_rows_from_the_first(call, threads):
    positions = ENDINGS[np.arange(500_000) % len(ENDINGS)]
    ctrl_c_after(0.3)
    begun = pickle.loads(pickle.dumps(partial_of(lambda: call(positions, threads=threads))))
    assert 0 < len(begun) < len(positions)
    assert rows_of(begun) == rows_of(call(positions[: len(begun)]))


@pytest.mark.parametrize(
    "call",
    [partial(tb.label, simulations=10**12, seed=1), partial(tb.solve_all, seconds=10**6)],
    ids=MANY_POSITIONS,
)
def test_a_stop_returns_the_rows_before_the_first_unfinished_one(call):
    over = tb.simulate(tb.Tonga(), 4, seed=1).positions()
    search = tb.submit(call, over + tb.Positions([tb.Tonga().start()]) + over, threads=2)
    time.sleep(0.3)
    search.stop()
    assert rows_of(search.result(PATIENCE)) == rows_of(call(over))
    ctrl_c_after(0.1)
    assert partial_of(lambda: call(tb.Positions([tb.Tonga().start()]) + over)) is None


def first_action(state, rng):
    return state.legal_actions()[0]


def last_action(state, rng):
    return state.legal_actions()[-1]


def nth_action(state, rng, n):
    return state.legal_actions()[n]


class Stateful:
    def __call__(self, state, rng):
        return first_action(state, rng)


@pytest.mark.parametrize("keep", [True, False])
def test_results_add_up_only_if_their_bots_are_the_same(keep):
    game, bots = tb.Tonga(3), tb.bots

    def all_bots():
        return [
            None,
            bots.Greedy(),
            [bots.Greedy(), bots.Random()],
            [bots.Random(), bots.Greedy()],
            bots.Expert(simulations=1),
            bots.Expert(simulations=2),
            bots.Level(2),
            bots.Level(2.5),
            bots.Policy(flat),
            bots.Policy(flat, temperature=1),
            bots.PUCT(Flat(game), simulations=2),
            bots.PUCT(Flat(game), simulations=3),
            partial(first_action),
            partial(last_action),
            partial(nth_action, n=0),
            partial(nth_action, n=1),
            Stateful(),
        ]

    firsts = [tb.simulate(game, 2, bot, seed=1, keep=keep) for bot in all_bots()]
    rests = [tb.simulate(game, 2, bot, seed=1, keep=keep, first_game=2) for bot in all_bots()]
    for at, first in enumerate(pickle.loads(pickle.dumps(firsts))):
        assert (first + rests[at]).games == 4
        for rest in rests[:at] + rests[at + 1 :]:
            with pytest.raises(ValueError, match=r"the same (bots|kind of players)"):
                first + rest
