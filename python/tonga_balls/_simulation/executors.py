"""Playing a job on an executor: ranges of games go out, and totals and rows come back."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from types import FrameType
from typing import Any

from tonga_balls._core.arguments import thread_count
from tonga_balls._core.errors import shown
from tonga_balls._native import VERSION
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.pace import Pace
from tonga_balls._simulation.progress import Report, counting_from
from tonga_balls._simulation.tally import Rows, Tally, Totals
from tonga_balls._simulation.task import Failed, Played, play_task
from tonga_balls._simulation.workers import Workers

_POLL_SECONDS = 0.05


def play_on(
    executor: Executor, job: Job, games: range, threads: int, report: Report | None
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
        tally.add(gap, *job.play(gap, thread_count(None), counting_from(tally.done, report)))
    return tally.totals, tally.rows


def _gather(
    executor: Executor, job: Job, tally: Tally, report: Report | None, threads: int
) -> None:
    # Dask merges calls that have equal arguments, and one run must not cancel another's tasks.
    order = {"job": vars(job), "threads": threads, "run": os.urandom(16)}
    pace = Pace(at_random=job.bots is None, keep=job.keep)
    unsent = tally.games
    pending: dict[Future[Any], tuple[range, float]] = {}
    workers = Workers(executor)
    with _signals_held() as handle_signals:
        try:
            while unsent or pending:
                while unsent and len(pending) < pace.tasks:
                    size = pace.size(len(unsent))
                    task, unsent = unsent[:size], unsent[size:]
                    future = workers.submit(play_task, VERSION, order, task.start, task.stop)
                    pending[future] = task, time.monotonic()
                wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
                handle_signals()
                workers.look()
                # `wait` never counts a future that a shutdown has cancelled.
                for future in [future for future in pending if future.done()]:
                    task, sent = pending.pop(future)
                    totals, rows, seconds = _played(workers.result(future), job, task)
                    pace.learn(len(task), seconds, time.monotonic() - sent)
                    tally.add(task, totals, rows)
                if report:
                    report(tally.done)
        finally:
            for future in pending:
                future.cancel()


def _played(result: Played | Failed, job: Job, task: range) -> Played:
    if isinstance(result, Played):
        return result
    if result.error is not None:
        raise result.error from RuntimeError(f"on a worker:\n{result.traceback}")
    # Games repeat, so playing these here raises the exception itself.
    job.play(task, 1)
    raise RuntimeError(f"a worker raised an exception that cannot be pickled:\n{result.traceback}")


@contextmanager
def _signals_held() -> Iterator[Callable[[], None]]:
    """Holds each signal back until the function that this gives is called, or until it comes again.

    Python drops an exception that a handler raises inside a `__del__`, and Dask's futures have one.
    """
    is_main = threading.current_thread() is threading.main_thread()
    numbers = signal.valid_signals() if is_main else ()
    handlers: dict[int, Callable[..., object]] = {
        n: handler for n in numbers if callable(handler := signal.getsignal(n))
    }
    held: list[int] = []

    def hold(number: int, frame: FrameType | None) -> None:
        if number in held:
            handlers[number](number, frame)
        held.append(number)

    def handle() -> None:
        while held:
            number = held.pop(0)
            handlers[number](number, None)

    for number in handlers:
        signal.signal(number, hold)
    try:
        yield handle
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) is hold:
                signal.signal(number, handler)
    handle()
