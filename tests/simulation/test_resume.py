"""`resume=`: a run that is interrupted ends with exactly the result of one that was not."""

import multiprocessing
import pickle
import re
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import count
from pathlib import Path

import pytest

import tonga_balls as tb
from cluster_bots import Mortal, any_action
from processes import PATIENCE, ctrl_c_after
from samples import contents, erratic, flat
from tonga_balls._contests.pairing import Pairing
from tonga_balls._simulation.pace import Pace
from tonga_balls.bots import Greedy, Policy, Random

SMALL, THREE = tb.Tonga(4), tb.Balls(3, size=5, claims=True)
BOOK = tb.simulate(THREE, 7, seed=1).positions(1)
FORFEIT = {"on_error": "forfeit"}

CALLS = {
    "simulate": lambda bot: partial(tb.simulate, BOOK, 45, bot, opening=1, first_game=3),
    "totals": lambda bot: partial(tb.simulate, SMALL, 45, [bot, Policy(flat)], keep=False),
    "match": lambda bot: partial(tb.match, BOOK, bot, Greedy(), 47),
    "test": lambda bot: partial(tb.match, SMALL, bot, Greedy(), 999, sprt=(-30, 30)),
    "forfeits": lambda bot: partial(tb.match, tb.Tonga(3), bot, erratic, 61, **FORFEIT),
    "tournament": lambda bot: partial(
        tb.tournament, SMALL, {"a": Greedy(), "b": bot, "c": erratic}, 21, keep=True, **FORFEIT
    ),
    "ratings": lambda bot: partial(tb.tournament, BOOK, {"a": bot, "b": Random(), "c": bot}, 15),
    "study": lambda bot: partial(tb.study, [SMALL, THREE], 11, bots={"a": Random(), "b": bot}),
}
every_call = pytest.mark.parametrize("name", CALLS)


def shown(results):
    return str(results), contents(results)


@cache
def unbroken(name):
    return shown(CALLS[name](Mortal())(seed=1))


def to_the_end(attempt, error=KeyboardInterrupt):
    """The results of `attempt`, and how often it failed. Only its first call has a seed."""
    begun = None
    for failures in range(1000):
        try:
            return attempt(seed=None if begun else 1, resume=begun), failures
        except error as caught:
            begun = pickle.loads(pickle.dumps(caught.partial))
    raise AssertionError("it gets no further")


@every_call
@pytest.mark.parametrize("moves", [31, 47])
def test_any_number_of_interruptions_change_nothing(name, moves):
    results, failures = to_the_end(lambda **keywords: CALLS[name](Mortal(moves))(**keywords))
    assert failures > 0
    assert shown(results) == unbroken(name)


@contextmanager
def ctrl_c_at_line(number):
    """At that line of the package's code, counted from where a run begins to keep its games."""
    lines, package, has_begun = count(), str(Path(tb.__file__).parent), False

    def trace(frame, event, _):
        nonlocal has_begun
        if not frame.f_code.co_filename.startswith(package):
            return None
        has_begun |= frame.f_code.co_name == "work"
        if frame.f_code.co_name == "keeping_partial":
            return None
        if event == "line" and has_begun and next(lines) == number:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)


@pytest.mark.parametrize(
    "call",
    [
        partial(tb.simulate, SMALL, 3, Greedy()),
        partial(tb.match, SMALL, Greedy(), Random(), 99, sprt=(-300, 600)),
        partial(tb.tournament, SMALL, dict.fromkeys("abc", Random()), 2, opening=0),
        partial(tb.study, SMALL, 3, bots={"a": Random()}),
    ],
    ids=lambda call: call.func.__name__,
)
def test_an_interruption_at_any_line_changes_nothing(call, monkeypatch):
    monkeypatch.setattr(Pace, "size", lambda *_: 2)
    call = partial(call, seed=1, threads=1)
    whole, begun = call(), None
    for line in count():
        try:
            # Every other run is itself resumed, so that taking in the earlier games is cut too.
            with ctrl_c_at_line(line // 2):
                call(resume=begun if line % 2 else None)
        except KeyboardInterrupt as error:
            begun = error.partial
            assert str(call(resume=begun)) == str(whole)
        else:
            if not line % 2:
                break
    assert line > 100


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@every_call
def test_each_attempt_may_run_somewhere_else(name, pool):
    with ThreadPoolExecutor(2) as threads:
        places = iter([{"threads": 1}, {"executor": pool}, {"executor": threads}] * 400)
        results, failures = to_the_end(
            lambda **keywords: CALLS[name](Mortal(37))(**keywords, **next(places))
        )
    assert failures > 0
    assert shown(results) == unbroken(name)


@pytest.mark.parametrize("name", ["simulate", "test", "tournament", "study"])
def test_a_run_goes_on_after_its_pool_has_broken(name, pool):
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as doomed,
        pytest.raises(BrokenExecutor) as caught,
    ):
        CALLS[name](Mortal(fatal_move=40))(seed=1, executor=doomed)
    assert caught.value.partial is not None
    assert shown(CALLS[name](Mortal())(resume=caught.value.partial, executor=pool)) == unbroken(
        name
    )


def begun_by(call):
    with pytest.raises(KeyboardInterrupt) as caught:
        call()
    return caught.value.partial


def test_a_second_ctrl_c_loses_nothing(monkeypatch):
    def interrupted_once(pairing):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(Pairing, "elo", interrupted_once)
    begun = begun_by(partial(CALLS["match"](Mortal(50)), seed=1))
    assert begun.games > 0
    assert shown(CALLS["match"](Mortal())(resume=begun)) == unbroken("match")


