"""`think`. A search with an endless budget ends only if it is told to, so no test needs a clock."""

import asyncio
import random
import threading
import time
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import tonga_balls as tb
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


@pytest.mark.parametrize("executor", ["None", "ThreadPoolExecutor(1)"])
def test_a_program_can_end_in_the_middle_of_a_search(executor):
    done = run_python(
        "-c",
        "import tonga_balls as tb; from concurrent.futures import ThreadPoolExecutor\n"
        "bot, state = tb.bots.Expert(seconds=10**6), tb.Tonga().start()\n"
        f"search = tb.think(bot, state, executor={executor})\n"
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
