"""The built-in bots as values: arguments, pickles and repeatable play."""

import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

import tonga_balls as tb
from kernels import available_kernels
from processes import call_in_process
from tonga_balls._search.names import name_for
from tonga_balls.bots import MCTS, Expert, Greedy
from variants import ALL_GAMES, both_games, some_games

BOTS = [Greedy(), MCTS(simulations=40), Expert(simulations=40)]
each_bot = pytest.mark.parametrize("bot", BOTS, ids=lambda bot: type(bot).__name__)


def analyze(**limits):
    return tb.analyze(tb.Tonga(3).start(), **limits)


def games_of(game, bot, threads=1):
    results = tb.simulate(game, 3, bot, seed=5, threads=threads)
    return [results.replay(index) for index in range(3)]


@some_games
@each_bot
def test_whole_games_are_legal_and_repeat_on_any_number_of_threads(game, bot):
    records = games_of(game, bot)
    assert all(record.final.is_over for record in records)
    assert records == games_of(game, bot, threads=2)


@pytest.mark.parametrize(
    "bot",
    [MCTS(simulations=1), Expert(simulations=1), MCTS(seconds=1e-9), Expert(seconds=1e-9)],
    ids=repr,
)
def test_the_least_budget_gives_a_legal_move_under_any_rules(bot):
    for game in ALL_GAMES[::3]:
        state = game.start(1)
        assert bot(state) in state.legal_moves()


def searches():
    games = tb.Tonga(), tb.Tonga(6, scoring="squares"), tb.Balls(), tb.Balls(3, claims=True)
    return [
        (
            games_of(game, BOTS[1]),
            games_of(game, BOTS[2]),
            tb.analyze(game.start(1), simulations=900, seed=1),
        )
        for game in games
    ]


def test_every_kernel_makes_the_same_choices():
    for kernel in available_kernels()[:-1]:
        assert call_in_process(searches, kernel=kernel) == searches()


@each_bot
def test_the_move_follows_from_the_rng_or_else_from_fresh_entropy(bot):
    state = tb.Tonga().start()
    assert len({bot(state, random.Random(6)) for _ in range(5)}) == 1
    assert len({bot(state) for _ in range(12)}) > 1


@pytest.mark.parametrize("kind", [MCTS, Expert])
def test_the_first_budget_reached_stops_the_search(kind):
    state = tb.Tonga().start()
    alone = kind(simulations=700)(state, random.Random(7))
    assert kind(simulations=700, seconds=10**9)(state, random.Random(7)) == alone
    assert kind(simulations=10**15, seconds=0.002)(state) in state.legal_moves()


@pytest.mark.parametrize(
    "bot", [*BOTS, MCTS(seconds=Fraction(1, 8)), Expert(threads=np.int8(2), memory_mb=np.int64(9))]
)
def test_bots_pickle_under_public_names(bot):
    data = pickle.dumps(bot)
    assert pickle.loads(data) == bot
    assert hash(pickle.loads(data)) == hash(bot)
    assert eval(repr(bot)) == bot
    assert not any(name in data for name in (b"tonga_balls._", b"numpy", b"fractions"))


@both_games
@each_bot
def test_a_finished_game_has_no_move(game, bot):
    with pytest.raises(ValueError, match="the game is over"):
        bot(tb.simulate(game, 1, seed=1).replay(0).final)


@each_bot
def test_a_call_checks_its_arguments(bot):
    with pytest.raises(TypeError, match="state"):
        bot(tb.Tonga())
    with pytest.raises(TypeError, match="rng"):
        bot(tb.Tonga().start(), 7)


@pytest.mark.parametrize("search", [MCTS, Expert, analyze])
@pytest.mark.parametrize(
    ("name", "error", "values"),
    [
        ("simulations", ValueError, [0, -1, 10**15 + 1]),
        ("simulations", TypeError, [1.5, "9", True]),
        ("seconds", ValueError, [0, -0.5, float("nan"), float("inf"), 10**400]),
        ("seconds", TypeError, ["1", True, 1j]),
        ("memory_mb", ValueError, [0, 2**20 + 1]),
        ("memory_mb", TypeError, [None, 0.5]),
    ],
)
def test_a_bad_budget_is_refused_by_name(search, name, error, values):
    for value in values:
        with pytest.raises(error, match=f"^{name} must be"):
            search(**{name: value})


@pytest.mark.parametrize("threads", [0, 1025, None, 2.0])
def test_a_bad_number_of_threads_is_refused(threads):
    with pytest.raises((ValueError, TypeError), match=r"^threads must be"):
        Expert(threads=threads)


@pytest.mark.parametrize("seconds", [1e-300, 1e-5, 0.25, 2.36578e8, 1e9])
def test_a_bots_name_reads_back(seconds):
    bot = Expert(seconds=seconds)
    assert tb.bots.named(name_for(bot)) == bot
