"""`executor=` and `--scheduler`, on real process pools and a real Dask cluster."""

import json
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
import warnings
import weakref
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from functools import partial

import numpy as np
import pytest
from distributed import Client, LocalCluster

import cluster_bots
import tonga_balls as tb
from processes import PATIENCE, ctrl_c_after
from tonga_balls._apps.cli import main, scheduler
from tonga_balls._core.limits import MAX_TASKS
from tonga_balls._simulation.backend import Backend
from tonga_balls._simulation.dask import DaskExecutor
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.pace import Pace

SPAWN = multiprocessing.get_context("spawn")
SMALL = tb.Tonga(4)


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, SPAWN) as pool:
        yield pool


@pytest.fixture(params=["pool", "dask"])
def executor(request):
    if request.param == "pool":
        return request.getfixturevalue("pool")
    return request.getfixturevalue("client").get_executor()


def totals(results):
    return str(results), results.decided_by, [list(c.items()) for c in results.score_counts]


def assert_same(remote, local):
    assert totals(remote) == totals(local)
    for name in ("scores", "winners", "lengths", "tie_break_depths"):
        np.testing.assert_array_equal(getattr(remote, name), getattr(local, name), strict=True)
    for index in (0, local.games // 2, -1):
        assert remote.replay(index) == local.replay(index)


@pytest.mark.parametrize(
    ("start", "games", "bots"),
    [
        (SMALL, 200_001, None),
        (tb.Balls(3, size=5, claims=True), 70_000, None),
        (tb.Balls().start(5), 1, None),
        (tb.Balls(size=5), 300, [cluster_bots.any_action, tb.bots.Random()]),
    ],
)
def test_results_equal_a_local_run(executor, start, games, bots):
    local = tb.simulate(start, games, bots, seed=3)
    assert_same(tb.simulate(start, games, bots, seed=3, executor=executor), local)
    counted = tb.simulate(start, games, bots, seed=3, keep=False, threads=2, executor=executor)
    assert totals(counted) == totals(local)


def test_a_tournament_equals_a_local_one(executor):
    def run(**keywords):
        bots = {"greedy": tb.bots.Greedy(), "any": cluster_bots.any_action}
        result = tb.tournament(tb.Balls(3, size=5), bots, 24, seed=1, **keywords)
        return dict(result.standings), result.distinct_games

    assert run(executor=executor) == run()


@pytest.mark.parametrize("bot", [None, tb.bots.Greedy()])
@pytest.mark.parametrize("starts", [3, 1000, 70_001])
def test_games_from_a_book_equal_local_ones(executor, bot, starts):
    book = tb.simulate(tb.Tonga(5), starts, seed=1).positions(3)
    run = partial(tb.simulate, book, 3000 if bot else 140_000, bot, seed=1, first_game=10**12 + 1)
    assert_same(run(executor=executor), run())


@pytest.mark.parametrize("game", [SMALL, tb.Balls(3, size=5)], ids=repr)
def test_a_task_gets_only_the_starts_that_it_plays(game, monkeypatch):
    class Watched(ThreadPoolExecutor):
        def submit(self, function, version, order, first, end):
            sent[first, end] = order["job"]["start"]
            return super().submit(function, version, order, first, end)

    monkeypatch.setattr(Pace, "size", lambda *_: 25)
    book, sent = tb.simulate(game, 30, seed=1).positions(1), {}
    run = partial(tb.match, book, tb.bots.Greedy(), tb.bots.Random(), 400, seed=1)
    with Watched(2) as executor:
        records = run(executor=executor).records()
    assert records == run().records()
    assert len(sent) == 16
    for (first, end), starts in sent.items():
        assert set(starts) == {record.start for record in records[first:end]}


def test_dask_takes_a_lambda(client):
    def run(**keywords):
        return tb.simulate(SMALL, 20, lambda state, _: state.legal_moves()[-1], seed=1, **keywords)

    assert_same(run(executor=client.get_executor()), run())


def test_a_bots_exception_arrives_as_itself(executor):
    for bot, kind, text in [
        (cluster_bots.failing, KeyError, "no such opening"),
        (cluster_bots.illegal, tb.IllegalMoveError, "two different cells"),
        (cluster_bots.awkward, cluster_bots.AwkwardError, "no move because of the weather"),
    ]:
        with pytest.raises(kind, match=text) as caught:
            tb.simulate(SMALL, 3, bot, seed=1, executor=executor)
        assert tb.dumps(SMALL.start()) in caught.value.__notes__[0]
    assert tb.simulate(SMALL, 10, executor=executor, seed=1).games == 10


def test_an_exception_that_can_neither_travel_nor_recur_is_quoted(pool):
    with pytest.raises(RuntimeError, match="AwkwardError: no move because of the weather"):
        tb.simulate(SMALL, 3, cluster_bots.AwkwardAbroad(os.getpid()), executor=pool)


def test_a_pool_of_another_version_is_refused():
    with (
        ProcessPoolExecutor(1, SPAWN, cluster_bots.set_version, ("0.0.1",)) as pool,
        pytest.raises(RuntimeError, match=f"version 0.0.1 .* version {tb.__version__}"),
    ):
        tb.simulate(SMALL, 10, executor=pool, seed=1)


def test_one_dask_worker_of_another_version_is_refused(client):
    odd_one = [min(client.nthreads())]
    client.run(cluster_bots.set_version, "9.9.9", workers=odd_one)
    try:
        with pytest.raises(RuntimeError, match=r"a worker has version 9\.9\.9"):
            tb.simulate(SMALL, 10**12, keep=False, executor=client.get_executor())
    finally:
        client.run(cluster_bots.set_version, tb.__version__)


def sabotaged(executor, marker):
    game = tb.Balls(size=5)
    local = tb.simulate(game, 400, cluster_bots.any_action, seed=2)
    bot = cluster_bots.Saboteur(local.replay(200).start, marker)
    assert_same(tb.simulate(game, 400, bot, seed=2, executor=executor), local)
    assert marker.exists()


def test_a_killed_dask_worker_changes_nothing(client, tmp_path):
    sabotaged(client.get_executor(), tmp_path / "killed")


def test_a_task_whose_result_dask_loses_is_sent_again():
    class Losing(ThreadPoolExecutor):
        def submit(self, *call):
            sent.append(call)
            return super().submit(*(call if len(sent) % 2 == 0 else (int, "no result")))

    sent = []
    with Losing(1) as executor:
        adapter = DaskExecutor(executor)
        adapter._first_answer.result()
        assert adapter.submit(abs, -3).result() == 3
    assert len(sent) == 4


def test_a_game_that_kills_its_worker_is_never_played_here():
    game = tb.Balls(size=5)
    whole = tb.simulate(game, 400, cluster_bots.any_action, seed=2)
    bot = cluster_bots.Deadly(whole.replay(200).start, os.getpid())
    with ProcessPoolExecutor(1, SPAWN) as pool, pytest.raises(BrokenExecutor) as caught:
        tb.simulate(game, 400, bot, seed=2, executor=pool)
    begun = caught.value.partial
    assert 0 < begun.games <= 200
    assert begun.actions[:, :3].tolist() == whole.actions[: begun.games, :3].tolist()


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes deliver whole messages")
def test_a_worker_that_dies_while_it_sends_a_result_breaks_its_pool():
    with ProcessPoolExecutor(2, SPAWN) as pool, pytest.raises(BrokenExecutor):
        tb.simulate(SMALL, 50, cluster_bots.dying_in_mid_result, executor=pool)


def test_the_tasks_of_a_broken_pool_are_left_for_it_to_fail():
    class Breaking(Executor):
        def submit(self, *call):
            futures.append(Future())
            if len(futures) == 3:
                futures[0].set_exception(BrokenExecutor())
            return futures[-1]

    futures = []
    with pytest.raises(BrokenExecutor):
        tb.simulate(SMALL, 10**9, keep=False, executor=Breaking())
    assert len(futures) > 3
    assert not any(future.cancelled() for future in futures)


def sequential_test(executor):
    bots = tb.bots.Greedy(), tb.bots.Random()
    return tb.match(SMALL, *bots, 10**6, sprt=(0, 100), seed=1, executor=executor).verdict


def test_runs_that_end_early_leave_no_file(executor, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert {sequential_test(executor) for _ in range(3)} == {"stronger"}
    deadline = time.monotonic() + PATIENCE
    while any(tmp_path.iterdir()):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_run_needs_no_temporary_folder(pool, monkeypatch):
    def no_folder():
        raise FileNotFoundError("No usable temporary directory found")

    monkeypatch.setattr(tempfile, "gettempdir", no_folder)
    assert sequential_test(pool) == "stronger"


def test_the_client_keeps_nothing_of_a_finished_task(monkeypatch):
    monkeypatch.setattr(Pace, "learn", lambda *_: None)  # Each game stays a task of its own.
    alive, counts = weakref.WeakValueDictionary(), []

    class Watched(ThreadPoolExecutor):
        def submit(self, *call):
            future, task = Future(), len(counts)
            future.set_result(call[0](*call[1:]))
            alive[task, "future"], alive[task, "totals"] = (
                future,
                future.result().played.part.totals,
            )
            counts.append(len(alive))
            return future

    tb.simulate(SMALL, 400, cluster_bots.any_action, keep=False, executor=Watched(), seed=1)
    assert len(counts) == 400
    assert max(counts[40:]) <= max(counts[:40])


def test_ctrl_c_stops_a_run_and_leaves_the_executor_usable(executor):
    ctrl_c_after(0.1)
    with pytest.raises(KeyboardInterrupt):
        tb.simulate(SMALL, 10**15, keep=False, executor=executor)
    assert tb.simulate(SMALL, 10, executor=executor, seed=1).games == 10


def test_a_cancelled_task_is_an_error():
    threads = ThreadPoolExecutor(1)

    def closing(state, rng):
        time.sleep(0.05)
        threads.shutdown(wait=False, cancel_futures=True)
        return cluster_bots.any_action(state, rng)

    with pytest.raises(ConnectionError, match="cancelled a task"):
        tb.simulate(tb.Tonga(3), 4, closing, executor=threads)


def test_tasks_out_follow_the_workers_within_a_bound():
    pace = Pace(Job(SMALL, 1, (), (), ((0, 0),), (1,), keep=False), Backend.of(1, Executor()))
    fewest = pace.tasks
    for _ in range(2 * MAX_TASKS):
        pace.learn(1_000_000, 0.5, 0.51)
    assert (pace.tasks, pace.size(10**15)) == (MAX_TASKS, 1_000_000)
    for _ in range(2 * MAX_TASKS):
        pace.learn(1_000_000, 0.5, 10)
    assert pace.tasks == fewest


def test_what_is_no_executor_is_refused(client):
    for wrong in (client, "tcp://127.0.0.1:8786", ProcessPoolExecutor):
        with pytest.raises(TypeError, match="get_executor"):
            tb.simulate(SMALL, 10, executor=wrong)


def test_the_command_plays_on_a_scheduler(client, capsys):
    command = ["simulate", "balls", "--size", "5", "--games", "1000", "--seed", "1", "--json"]
    assert main(command) == 0
    local = json.loads(capsys.readouterr().out)
    assert main([*command, "--scheduler", client.scheduler.address]) == 0
    assert json.loads(capsys.readouterr().out) == local


def test_the_command_says_when_no_scheduler_answers(capsys, monkeypatch):
    monkeypatch.setattr(scheduler, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{deaf.getsockname()[1]}", " ", "nonsense://"):
            assert main(["simulate", "tonga", "--scheduler", address]) == 1
            assert "no Dask scheduler answers at" in capsys.readouterr().err


def test_what_dask_cannot_unpickle_is_an_error_and_no_wait(client):
    missing = cluster_bots.Missing
    with pytest.raises(ImportError, match="Every worker needs tonga-balls"):
        tb.simulate(SMALL, 2, partial(print, missing()), executor=client.get_executor())
    with pytest.raises(ImportError):
        DaskExecutor(client.get_executor()).submit(missing).result()


def test_a_client_that_closes_during_a_run_is_an_error(client, monkeypatch):
    monkeypatch.setattr("tonga_balls._simulation.dask._QUIET_SECONDS", 0.2)
    other = Client(client.scheduler.address, set_as_default=False)
    threading.Timer(0.5, other.close).start()
    with pytest.raises(Exception, match=r"(?i)closed|cancelled"):
        tb.simulate(SMALL, 10**15, keep=False, executor=other.get_executor())


def test_a_cluster_without_workers_is_reported(monkeypatch):
    monkeypatch.setattr("tonga_balls._simulation.dask._QUIET_SECONDS", 0)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster, set_as_default=False) as client,
        warnings.catch_warnings(action="error", category=RuntimeWarning),
        pytest.raises(RuntimeWarning, match="no workers"),
    ):
        tb.simulate(SMALL, 10, executor=client.get_executor(), seed=1)


def test_a_run_that_fails_and_is_continued_equals_one_that_did_not(executor):
    game = tb.Balls(size=5)
    whole = tb.simulate(game, 300, cluster_bots.any_action, seed=2)
    bot = cluster_bots.Allergic(whole.replay(171).start)
    with pytest.raises(KeyError) as caught:
        tb.simulate(game, 300, bot, seed=2, executor=executor)
    begun = caught.value.partial
    cured = cluster_bots.Allergic(None)
    rest = tb.simulate(game, 129, cured, seed=2, first_game=171, executor=executor)
    assert begun.games == 171
    assert_same(begun + rest, whole)


@pytest.mark.parametrize("bot", [None, tb.bots.Greedy()])
def test_a_run_that_is_stopped_and_continued_equals_one_that_was_not(executor, bot):
    search = tb.submit(tb.simulate, SMALL, 10**12, bot, seed=2, keep=False, executor=executor)
    time.sleep(1)
    search.stop()
    begun = search.result(PATIENCE)
    rest = tb.simulate(
        SMALL, 77, bot, seed=2, keep=False, first_game=begun.games, executor=executor
    )
    whole = tb.simulate(SMALL, begun.games + 77, bot, seed=2, keep=False)
    assert totals(begun + rest) == totals(whole)


def test_cancelling_frees_the_workers(executor):
    endless = tb.bots.MCTS(seconds=10**6)
    search = tb.submit(tb.simulate, tb.Tonga(), 100, endless, seed=1, executor=executor)
    time.sleep(0.5)
    search.cancel()
    assert executor.submit(abs, -3).result(PATIENCE) == 3


def test_a_run_installs_no_signal_handler(executor):
    handler = signal.getsignal(signal.SIGINT)
    search = ThreadPoolExecutor(1).submit(
        lambda: time.sleep(0.05) or signal.getsignal(signal.SIGINT)
    )
    while not search.done():
        tb.simulate(SMALL, 10**6, seed=1, keep=False, executor=executor)
    assert search.result() is handler
