"""Playing a job's tasks on threads of this process, for bots in Python that can think at once."""

import threading
from concurrent.futures import CancelledError, Future
from queue import SimpleQueue

from tonga_balls._simulation.job import Job
from tonga_balls._simulation.task import Played, timed


class OnThreads:
    """Not a `ThreadPoolExecutor`, which takes no more tasks once the main thread has ended."""

    def __init__(self, job: Job, threads: int) -> None:
        self._job, self._most, self._has_ended = job, threads, False
        self._tasks: SimpleQueue[tuple[range, Future[Played]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []

    def submit(self, task: range) -> Future[Played]:
        if len(self._threads) < self._most:
            self._start_thread()
        future = Future[Played]()
        if self._threads:
            self._tasks.put((task, future))
        else:
            self._play(task, future)
        return future

    def look(self) -> None:
        """A thread cannot get lost."""

    def result(self, future: Future[Played], _: range) -> Played:
        return future.result()

    def close(self) -> None:
        """Waits for the moves under way."""
        self._has_ended = True
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join()

    def _start_thread(self) -> None:
        thread = threading.Thread(target=self._work, daemon=True)
        try:
            thread.start()
        except RuntimeError:  # The system has no more to give.
            self._most = len(self._threads)
        else:
            self._threads.append(thread)

    def _work(self) -> None:
        for task, future in iter(self._tasks.get, None):
            self._play(task, future)

    def _play(self, task: range, future: Future[Played]) -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(timed(self._job, task, 1, self._check))
            except BaseException as error:
                future.set_exception(error)

    def _check(self, _: int) -> None:
        if self._has_ended:
            raise CancelledError
