"""`think`. A search with an endless budget ends only if it is told to, so no test needs a clock."""

import asyncio
import os
import random
import sys
import threading
import time
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    as_completed,
    wait,
)
from contextlib import closing
from functools import partial

import pytest

import tonga_balls as tb
from evaluators import Flat
from processes import PATIENCE, run_python
from tonga_balls.bots import MCTS, Expert, Greedy, Level, Random
from variants import both_games

START = tb.Tonga().start()
endless_bots = pytest.mark.parametrize(
    "bot", [MCTS(seconds=10**6), Expert(seconds=10**6), Expert(seconds=10**6, threads=2)], ids=repr
)


def under_way(search):
    deadline = time.monotonic() + PATIENCE
    while search.best is None:
        assert time.monotonic() < deadline
        time.sleep(0.001)
    return search


def any_move(state, rng):
    return str(rng.choice(state.legal_moves()))


@both_games
@pytest.mark.parametrize(
    "bot", [Random(), Greedy(), Level(2), MCTS(simulations=99), Expert(simulations=99), any_move]
)
def test_the_move_is_that_of_a_plain_call(game, bot):
    state = game.start(1)
    search = tb.think(bot, state, random.Random(5))
    assert search.result(PATIENCE) == state.move(bot(state, random.Random(5))) == search.best
    assert (search.done(), search.cancel(), search.cancelled()) == (True, False, False)


@endless_bots
def test_stop_gives_the_best_move_so_far(bot):
    search = under_way(tb.think(bot, START))
    assert search.best in START.legal_moves()
    with pytest.raises(TimeoutError, match="still thinking"):
        search.result(0.001)
    search.stop()
    assert search.result(timeout=0) == search.best
    assert search.best in START.legal_moves()


@endless_bots
def test_cancel_frees_the_thread(bot):
    with ThreadPoolExecutor(1) as pool:
        search, ended = under_way(tb.think(bot, START, executor=pool)), []
        search.add_done_callback(ended.append)
        assert (search.cancel(), search.cancelled(), search.done()) == (True, True, True)
        with pytest.raises(CancelledError):
            search.result()
        assert pool.submit(list, ended).result(PATIENCE) == [search]


@pytest.mark.parametrize("threads", [None, 1])
def test_a_search_that_waits_for_a_thread_still_moves_when_stopped(threads):
    pool = threads and ThreadPoolExecutor(threads)
    searches = [tb.think(Expert(seconds=10**6), START, executor=pool) for _ in range(300)]
    searches[-1].stop()
    assert searches[-1].result(PATIENCE) in START.legal_moves()
    assert all(search.cancel() for search in reversed(searches[:-1]))


def test_a_cancelled_python_bot_runs_on_and_its_answer_is_dropped():
    began, may_answer = threading.Event(), threading.Event()

    def bot(state, rng):
        began.set()
        return may_answer.wait(PATIENCE) and "e5,e6"

    with ThreadPoolExecutor(1) as pool:
        search = tb.think(bot, START, executor=pool)
        assert began.wait(PATIENCE)
        search.cancel()
        may_answer.set()
    assert (search.cancelled(), search.best) == (True, None)


@pytest.mark.parametrize(
    ("bot", "error"),
    [(lambda state, rng: 1 / 0, ZeroDivisionError), (lambda state, rng: "a1,i9", ValueError)],
)
def test_a_bots_fault_is_the_result(bot, error):
    with pytest.raises(error):
        tb.think(bot, START).result(PATIENCE)


def test_a_failing_callback_costs_nothing(caplog):
    search, ended = tb.think(Expert(seconds=10**6), START), []
    search.add_done_callback(lambda _: 1 / 0)
    search.add_done_callback(ended.append)
    search.cancel()
    search.add_done_callback(ended.append)
    assert ended == [search, search]
    assert "ZeroDivisionError" in caplog.text


