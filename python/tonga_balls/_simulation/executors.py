"""Playing a job on an executor: ranges of games go out, and totals and rows come back."""

import os
import time
import warnings
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait

from tonga_balls._core.arguments import thread_count
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_TASKS
from tonga_balls._native import VERSION
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import Report, counting_from
from tonga_balls._simulation.tally import Rows, Tally, Totals
from tonga_balls._simulation.task import Played, StrandedError, play_task

_POLL_SECONDS = 0.05
_TASK_SECONDS = 0.5
"""Long beside a scheduler's few milliseconds a task, and short enough to lose or to wait for."""
_LAST_TASK_SECONDS = 0.1
_FEWEST_TASKS = 8
_MOST_ROWS = 1_000_000
_GROWTH = 64


class Pace:
    """How many games go into a task, and how many tasks are out at once.

    An executor tells neither its workers' number nor their speed, so both are learnt from the tasks
    that return. Neither changes any result.
    """

    def __init__(self, *, at_random: bool, keep: bool) -> None:
        self.tasks = _FEWEST_TASKS
        self._size = self._last_size = 65_536 if at_random else 1
        self._keep = keep

    def size(self, unsent: int) -> int:
        """The games in the next task. Tasks shrink near the end, so that workers end together."""
        size = max(self._last_size, min(self._size, unsent // self.tasks))
        return min(size, _MOST_ROWS) if self._keep else size

    def learn(self, games: int, seconds: float, round_trip: float) -> None:
        """Take in that a worker played `games` in `seconds`, `round_trip` after they were sent."""
        rate = min(games / max(seconds, 1e-9), games * _GROWTH / _TASK_SECONDS)
        self._size = max(1, int(rate * _TASK_SECONDS))
        self._last_size = max(1, int(rate * _LAST_TASK_SECONDS))
        # A task that hardly queued means that workers may be idle.
        if round_trip < 2 * seconds + _LAST_TASK_SECONDS:
            self.tasks = min(self.tasks + 1, MAX_TASKS)
        elif round_trip > 3 * seconds + _LAST_TASK_SECONDS:
            self.tasks = max(self.tasks - 1, _FEWEST_TASKS)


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
    pending: dict[Future[Played], tuple[range, float]] = {}
    try:
        while unsent or pending:
            while unsent and len(pending) < pace.tasks:
                size = pace.size(len(unsent))
                task, unsent = unsent[:size], unsent[size:]
                future = executor.submit(play_task, VERSION, order, task.start, task.stop)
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


def _result(future: Future[Played], job: Job, task: range) -> Played:
    if future.cancelled():
        raise ConnectionError("the executor cancelled a task: it was shut down, or its cluster was")
    error = future.exception()
    if isinstance(error, StrandedError):
        # Games repeat, so playing these here raises the exception itself.
        job.play(task, 1)
        raise RuntimeError(f"a worker raised an exception that cannot be pickled:\n{error}")
    return future.result()
