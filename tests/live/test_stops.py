"""A stop ends the call that it was meant for, and no other."""

import asyncio
import multiprocessing
import threading
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from contextvars import ContextVar, copy_context

import pytest

import tonga_balls as tb
from platforms import needs_fork
from processes import PATIENCE

SMALL, MANY = tb.Tonga(4), 20_000
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def whole_run(**keywords):
    return tb.simulate(SMALL, MANY, tb.bots.Greedy(), seed=1, keep=False, **keywords).games


def in_a_stopped_call(call):
    """What `call` returns in a submitted function whose stop has come."""
    is_stopped = threading.Event()
    search = tb.submit(lambda: is_stopped.wait(PATIENCE) and call())
    search.stop()
    is_stopped.set()
    return search.result(PATIENCE)


def test_the_stopped_call_itself_is_ended():
    with pytest.raises(CancelledError):
        in_a_stopped_call(lambda: tb.solve(tb.Tonga().start()))


def test_a_task_that_it_started_goes_on():
    async def later(result):
        result.set_result([whole_run(), await asyncio.to_thread(whole_run)])

    async def main():
        loop, tasks = asyncio.get_running_loop(), []
        result = loop.create_future()
        in_a_stopped_call(
            lambda: loop.call_soon_threadsafe(lambda: tasks.append(loop.create_task(later(result))))
        )
        await asyncio.sleep(0)
        await tasks[0]
        return result.result()

    assert asyncio.run(main()) == [MANY, MANY]


def test_a_thread_pool_that_it_used_first_goes_on():
    """On free-threaded Python, a new thread copies its creator's context."""
    with ThreadPoolExecutor(1) as pool:
        context = in_a_stopped_call(lambda: pool.submit(copy_context).result())
        assert pool.submit(whole_run).result() == context.run(whole_run) == MANY
        assert whole_run(executor=pool) == MANY
    assert in_a_stopped_call(copy_context).run(whole_run) == MANY


def test_a_thread_that_ran_a_stopped_search_goes_on():
    with ThreadPoolExecutor(1) as pool:
        tb.think(tb.bots.MCTS(seconds=10**6), SMALL.start(), executor=pool).stop()
        assert pool.submit(whole_run).result(PATIENCE) == MANY


@needs_fork
def test_a_process_pool_that_it_forked_goes_on():
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        with pytest.raises(CancelledError):
            in_a_stopped_call(lambda: tb.simulate(SMALL, 1, tb.bots.MCTS(seconds=9), executor=pool))
        assert whole_run(executor=pool) == pool.submit(whole_run).result() == MANY


def test_the_callbacks_of_a_search_that_it_cancels_go_on():
    other, counts = tb.submit(tb.solve, tb.Tonga().start()), []
    other.add_done_callback(lambda _: counts.append(whole_run()))
    assert in_a_stopped_call(other.cancel)
    assert counts == [MANY]


def test_a_stop_after_its_end_reaches_nothing():
    may_begin = threading.Event()
    outer = tb.submit(tb.submit, lambda: may_begin.wait(PATIENCE) and whole_run())
    inner = outer.result(PATIENCE)
    outer.stop()
    may_begin.set()
    assert inner.result(PATIENCE) == MANY


def test_a_stopped_call_can_print_what_it_has():
    results = tb.match(SMALL, tb.bots.Greedy(), tb.bots.Random(), 4)
    assert in_a_stopped_call(lambda: str(results)) == str(results)


def test_a_submitted_call_sees_its_callers_context():
    (variable := ContextVar("variable")).set(7)
    assert tb.submit(variable.get).result(PATIENCE) == 7
