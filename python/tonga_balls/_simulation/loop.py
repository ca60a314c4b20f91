"""The one loop that plays a job: ranges of games go out as tasks, and parts come back in order."""

import pickle
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from queue import Empty, SimpleQueue

from tonga_balls._core.stopping import POLL_SECONDS, is_stopped
from tonga_balls._simulation.backend import Backend
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.pace import Pace
from tonga_balls._simulation.parts import Part
from tonga_balls._simulation.progress import Report, counting_from
from tonga_balls._simulation.task import Finished

Take = Callable[[Part], bool | None]
"""Takes in the next part, and returns true if it needs no more."""


def play_games(job: Job, games: range, backend: Backend, take: Take, report: Report | None) -> None:
    """Gives `take` all games in order. After an exception, it has had a prefix of them."""
    workers, pace = backend.workers(job), Pace(job, backend)
    unsent, next_game, done = games, games.start, 0
    pending: dict[Future[Finished], tuple[range, float]] = {}
    arrivals: SimpleQueue[Future[Finished]] = SimpleQueue()
    early: dict[int, Finished] = {}
    try:
        while next_game < games.stop:
            while unsent and len(pending) < pace.tasks:
                size = pace.size(len(unsent))
                future = workers.submit(unsent[:size], counting_from(done, report))
                pending[future], unsent = (unsent[:size], time.monotonic()), unsent[size:]
                future.add_done_callback(arrivals.put)
            with suppress(Empty):
                future = arrivals.get(timeout=POLL_SECONDS)
                task, sent = pending.pop(future)
                finished = early[task.start] = _result(future)
                pace.learn(len(task), finished.seconds, time.monotonic() - sent)
                done += len(finished.played.part.games) if finished.played.part else 0
                if finished.played.error or finished.remote_traceback:
                    unsent = range(0)
            while next_game in early:
                finished = early.pop(next_game)
                if part := finished.played.part:
                    next_game = part.games.stop
                    if take(part):
                        return
                if finished.remote_traceback:
                    raise _remote_error(job, next_game, finished)
                if finished.played.error:
                    raise finished.played.error
            if is_stopped() and next_game < games.stop:
                raise CancelledError("the run was cancelled")
            workers.check()
            if report:
                report(done)
    except BrokenExecutor:
        pending.clear()  # Python 3.11's pool hangs at exit if it has to fail a cancelled task.
        raise
    finally:
        for future in pending:
            future.cancel()
        workers.close(pending)


def _result(future: Future[Finished]) -> Finished:
    if future.cancelled():
        raise ConnectionError("the executor cancelled a task: it was shut down, or its cluster was")
    try:
        return future.result()
    except (ImportError, AttributeError, pickle.UnpicklingError) as error:
        error.add_note(
            "A task or its result could not be unpickled. Every worker needs tonga-balls and the "
            "bots' modules, in the versions that this process has."
        )
        raise


def _remote_error(job: Job, game: int, finished: Finished) -> BaseException:
    if error := finished.played.error:
        error.__cause__ = RuntimeError(f"on a worker:\n{finished.remote_traceback}")
        return error
    # The exception could not be pickled. Games are reproducible, so replay one here to raise it.
    return job.play(range(game, game + max([1, *job.batch_sizes()])), 1).error or RuntimeError(
        f"a worker raised an exception that cannot be pickled:\n{finished.remote_traceback}"
    )
