"""Many threads that share states, bots and batches get what one thread gets.

`make check-free-threaded` runs these without the GIL.
"""

import random
import sys
import sysconfig
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tonga_balls as tb
from calls import every_call
from evaluators import Hashed
from per_game import digest
from playthroughs import playthrough
from processes import run_python
from variants import both_games

THREADS = 16

free_threaded = pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded Python"
)


def at_once(work):
    """`work(number)` on each of many threads, which start together."""
    barrier = threading.Barrier(THREADS)

    def start(number):
        barrier.wait()
        return work(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(start, range(THREADS)))


def wanderer(state, rng):
    return rng.choice(state.legal_actions())


@both_games
def test_states(game):
    def look_at(states):
        return [
            (state.legal_actions(), state.outcome, state.observation().tobytes(), tb.dumps(state))
            for state in states
        ]

    states = playthrough(game)[0]
    # New ones, since a state of Balls finds its legal moves only when it is asked.
    shared = [tb.loads(tb.dumps(state)) for state in states for _ in range(5)]
    expected = look_at(state for state in states for _ in range(5))
    assert at_once(lambda _: look_at(shared)) == [expected] * THREADS


@both_games
def test_bots(game):
    bots = [
        tb.bots.Greedy(),
        tb.bots.MCTS(simulations=50),
        tb.bots.Expert(simulations=100),
        tb.bots.Level(3),
        tb.bots.PUCT(Hashed(game), simulations=8),
        tb.bots.Policy(lambda positions: positions.action_masks()),
    ]
    state = game.start(1)

    def moves(seed):
        return [tb.think(bot, state, random.Random(seed)).result() for bot in bots]

    assert at_once(moves) == list(map(moves, range(THREADS)))


@both_games
def test_steps_of_one_batch_each_count_once(game):
    """Each thread plays its own games of the batch, and leaves the others as they are."""
    batch = tb.Batch(game, 2 * THREADS, seed=1, autoreset=False)

    def play_out(number):
        states = {place: batch[place] for place in (number, number + THREADS)}
        while going := [place for place, state in states.items() if not state.is_over]:
            actions = np.full(len(batch), -1)
            for place in going:
                actions[place] = states[place].legal_actions()[0]
                states[place] = states[place].play(actions[place])
            step = batch.step(actions)
            assert all(batch[place] == states[place] for place in going)
            assert all(step.done[place] == states[place].is_over for place in going)

    at_once(play_out)
    assert all(state.is_over for state in batch)


def test_one_iterator_gives_each_item_once():
    positions = tb.Positions(tb.Balls().start(seed) for seed in range(2000))
    items = iter(positions)
    taken = [item for share in at_once(lambda _: list(items)) for item in share]
    assert Counter(taken) == Counter(positions)


def all_calls_at_once():
    calls = every_call()
    at_once(
        lambda number: [call() for call in random.Random(number).sample(calls, len(calls) // 4)]
    )


def test_every_public_call():
    done = run_python("-c", f"import {__name__}; {__name__}.all_calls_at_once()")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr[-2000:]


@free_threaded
def test_the_package_leaves_the_gil_off():
    code = "import sys, tonga_balls as tb; tb.match, tb.think; print(sys._is_gil_enabled())"
    assert run_python("-c", code).stdout == "False\n"


@pytest.fixture
def without_gil(monkeypatch):
    """Any Python takes the path of a free-threaded one."""
    monkeypatch.setattr("tonga_balls._simulation.backend._is_free_threaded", lambda: True)


@both_games
@pytest.mark.usefixtures("without_gil")
def test_python_bots_think_at_once_and_play_the_same_games(game):
    meeting, seen = threading.Barrier(3, timeout=60), set()

    def sociable(state, rng):
        if threading.get_ident() not in seen:
            seen.add(threading.get_ident())
            meeting.wait()
        return wanderer(state, rng)

    alone = tb.simulate(game, 50, wanderer, seed=1, threads=1)
    assert digest(tb.simulate(game, 50, sociable, seed=1, threads=3)) == digest(alone)
    assert len(seen) == 3


@pytest.mark.usefixtures("without_gil")
def test_one_thread_and_batch_bots_stay_with_the_caller():
    seen = set()

    def rate(positions):
        seen.add(threading.get_ident())
        return positions.action_masks()

    def bot(state, rng):
        seen.add(threading.get_ident())
        return wanderer(state, rng)

    tb.simulate(tb.Tonga(4), 50, bot, threads=1, seed=1)
    tb.simulate(tb.Tonga(4), 50, [bot, tb.bots.Policy(rate)], threads=4, seed=1)
    assert seen == {threading.get_ident()}


@pytest.mark.usefixtures("without_gil")
def test_an_exception_on_another_thread_arrives_as_itself():
    def bot(state, rng):
        raise AttributeError(threading.Lock()) from KeyError("the cause")

    with pytest.raises(AttributeError) as caught:
        tb.match(tb.Tonga(4), bot, wanderer, 100, threads=4)
    assert isinstance(caught.value.__cause__, KeyError)
    [note] = caught.value.__notes__
    assert "'bot' in seat" in note


@free_threaded
def test_a_free_threaded_python_is_recognized():
    seen = set()
    tb.simulate(
        tb.Tonga(3),
        9,
        lambda *given: seen.add(threading.get_ident()) or wanderer(*given),
        threads=2,
        seed=1,
    )
    assert (threading.get_ident() in seen) == sys._is_gil_enabled()