def test_random_games_go_on_after_signals():
    call, begun = partial(tb.simulate, tb.Balls(), keep=False), None
    for threads in (1, 2):
        ctrl_c_after(0.2)
        earlier, begun = begun, begun_by(partial(call, 10**12, threads=threads, resume=begun))
    assert (begun.seed, begun.games > earlier.games) == (earlier.seed, True)
    assert shown(begun) == shown(call(begun.games, seed=begun.seed))


def test_a_run_that_was_stopped_goes_on():
    def slow(state, rng):
        if next(moves) == 50:
            searches[0].stop()
        time.sleep(0.01 * (not searches))
        return any_action(state, rng)

    moves, searches = count(), []
    searches.append(tb.submit(tb.match, SMALL, slow, Greedy(), 100, seed=1))
    begun = searches[0].result(PATIENCE)
    assert 0 < begun.games < 100
    call = partial(tb.match, SMALL, slow, Greedy(), 100)
    assert shown(call(resume=begun)) == shown(call(seed=1))


@every_call
def test_no_finished_game_is_played_again_or_lost(name):
    whole, rest = Mortal(), Mortal()
    begun = begun_by(partial(CALLS[name](Mortal(50)), seed=1))
    before = shown(begun)
    assert shown(begun_by(partial(CALLS[name](Mortal(0)), resume=begun))) == before
    finished = CALLS[name](rest)(resume=begun)
    assert shown(CALLS[name](Mortal(0))(resume=finished)) == unbroken(name)
    assert shown(CALLS[name](Mortal())(resume=begun)) == unbroken(name)
    assert shown(begun) == before
    CALLS[name](whole)(seed=1)
    # A sequential test plays on to the end of a task, however long that is.
    assert rest.moves < whole.moves - 20 or name == "test"


@every_call
def test_a_partial_result_names_nothing_private(name):
    assert b"tonga_balls._" not in pickle.dumps(begun_by(partial(CALLS[name](Mortal(31)), seed=1)))


@pytest.mark.parametrize(
    "call",
    [
        partial(tb.simulate, SMALL, 10**5),
        lambda bot: tb.match(tb.Tonga(), bot, Random(), 10**5),
    ],
)
def test_a_pickle_holds_the_games_once(call):
    begun = begun_by(partial(call, Mortal(20_000)))
    size = len(pickle.dumps(begun))
    vars(begun)["_checkpoint"] = None
    assert size < 1.3 * len(pickle.dumps(begun))


TRIO = {"a": Greedy(), "b": any_action, "c": Random()}
USUAL = {
    tb.simulate: {"start": BOOK, "games": 9, "bots": any_action},
    tb.match: {"game": BOOK, "first": any_action, "second": Greedy(), "games": 9},
    tb.tournament: {"game": BOOK, "bots": TRIO, "games": 9},
    tb.study: {"rules": [SMALL, THREE], "games": 9, "bots": TRIO},
}
OTHER = {
    "seed": [2],
    "games": [8, 10],
    "opening": [1],
    "start": [THREE, BOOK[::-1]],
    "game": [THREE, BOOK[::-1]],
    "rules": [SMALL, [THREE, SMALL]],
    "first": [erratic],
    "second": [tb.bots.Level(2)],
    "names": [("x", "y")],
    "sprt": [(0, 20)],
    "on_error": ["forfeit"],
    "first_game": [1],
}


@pytest.mark.parametrize("function", USUAL, ids=lambda function: function.__name__)
def test_every_argument_that_decides_the_result_must_be_the_same(function):
    earlier = function(**USUAL[function], seed=1)
    bots = [dict(reversed(TRIO.items())), TRIO | {"a": Random()}, dict(list(TRIO.items())[:2])]
    others = OTHER | {"bots": [None, erratic] if function is tb.simulate else bots}
    others["keep"] = [function is not tb.simulate]
    free = {"threads", "progress", "executor", "resume", "return"}
    for name in function.__annotations__.keys() - free:
        for value in others[name]:
            with pytest.raises(ValueError, match=f"other arguments: {name} (was|has other)"):
                function(**USUAL[function] | {name: value}, resume=earlier)


def test_what_cannot_be_resumed_is_refused(monkeypatch):
    first, later = (tb.simulate(SMALL, 5, seed=1, first_game=n) for n in (0, 5))
    with pytest.raises(ValueError, match="were added"):
        tb.simulate(SMALL, 10, resume=first + later)
    for wrong in (first, "match.pickle", KeyboardInterrupt()):
        with pytest.raises(TypeError, match="resume must be the same call's partial MatchResults"):
            tb.match(SMALL, Greedy(), Greedy(), resume=wrong)
    monkeypatch.setattr("tonga_balls._simulation.run.VERSION", "9.9")
    with pytest.raises(ValueError, match=f"version was '{tb.__version__}', and is now '9.9'"):
        tb.simulate(SMALL, 5, resume=first)


@pytest.mark.parametrize(("name", "total"), [("simulate", 45), ("ratings", 45), ("study", 66)])
def test_the_bar_begins_at_the_earlier_games(name, total, capsys):
    begun = begun_by(partial(CALLS[name](Mortal(50)), seed=1))
    CALLS[name](Mortal())(resume=begun, progress=True)
    counts = [int(done) for done in re.findall(rf"(\d+)/{total}", capsys.readouterr().err)]
    assert 0 < counts[0] < counts[-1] == total
    assert counts == sorted(counts)
