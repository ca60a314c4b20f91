"""What a worker runs, and how a run that has ended reaches the workers that are still busy."""

import atexit
import os
import pickle
import tempfile
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tonga_balls._core.stopping import POLL_SECONDS, context_with
from tonga_balls._native import VERSION, StopToken
from tonga_balls._simulation.job import Job, Played
from tonga_balls._simulation.progress import Report


class Finished(NamedTuple):
    played: Played
    seconds: float
    remote_traceback: str = ""
    """That of a worker's exception. The exception itself is missing if it cannot be pickled."""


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
    threading.Thread(
        target=_watch, args=(order["stop_file"], token, has_ended), daemon=True
    ).start()
    try:
        arguments = Job(**order["job"]), range(first, end), order["threads"]
        finished = context_with(token).run(play_here, *arguments)
    finally:
        has_ended.set()
    part, error = finished.played
    if error is None:
        return finished
    # An executor may hang on an exception that it cannot unpickle.
    played = Played(part, error if _survives_pickling(error) else None)
    return Finished(played, finished.seconds, "".join(traceback.format_exception(error)))


def new_stop_file() -> str:
    """An executor cannot stop a running task, so the task watches for this file to appear."""
    return os.path.join(tempfile.gettempdir(), f"tonga-balls-stop-{os.urandom(16).hex()}")


def stop_tasks(stop_file: str) -> None:
    with suppress(OSError):
        Path(stop_file).touch(exist_ok=False)
        atexit.register(Path(stop_file).unlink, missing_ok=True)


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
