"""Where a job's games are played: here, on threads of this process, or on an executor."""

import sys
import time
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tonga_balls._core.arguments import thread_count
from tonga_balls._core.imports import importing
from tonga_balls._search.bots import engine_of
from tonga_balls._search.outside import Engine
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.progress import Report, counting_from
from tonga_balls._simulation.tally import Part, joined

if TYPE_CHECKING:
    from concurrent.futures import Executor

_PART_SECONDS = 0.5
_GROWTH = 256
_GAMES_PER_THREAD = 8
"""With fewer in a part, threads would often wait for the last of them."""


class Venue(NamedTuple):
    threads: int
    executor: "Executor | None"
    are_threads_given: bool

    @classmethod
    def of(cls, threads: int | None, executor: "Executor | None") -> "Venue":
        return cls(thread_count(threads, executor), executor, threads is not None)

    def is_here(self, job: Job) -> bool:
        """Whether this thread drives all games."""
        return self.executor is None and not (self.threads > 1 and self._gains_from_threads(job))

    def _gains_from_threads(self, job: Job) -> bool:
        """Whether it has bots in Python that may think at once. A batch bot wants whole batches."""
        in_python = [bot for bot in job.bots if not engine_of(bot)]
        if not in_python or any(job.batch_sizes()):
            return False
        are_engines = all(type(bot) is Engine for bot in in_python)
        return are_engines or (self.are_threads_given and _is_free_threaded())


def _is_free_threaded() -> bool:
    """Asked each time, since importing another extension can turn the GIL back on."""
    return sys.version_info >= (3, 13) and not sys._is_gil_enabled()


def play(job: Job, games: range, venue: Venue, report: Report | None) -> Part:
    if venue.is_here(job):
        return job.play(games, venue.threads, report)
    with InParts(job, games, venue, report) as parts:
        return joined(parts, games, job.blank_rows(len(games)))


class InParts:
    """The games in order, about half a second's worth at a time, each deal at all of its tables."""

    def __init__(self, job: Job, games: range, venue: Venue, report: Report | None) -> None:
        self._parts = _parts(job, games, venue, report)

    def __enter__(self) -> Iterator[Part]:
        return self._parts

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._parts.close()
        # A generator wraps a bot's `StopIteration`. An error that a bot raised has a note.
        cause = error.__cause__ if error and not hasattr(error, "__notes__") else None
        if isinstance(cause, StopIteration):
            raise cause from cause.__cause__


def _parts(
    job: Job, games: range, venue: Venue, report: Report | None
) -> Generator[Part, None, None]:
    if venue.is_here(job):
        return _here(job, games, venue.threads, report)
    with importing():
        from tonga_balls._simulation.executors import play_on, play_on_threads

    if venue.executor is None:
        return play_on_threads(job, games, venue.threads, report)
    return play_on(venue.executor, job, games, venue.threads, report)


def _here(
    job: Job, games: range, threads: int, report: Report | None
) -> Generator[Part, None, None]:
    done, tables, batch = 0, len(job.tables), max(job.batch_sizes(), default=0)
    threads_used = threads if all(map(engine_of, job.bots)) else 1
    size = max(threads_used, batch)
    while part := games[done:][: size + -size % tables]:
        began = time.perf_counter()
        played = job.play(part, threads, counting_from(done, report))
        growth = min(_PART_SECONDS / max(time.perf_counter() - began, 1e-9), _GROWTH)
        size = max(int(len(part) * growth), batch, _GAMES_PER_THREAD * (threads_used - 1), 1)
        done += len(part)
        yield played
