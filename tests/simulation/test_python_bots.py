"""Any callable of a state and a random generator plays in `simulate`."""

import itertools
import pickle
import random
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tonga_balls as tb
from cluster_bots import hashed_rates
from per_game import counted, replayed, totals
from playthroughs import landmarks
from variants import both_games, some_games


def wanderer(state, rng):
    return rng.choice(state.legal_moves())


def records(results):
    return [results.replay(index) for index in range(results.games)]


class SulkError(Exception):
    """Needs two arguments, so it cannot be rebuilt from its message."""

    def __init__(self, reason, mood):
        super().__init__(f"{reason}, {mood}")


@some_games
def test_games_are_counted_as_they_were_played(game):
    results = tb.simulate(game, 10, wanderer, seed=1)
    assert counted(results) == replayed(results)
    assert totals(tb.simulate(game, 10, wanderer, seed=1, keep=False)) == totals(results)


@both_games
def test_a_bot_may_answer_in_any_form(game):
    expected = records(tb.simulate(game, 3, wanderer, seed=1))
    for bot in (
        lambda state, rng: str(wanderer(state, rng)).upper(),
        lambda state, rng: state.action(wanderer(state, rng)),
        lambda state, rng: np.int16(state.action(wanderer(state, rng))),
    ):
        found = records(tb.simulate(game, 3, bot, seed=1))
        assert [record.moves for record in found] == [record.moves for record in expected]


@both_games
def test_each_bot_plays_its_own_seat_on_the_calling_thread(game):
    calls = []

    def seated(seat):
        def bot(state, rng):
            calls.append(
                (seat, state.to_move, threading.get_ident(), isinstance(rng, random.Random))
            )
            return wanderer(state, rng)

        return bot

    threads = 1 if sysconfig.get_config_var("Py_GIL_DISABLED") else 4
    results = tb.simulate(
        game, 10, [seated(s) for s in range(game.players)], seed=1, threads=threads
    )
    assert set(calls) == {(s, s, threading.get_ident(), True) for s in range(game.players)}
    assert len(calls) == results.lengths.sum()


@pytest.mark.parametrize("other", [tb.bots.Policy(hashed_rates), tb.bots.Expert(simulations=9)])
@pytest.mark.parametrize(
    "run",
    [
        lambda *bots: tb.simulate(tb.Tonga(4), 30, bots, seed=1),
        lambda *bots: tb.match(tb.Tonga(4), *bots, 30, seed=1),
        lambda *bots: tb.tournament(tb.Tonga(4), dict(zip("ab", bots, strict=True)), 30, seed=1),
    ],
)
def test_by_default_a_bot_sees_one_game_at_a_time_on_the_calling_thread(run, other):
    calls = []

    def bot(state, rng):
        calls.append((rng, threading.get_ident()))
        return wanderer(state, rng)

    run(bot, other)
    assert [thread for (_, thread), _ in itertools.groupby(calls)] == [threading.get_ident()] * 30


@both_games
def test_a_game_depends_only_on_the_seed_and_its_index(game):
    bots = [wanderer] + [tb.bots.Random()] * (game.players - 1)
    expected = records(tb.simulate(game, 12, bots, seed=5, threads=1))
    assert records(tb.simulate(game, 5, bots, seed=5, threads=3)) == expected[:5]
    others = records(tb.simulate(game, 12, bots, seed=6))
    assert len({tuple(record.moves) for record in expected + others}) == 24


def test_every_seed_game_and_seat_has_a_stream_of_its_own():
    draws = []

    def bot(state, rng):
        draws.append(rng.random())
        return state.legal_moves()[0]

    for seed in (0, 1, 2, 2**32, 2**64 - 1):
        tb.simulate(tb.Tonga(3), 5, bot, seed=seed)
    assert len(set(draws)) == len(draws) >= 5 * 5 * 3


def test_one_seats_draws_do_not_disturb_anothers():
    def first(state, rng):
        return state.legal_moves()[0]

    def wasteful_first(state, rng):
        rng.randbytes(100)
        return first(state, rng)

    one, other = (
        tb.simulate(tb.Tonga(), 3, [b, wanderer], seed=1) for b in (first, wasteful_first)
    )
    assert [r.moves for r in records(one)] == [r.moves for r in records(other)]


def test_each_game_of_balls_gets_its_own_deal():
    results = tb.simulate(tb.Balls(), 10, wanderer, seed=1)
    assert len({record.start for record in records(results)}) == 10


@both_games
def test_bots_start_from_a_given_state(game):
    for state in landmarks(game).values():
        results = tb.simulate(state, 2, wanderer, seed=1)
        assert results.replay(1).start == state
        assert counted(results) == replayed(results)


@both_games
def test_a_replay_is_the_game_that_was_counted_even_if_the_bot_is_erratic(game):
    private, played = random.Random(1), []

    def bot(state, rng):
        played.append(wanderer(state, private))
        return played[-1]

    results = tb.simulate(game, 4, bot, seed=1, threads=1)
    assert [move for record in records(results) for move in record.moves] == played


def fail_in_game_17(game, misbehave, kind):
    """What `simulate` raises when a bot misbehaves, after checking the note on it."""
    target = list(tb.simulate(game, 18, wanderer, seed=1).replay(17).states())[4]

    def saboteur(state, rng):
        return misbehave() if state == target else wanderer(state, rng)

    with pytest.raises(kind) as caught:
        tb.simulate(game, 30, saboteur, seed=1)
    note = "\n".join(caught.value.__notes__)
    assert "saboteur" in note
    assert tb.dumps(target) in note
    assert "17" in note.replace(tb.dumps(target), "")
    return caught.value


@both_games
@pytest.mark.parametrize("make", [lambda: SulkError("no", "cross"), StopIteration, KeyError])
def test_a_bots_exception_arrives_as_itself(game, make):
    error = make()

    def misbehave():
        raise error

    assert fail_in_game_17(game, misbehave, type(error)) is error


@pytest.mark.parametrize(
    "run",
    [
        lambda bot, **where: tb.simulate(tb.Tonga(3), 4, bot, **where),
        lambda bot, **where: tb.match(tb.Tonga(3), bot, wanderer, 4, **where),
        lambda bot, **where: tb.tournament(tb.Tonga(3), {"a": bot, "b": wanderer}, 4, **where),
        lambda bot, **where: tb.study(tb.Tonga(3), 4, bots={"a": bot}, **where),
    ],
)
def test_running_out_of_moves_is_a_stop_iteration_everywhere(run):
    with ThreadPoolExecutor(1) as executor:
        for where in ({}, {"threads": 1}, {"executor": executor}):
            with pytest.raises(StopIteration):
                run(lambda state, rng: next(iter([])), **where)


@both_games
@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (-1, tb.IllegalMoveError),
        (10**30, tb.IllegalMoveError),
        ("nonsense", ValueError),
        (None, TypeError),
    ],
)
def test_a_bots_bad_move_is_reported(game, answer, kind):
    error = fail_in_game_17(game, lambda: answer, kind)
    assert pickle.loads(pickle.dumps(error)).__notes__ == error.__notes__


def test_a_bot_may_run_simulations_of_its_own():
    def flat_monte_carlo(state, rng):
        def wins(move):
            results = tb.simulate(state.play(move), 20, seed=rng.getrandbits(64))
            return results.wins[state.to_move]

        return max(state.legal_moves(), key=wins)

    results = tb.simulate(tb.Tonga(4), 10, [tb.bots.Random(), flat_monte_carlo], seed=1)
    assert results.wins[1] > results.wins[0]
