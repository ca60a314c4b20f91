"""Where a job's games are played: on this thread, on a pool of threads, or on an executor."""

import sys
from collections.abc import Callable, Collection
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any, NamedTuple

from tonga_balls._core.arguments import thread_count
from tonga_balls._core.errors import shown
from tonga_balls._core.stopping import call_with
from tonga_balls._native import VERSION, StopToken
from tonga_balls._search.bots import engine_of
from tonga_balls._search.outside import Engine
from tonga_balls._simulation.dask import DaskExecutor, grace_period
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import Report
from tonga_balls._simulation.task import Finished, new_stop_file, play_here, play_task, stop_tasks


class Backend(NamedTuple):
    threads: int
    executor: Executor | None
    are_threads_given: bool

    @classmethod
    def of(cls, threads: int | None, executor: Executor | None) -> "Backend":
        if executor is not None and not isinstance(executor, Executor):
            raise TypeError(
                "executor must be a concurrent.futures.Executor, such as a ProcessPoolExecutor or "
                f"a Dask client's get_executor(), not {shown(executor)}"
            )
        return cls(thread_count(threads, executor), executor, threads is not None)

    def is_inline(self, job: Job) -> bool:
        """Whether the calling thread drives all games, because no Python bots can run at once."""
        if self.executor is not None:
            return False
        in_python = [bot for bot in job.bots if not engine_of(bot)]
        if self.threads == 1 or not in_python or any(job.batch_sizes()):
            return True
        are_engines = all(type(bot) is Engine for bot in in_python)
        return not are_engines and not (self.are_threads_given and _is_free_threaded())

    def workers(self, job: Job) -> "Workers":
        if self.is_inline(job):
            return Workers(job, self.threads)
        if self.executor is None:
            return _OwnThreads(job, self.threads)
        return _OnExecutor(job, self.threads, self.executor)


def _is_free_threaded() -> bool:
    """Not cached, since importing another extension can turn the GIL back on."""
    return sys.version_info >= (3, 13) and not sys._is_gil_enabled()


class Workers:
    """Plays the tasks of one run. This base class plays them on the calling thread."""

    def __init__(self, job: Job, threads: int) -> None:
        self._job, self._threads = job, threads

    def submit(self, games: range, report: Report | None) -> Future[Finished]:
        future = Future[Finished]()
        future.set_result(play_here(self._job, games, self._threads, report))
        return future

    def check(self) -> None:
        """Called periodically while the run waits, to detect workers that cannot answer."""

    def close(self, pending: Collection[Future[Finished]]) -> None:
        """Stops the running tasks. The caller has already cancelled the waiting ones."""


class _OwnThreads(Workers):
    def __init__(self, job: Job, threads: int) -> None:
        super().__init__(job, 1)
        self._pool, self._token = ThreadPoolExecutor(threads), StopToken()

    def submit(self, games: range, report: Report | None) -> Future[Finished]:
        play: Callable[[], Finished] = partial(
            call_with, self._token, play_here, self._job, games, 1
        )
        try:
            return self._pool.submit(copy_context().run, play)
        except RuntimeError:  # The system has no more threads, or the program is ending.
            return super().submit(games, report)

    def close(self, pending: Collection[Future[Finished]]) -> None:
        self._token.cancel()
        self._pool.shutdown()


class _OnExecutor(Workers):
    def __init__(self, job: Job, threads: int, executor: Executor) -> None:
        super().__init__(job, threads)
        is_dask = type(executor).__module__.startswith("distributed.")
        self._executor = DaskExecutor(executor) if is_dask else executor
        self._stop_file = new_stop_file()

    def submit(self, games: range, report: Report | None) -> Future[Finished]:
        job = self._job.narrowed(games)
        order = {"job": vars(job), "threads": self._threads, "stop_file": self._stop_file}
        return self._executor.submit(play_task, VERSION, order, games.start, games.stop)

    def check(self) -> None:
        if isinstance(self._executor, DaskExecutor):
            self._executor.check()
        _break_if_a_worker_died(self._executor)

    def close(self, pending: Collection[Future[Finished]]) -> None:
        if pending and self._stop_file:
            is_dask = isinstance(self._executor, DaskExecutor)
            stop_tasks(self._stop_file, [grace_period()] if is_dask else list(pending))


def _break_if_a_worker_died(pool: Any) -> None:
    """If a worker dies while it sends a result, Python's process pool waits for ever.

    Closing every writer of the result pipe lets the pool read EOF and break in the usual way.
    """
    with suppress(AttributeError):  # It is another kind of executor, or has been shut down.
        if any(worker.exitcode for worker in list(pool._processes.values())):
            pool._result_queue._writer.close()
            for worker in list(pool._processes.values()):
                worker.kill()
