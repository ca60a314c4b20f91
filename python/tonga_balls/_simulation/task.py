"""What an executor's worker runs."""

import pickle
import time
import traceback
from typing import Any, NamedTuple

from tonga_balls._core.public import public_in
from tonga_balls._native import VERSION
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import Report
from tonga_balls._simulation.tally import Part


class Played(NamedTuple):
    part: Part
    seconds: float


class Failed(NamedTuple):
    """A task's exception, as a value: an executor may hang on one that it cannot unpickle."""

    error: Exception | None
    """`None` if it would not survive the way back."""
    traceback: str


@public_in("tonga_balls._cluster")
def play_task(version: str, order: dict[str, Any], first: int, end: int) -> Played | Failed:
    """Play games `first` to `end` of a job.

    Every release must keep this name and this signature, and take only values that every release
    can unpickle. Otherwise a worker of another version could not say that it is one.
    """
    if version != VERSION:
        error = RuntimeError(
            f"a worker has version {VERSION} of tonga-balls, but the client has version {version}"
        )
        error.add_note("Games may differ between versions, so install the same one everywhere.")
        raise error
    try:
        return timed(Job(**order["job"]), range(first, end), order["threads"])
    except Exception as error:
        return Failed(error if _survives_pickling(error) else None, traceback.format_exc())


def timed(job: Job, games: range, threads: int, report: Report | None = None) -> Played:
    began = time.perf_counter()
    part = job.play(games, threads, report)
    return Played(part, time.perf_counter() - began)


def _survives_pickling(error: Exception) -> bool:
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        return False
    return traceback.format_exception_only(copy) == traceback.format_exception_only(error)
