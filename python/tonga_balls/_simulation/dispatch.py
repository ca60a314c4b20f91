"""Where a job's games are played: here, on threads that wait for outside engines, or on workers."""

import time
from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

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

    def is_here(self, job: Job) -> bool:
        """Whether this thread drives all games."""
        in_python = [bot for bot in job.bots if not engine_of(bot)]
        only_wait = in_python and all(type(bot) is Engine for bot in in_python)
        return self.executor is None and not (only_wait and self.threads > 1)


def play(job: Job, games: range, venue: Venue, report: Report | None) -> Part:
    if venue.is_here(job):
        return job.play(games, venue.threads, report)
    with closing(in_parts(job, games, venue, report)) as parts:
        return joined(parts, games, job.blank_rows(len(games)))


def in_parts(
    job: Job, games: range, venue: Venue, report: Report | None
) -> Generator[Part, None, None]:
    """The games in order, about half a second's worth at a time, each deal at all of its tables."""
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
