"""`submit`: every long call can be cancelled, and gives what it has when it is stopped."""

import threading
import time
from concurrent.futures import CancelledError
from functools import partial

import pytest

import tonga_balls as tb
from evaluators import Flat
from processes import PATIENCE, ctrl_c_after
from tonga_balls.bots import MCTS, Expert, Greedy, Random

GAME, SMALL, FOR_EVER = tb.Tonga(), tb.Tonga(4), 10**6
START, ENDLESS = GAME.start(), Expert(seconds=FOR_EVER)


def wrapper(state, rng):
    return ENDLESS(state, rng)


WITHOUT_A_RESULT = {
    "solve": partial(tb.solve, START),
    "review": partial(tb.review, tb.Record(START, ["e5,e6"]), seconds=FOR_EVER),
    "playouts": partial(START.children().playouts, 10**9),
    "a slow game": partial(tb.simulate, GAME, 2, ENDLESS),
    "a Python bot's search": partial(tb.simulate, GAME, 2, wrapper),
    "a forfeiting match": partial(tb.match, GAME, wrapper, wrapper, on_error="forfeit"),
    "a nested call": lambda: tb.submit(tb.solve, START).result(),
}
WITH_A_RESULT = {
    "a bot": partial(MCTS(seconds=FOR_EVER), START),
    "analyze": partial(tb.analyze, START, seconds=FOR_EVER),
    "random games": partial(tb.simulate, GAME, 10**15, keep=False),
    "games of bots": partial(tb.simulate, GAME, 10**15, Greedy(), keep=False),
    "match": partial(tb.match, GAME, Expert(simulations=9), Random(), 10**7),
    "tournament": partial(tb.tournament, GAME, dict.fromkeys("abc", Expert(simulations=9)), 10**6),
    "study": partial(tb.study, GAME, 10**7),
    "selfplay": partial(tb.selfplay, SMALL, Flat(SMALL), 10**6, simulations=4, batch_size=2),
}
CALLS = WITHOUT_A_RESULT | WITH_A_RESULT


def under_way(call):
    """The search, and an event that is set once its thread has left the call."""
    has_begun, has_left = threading.Event(), threading.Event()

    def watched():
        has_begun.set()
        try:
            return call()
        finally:
            has_left.set()

    search = tb.submit(watched)
    assert has_begun.wait(PATIENCE)
    time.sleep(0.2)
    assert search.running()
    return search, has_left


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_cancel_ends_the_call(call):
    search, has_left = under_way(call)
    assert search.cancel()
    assert has_left.wait(PATIENCE)
    with pytest.raises(CancelledError):
        search.result(0)


@pytest.mark.parametrize("name", CALLS)
def test_stop_gives_the_result_so_far_or_cancels(name):
    search, _ = under_way(CALLS[name])
    search.stop()
    if name in WITH_A_RESULT:
        assert str(search.result(PATIENCE))
    else:
        with pytest.raises(CancelledError):
            search.result(PATIENCE)
        assert search.cancelled()


def test_no_game_counts_in_which_a_search_was_cut_short():
    def slow_at_the_end(state, rng):
        if len(seen) > 40 and state.children().is_over.all():
            MCTS(seconds=FOR_EVER)(START)
        seen.append(state)
        return state.legal_actions()[0]

    seen = []
    search, _ = under_way(partial(tb.simulate, SMALL, 100, slow_at_the_end, seed=1))
    search.stop()
    results = search.result(PATIENCE)
    assert results.lengths.sum() == len(seen) - results.lengths[0]


def test_it_passes_on_arguments_results_and_exceptions():
    assert tb.submit(tb.simulate, SMALL, games=7, seed=1).result(PATIENCE).games == 7
    assert isinstance(tb.submit(tb.solve, None).exception(PATIENCE), TypeError)
    with pytest.raises(TypeError, match="call must be"):
        tb.submit(START)


@pytest.mark.parametrize("wait", [tb.Search.result, tb.Search.exception])
def test_ctrl_c_ends_a_wait_for_a_search(wait):
    search = tb.think(Expert(seconds=PATIENCE), START)
    ctrl_c_after(0.1)
    with pytest.raises(KeyboardInterrupt):
        wait(search)
    assert search.cancel()