def test_many_games_share_one_loop():
    async def play(seed):
        state, rng = tb.Balls().start(seed), random.Random(seed)
        while not state.is_over:
            state = state.play(await tb.think(Level(6), state, rng))
        return state

    async def all_games():
        return await asyncio.gather(*map(play, [*range(25)] * 2))

    finals = asyncio.run(all_games())
    assert finals[:25] == finals[25:]
    assert len(set(finals)) == 25


def test_cancelling_the_task_cancels_the_search():
    search = tb.think(Expert(seconds=10**6), START)
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(search, 0.01))
    assert search.cancelled()


def test_the_standard_library_can_wait_for_it():
    quick, endless = tb.think(Expert(simulations=2000), START), tb.think(MCTS(seconds=10**6), START)
    assert wait([quick, endless], PATIENCE, FIRST_COMPLETED).done == {quick}
    endless.cancel()
    assert set(as_completed([quick, endless], PATIENCE)) == {quick, endless}


async def by_wait(search):
    (done,), _ = await asyncio.wait([search])
    return done.result()


async def by_shield(search):
    return await asyncio.shield(search)


async def by_wrapping(search):
    return await asyncio.wrap_future(search)


async def as_it_completes(search):
    return await next(asyncio.as_completed([search]))


@pytest.mark.parametrize("way", [by_wait, by_shield, by_wrapping, as_it_completes])
def test_asyncio_can_wait_for_it(way):
    assert asyncio.run(way(tb.think(Expert(simulations=5000), START))) in START.legal_moves()


def test_a_loop_that_is_not_running_can_wait_for_it():
    with closing(asyncio.new_event_loop()) as loop:
        assert loop.run_until_complete(tb.think(Greedy(), START)) in START.legal_moves()


def test_asyncio_can_give_up_at_any_moment():
    async def give_up():
        searches = [tb.think(MCTS(seconds=10**6), START) for _ in range(4)]
        assert await asyncio.wait(searches, timeout=0.01) == (set(), set(searches))
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(searches[0], 0)
        asyncio.ensure_future(searches[1]).cancel()
        (both := asyncio.gather(*searches[2:])).cancel()
        with pytest.raises(asyncio.CancelledError):
            await both
        return searches

    assert all(search.cancelled() for search in asyncio.run(give_up()))


@pytest.mark.parametrize("waits", [False, True])
def test_no_callback_costs_a_slot(waits):
    may_end, bot = threading.Event(), Expert(seconds=10**6)
    for _ in range(os.cpu_count() + 9):
        search = tb.think(Expert(simulations=600), START)
        search.add_done_callback(
            lambda _: is_main() or (may_end.wait(PATIENCE) if waits else sys.exit())
        )
    assert under_way(tb.think(bot, START)).cancel()
    may_end.set()


def is_main():
    return threading.get_ident() == threading.main_thread().ident


def test_puct_moves_at_once_when_it_is_stopped():
    search = tb.think(tb.bots.PUCT(Flat(START.game), simulations=10**9, memory_mb=4096), START)
    search.stop()
    assert search.result(PATIENCE) in START.legal_moves()


def test_an_async_bot_is_refused_by_name():
    async def bot(state, rng):
        return 0

    for call in (partial(tb.think, bot, START), partial(tb.simulate, START, 1, bot)):
        with pytest.raises(TypeError, match="async def"):
            call()


def test_a_program_can_end_in_the_middle_of_a_search():
    done = run_python(
        "-c",
        "import tonga_balls as tb\n"
        "bot, state = tb.bots.Expert(seconds=10**6), tb.Tonga().start()\n"
        "search = tb.think(bot, state)\n"
        "while search.best is None: pass",
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(ValueError, match="over"):
        tb.think(Greedy(), tb.simulate(tb.Tonga(), 1).replay(0).final)
    with pytest.raises(TypeError, match="bot"):
        tb.think(START, Greedy())
    with pytest.raises(TypeError, match="rng"):
        tb.think(Greedy(), START, 7)
    with ProcessPoolExecutor(1) as pool, pytest.raises(TypeError, match="thread pool"):
        tb.think(Greedy(), START, executor=pool)
