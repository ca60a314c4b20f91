"""What a worker runs, and how a run that has ended stops its busy workers."""

import os
import pickle
import tempfile
import threading
import time
import traceback
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tonga_balls._core.stopping import POLL_SECONDS, call_with
from tonga_balls._native import VERSION, StopToken
from tonga_balls._simulation.job import Job, Played
from tonga_balls._simulation.progress import Report


class Finished(NamedTuple):
    played: Played
    seconds: float
    remote_traceback: str = ""
    """The traceback of a worker's exception, kept even if the exception cannot be pickled."""


def play_here(job: Job, games: range, threads: int, report: Report | None = None) -> Finished:
    began = time.perf_counter()
    played = job.play(games, threads, report)
    return Finished(played, time.perf_counter() - began)


def play_task(version: str, order: dict[str, Any], first: int, end: int) -> Finished:
    """Play games `first` to `end` of a job, in any process.

    It takes only plain and public values, so that a worker of any version can check the version.
    """
    if version != VERSION:
        mismatch = RuntimeError(
            f"a worker has version {VERSION} of tonga-balls, but the client has version {version}"
        )
        mismatch.add_note("Games may differ between versions, so install the same one everywhere.")
        raise mismatch
    token, has_ended = StopToken(), threading.Event()
    if stop_file := order["stop_file"]:
        threading.Thread(target=_watch, args=(stop_file, token, has_ended), daemon=True).start()
    try:
        arguments = Job(**order["job"]), range(first, end), order["threads"]
        finished = call_with(token, play_here, *arguments)
    finally:
        has_ended.set()
    part, error = finished.played
    if error is None:
        return finished
    # An executor may hang on an exception that it cannot unpickle.
    played = Played(part, error if _survives_pickling(error) else None)
    return Finished(played, finished.seconds, "".join(traceback.format_exception(error)))


def new_stop_file() -> str | None:
    """An executor cannot stop a running task, so the task watches for this file to appear.

    Without a temporary folder there is none, and running tasks play to their ends.
    """
    with suppress(OSError):
        return os.path.join(tempfile.gettempdir(), f"tonga-balls-stop-{os.urandom(16).hex()}")
    return None


def stop_tasks(stop_file: str, running: list[Future[Any]]) -> None:
    """Makes the file, and removes it once the last of these futures is done."""

    def tidy(_: object) -> None:
        if all(future.done() for future in running):
            with suppress(OSError):
                os.unlink(stop_file)

    with suppress(OSError):
        Path(stop_file).touch(exist_ok=False)
    for future in running:
        future.add_done_callback(tidy)


def _watch(stop_file: str, token: StopToken, has_ended: threading.Event) -> None:
    while not os.path.exists(stop_file):
        if has_ended.wait(POLL_SECONDS):
            return
    token.cancel()


def _survives_pickling(error: BaseException) -> bool:
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        return False
    return traceback.format_exception_only(copy) == traceback.format_exception_only(error)
