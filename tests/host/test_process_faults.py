"""Native work lives with signals, forks and other threads.

Each scene runs in a process of its own, where a hang ends in a timeout.
"""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress

import pytest

import tonga_balls as tb
from per_game import digest
from platforms import needs_fork, needs_unix_signals
from processes import call_in_process, ctrl_c_after
from variants import both_games

ENDLESS = 10**12


def short_run(game):
    return digest(tb.simulate(game, 20_000, seed=1, threads=2))


def interrupt_endless_runs(game):
    interrupted = []
    for threads in (1, 2):
        ctrl_c_after(0.1)
        try:
            tb.simulate(game, ENDLESS, threads=threads, keep=False, seed=1)
        except KeyboardInterrupt:
            interrupted.append(threads)
    # A worker that was left running would use the processor while this thread sleeps.
    before = time.process_time()
    time.sleep(0.1)
    is_idle = time.process_time() - before < 0.02
    return interrupted, is_idle, short_run(game)


def tick_beside_an_endless_run(game):
    threading.Thread(
        target=tb.simulate, args=[game, ENDLESS], kwargs={"keep": False}, daemon=True
    ).start()
    time.sleep(0.1)
    return short_run(game)


def run_around_a_fork(game):
    before = short_run(game)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        children = pool.map(short_run, [game, game])
    return [before, *children, short_run(game)]


def fresh_randomness(_=None):
    state = tb.Tonga().start()
    moves = tuple(tb.bots.Random()(state) for _ in range(8))
    return tb.simulate(tb.Tonga(), 1).seed, tb.Balls().start(), moves


def draw_around_forks():
    draws = [fresh_randomness()]
    for _ in range(2):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            draws.append(pool.apply(fresh_randomness))
    return [*draws, fresh_randomness()]


@both_games
def test_ctrl_c_stops_a_simulation_and_leaves_the_library_working(game):
    assert call_in_process(interrupt_endless_runs, game) == ([1, 2], True, short_run(game))


@both_games
def test_python_runs_and_exits_beside_a_simulation_on_another_thread(game):
    assert call_in_process(tick_beside_an_endless_run, game) == short_run(game)


@both_games
def test_threads_may_simulate_at_once(game):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(short_run, [game] * 3)) == [short_run(game)] * 3


@needs_fork
@both_games
def test_simulate_works_before_and_after_a_fork(game):
    assert call_in_process(run_around_a_fork, game) == [short_run(game)] * 4


def fork_while_a_thread_asks_for_actions():
    busy, idle = (tb.simulate(tb.Tonga(), games, seed=1) for games in (2_000_000, 3))
    threading.Thread(target=lambda: busy.actions, daemon=True).start()
    time.sleep(0.05)
    if (child := os.fork()) == 0:
        signal.alarm(20)
        os._exit(len(idle.actions))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@needs_fork
def test_a_forked_child_gets_actions_while_its_parent_works_out_others():
    assert call_in_process(fork_while_a_thread_asks_for_actions) == 3


@needs_fork
def test_forked_children_do_not_share_their_entropy():
    for draws in zip(*call_in_process(draw_around_forks), strict=True):
        assert len(set(draws)) == 4


def test_an_error_comes_back_from_a_worker_process():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        future = pool.submit(tb.Record, tb.Tonga().start(), ["a1,c3"])
        with pytest.raises(tb.IllegalMoveError, match="a1,c3"):
            future.result()


def checkpoint_in_a_handler():
    batch, saved = tb.Batch(tb.Tonga(), 32_768, seed=1), []
    signal.signal(signal.SIGALRM, lambda *_: saved.append(pickle.dumps(batch)))
    for _ in range(8):
        actions = batch.random_actions()
        signal.setitimer(signal.ITIMER_REAL, 0.002)
        batch.step(actions)
        time.sleep(0.01)
    return [{state.board.count(".") for state in pickle.loads(each)} for each in saved]


@needs_unix_signals
def test_a_signal_handler_can_take_a_whole_checkpoint_of_a_batch():
    assert [len(depths) for depths in call_in_process(checkpoint_in_a_handler)] == [1] * 8


def interrupt_long_calls():
    """How many of the calls never returned."""
    state, finished = tb.simulate(tb.Tonga(11), 1, seed=1).replay(0).final, []
    calls = [lambda: tb.render.png(state, scale=10), lambda: tb.Batch(tb.Balls(size=9), 4_194_304)]
    for call in calls:
        ctrl_c_after(0.05)
        with suppress(KeyboardInterrupt):
            finished.append(call())
    return len(calls) - len(finished)


def test_ctrl_c_stops_a_picture_and_a_deal():
    assert call_in_process(interrupt_long_calls) == 2


def play_on_a_small_stack():
    threading.stack_size(256 * 1024)
    with ThreadPoolExecutor(1) as pool:
        games = [tb.Tonga(11), tb.Balls(4, size=9)]
        return [pool.submit(tb.simulate, game, 600, threads=1).result().games for game in games]


def test_a_thread_with_a_small_stack_can_simulate():
    assert call_in_process(play_on_a_small_stack) == [600, 600]
