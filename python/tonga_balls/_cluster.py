"""Playing a job on an executor: ranges of games go out, and totals and rows come back."""

import os
import pickle
import time
import traceback
import warnings
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from typing import Any, TypeAlias

import tonga_balls
from tonga_balls._arguments import thread_count
from tonga_balls._errors import shown
from tonga_balls._job import Job
from tonga_balls._pace import Pace
from tonga_balls._progress import Report
from tonga_balls._tally import Rows, Tally, Totals

_Played: TypeAlias = tuple[Totals, Rows | None, float]
"""With the seconds that it took."""

_POLL_SECONDS = 0.05


class _StrandedError(RuntimeError):
    """Holds the traceback of an exception that would not survive the way back from a worker."""


def play_on(
    executor: Executor, job: Job, games: range, report: Report | None = None, *, threads: int = 1
) -> tuple[Totals, Rows | None]:
    """The same as `job.play`, but on the executor's workers, with `threads` for each task."""
    if not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a ProcessPoolExecutor or a "
            f"Dask client's get_executor(), not {shown(executor)}"
        )
    tally = Tally(games, job.blank_rows(len(games)))
    try:
        _gather(executor, job, tally, report, threads)
    except BrokenExecutor as error:
        # Dask replaces a lost worker's tasks, but a process pool takes no more after a loss.
        warnings.warn(
            f"the executor is broken, so this process plays the remaining games: {error}",
            RuntimeWarning,
            stacklevel=3,
        )
    for gap in tally.gaps():
        onward = report and (lambda done: report(tally.done + done))
        tally.add(gap, *job.play(gap, thread_count(None), onward))
    return tally.totals, tally.rows


def _gather(
    executor: Executor, job: Job, tally: Tally, report: Report | None, threads: int
) -> None:
    # Dask merges calls that have equal arguments, and one run must not cancel another's tasks.
    order = {"job": vars(job), "threads": threads, "run": os.urandom(16)}
    pace = Pace(at_random=job.bots is None, keep=job.keep)
    unsent = tally.games
    pending: dict[Future[_Played], tuple[range, float]] = {}
    try:
        while unsent or pending:
            while unsent and len(pending) < pace.tasks:
                size = pace.size(len(unsent))
                task, unsent = unsent[:size], unsent[size:]
                future = executor.submit(
                    play_task, tonga_balls.__version__, order, task.start, task.stop
                )
                pending[future] = task, time.monotonic()
            wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
            # `wait` never counts a future that a shutdown has cancelled.
            for future in [future for future in pending if future.done()]:
                task, sent = pending.pop(future)
                totals, rows, seconds = _result(future, job, task)
                pace.learn(len(task), seconds, time.monotonic() - sent)
                tally.add(task, totals, rows)
            if report:
                report(tally.done)
    finally:
        for future in pending:
            future.cancel()


def _result(future: Future[_Played], job: Job, task: range) -> _Played:
    if future.cancelled():
        raise ConnectionError("the executor cancelled a task: it was shut down, or its cluster was")
    error = future.exception()
    if isinstance(error, _StrandedError):
        # Games repeat, so playing these here raises the exception itself.
        job.play(task, 1)
        raise RuntimeError(f"a worker raised an exception that cannot be pickled:\n{error}")
    return future.result()


def play_task(version: str, order: dict[str, Any], first: int, end: int) -> _Played:
    """What a worker runs.

    Every release must keep this name and this signature, and take only values that every release
    can unpickle. Otherwise a worker of another version could not say that it is one.
    """
    if version != tonga_balls.__version__:
        error = RuntimeError(
            f"a worker has version {tonga_balls.__version__} of tonga-balls, "
            f"but the client has version {version}"
        )
        error.add_note("Games may differ between versions, so install the same one everywhere.")
        raise error
    began = time.perf_counter()
    try:
        totals, rows = Job(**order["job"]).play(range(first, end), order["threads"])
    except Exception as error:
        if _survives_pickling(error):
            raise
        raise _StrandedError(traceback.format_exc()) from None
    return totals, rows, time.perf_counter() - began


def _survives_pickling(error: Exception) -> bool:
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        return False
    return traceback.format_exception_only(copy) == traceback.format_exception_only(error)
