"""Playing a job on an executor: ranges of games go out, and totals and rows come back."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    wait,
)
from contextlib import closing, contextmanager
from types import FrameType
from typing import Any

from tonga_balls._core.arguments import thread_count
from tonga_balls._core.errors import shown
from tonga_balls._native import VERSION
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.pace import Pace
from tonga_balls._simulation.progress import Report, counting_from
from tonga_balls._simulation.tally import Part
from tonga_balls._simulation.task import Failed, Played, play_task
from tonga_balls._simulation.threads import OnThreads
from tonga_balls._simulation.workers import Workers

_POLL_SECONDS = 0.05


def play_on(
    executor: Executor, job: Job, games: range, threads: int, report: Report | None
) -> Generator[Part, None, None]:
    """The parts in order, each played by one task with `threads`."""
    if not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a ProcessPoolExecutor or a "
            f"Dask client's get_executor(), not {shown(executor)}"
        )
    first = games.start
    try:
        with closing(_gather(_OnWorkers(executor, job, threads), job, games, report)) as parts:
            for part in parts:
                first = part.games.stop
                yield part
    except BrokenExecutor as error:
        # Dask replaces a lost worker's tasks, but a process pool takes no more after a loss.
        warnings.warn(
            f"the executor is broken, so this process plays the remaining games: {error}",
            RuntimeWarning,
            stacklevel=2,
        )
    if rest := range(first, games.stop):
        yield job.play(rest, thread_count(None), counting_from(first - games.start, report))


def play_on_threads(
    job: Job, games: range, threads: int, report: Report | None
) -> Generator[Part, None, None]:
    """The same on threads of this process, which end with the run, after the moves under way."""
    with closing(OnThreads(job, threads)) as crew:
        yield from _gather(crew, job, games, report)


class _OnWorkers:
    """Tasks that may cross to another process."""

    def __init__(self, executor: Executor, job: Job, threads: int) -> None:
        self._workers, self._job, self._threads = Workers(executor), job, threads

    def submit(self, task: range) -> Future[Any]:
        # Dask merges calls that have equal arguments, so one's loss or cancelling would hit both.
        order = {"job": vars(self._job), "threads": self._threads, "run": os.urandom(16)}
        return self._workers.submit(play_task, VERSION, order, task.start, task.stop)

    def look(self) -> None:
        self._workers.look()

    def result(self, future: Future[Any], task: range) -> Played | None:
        """`None` if the task must be sent again."""
        if self._workers.was_lost(future):
            return None
        result: Played | Failed = self._workers.result(future)
        if isinstance(result, Played):
            return result
        if result.error is not None:
            raise result.error from RuntimeError(f"on a worker:\n{result.traceback}")
        # Games repeat, so playing these here raises the exception itself.
        self._job.play(task, 1)
        raise RuntimeError(
            f"a worker raised an exception that cannot be pickled:\n{result.traceback}"
        )


def _gather(
    crew: _OnWorkers | OnThreads, job: Job, games: range, report: Report | None
) -> Generator[Part, None, None]:
    pace = Pace(at_random=not job.bots, keep=job.keep, batch=max(job.batch_sizes(), default=0))
    unsent, first, done = games, games.start, 0
    pending: dict[Future[Any], tuple[range, float]] = {}
    early: dict[int, Part] = {}
    with _signals_held() as handle_signals:
        try:
            while unsent or pending:
                while unsent and len(pending) < pace.tasks:
                    size = pace.size(len(unsent))
                    size += -size % len(job.tables)
                    task, unsent = unsent[:size], unsent[size:]
                    pending[crew.submit(task)] = task, time.monotonic()
                wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
                handle_signals()
                crew.look()
                # `wait` never counts a future that a shutdown has cancelled.
                for future in [future for future in pending if future.done()]:
                    task, sent = pending.pop(future)
                    if (played := crew.result(future, task)) is None:
                        pending[crew.submit(task)] = task, time.monotonic()
                        continue
                    early[task.start], seconds = played
                    pace.learn(len(task), seconds, time.monotonic() - sent)
                    done += len(task)
                while part := early.pop(first, None):
                    first = part.games.stop
                    yield part
                if report:
                    report(done)
        finally:
            for future in pending:
                future.cancel()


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
