"""Sizing a run's tasks."""

from tonga_balls._core.limits import MAX_TASKS
from tonga_balls._search.bots import engine_of
from tonga_balls._simulation.backend import Backend
from tonga_balls._simulation.job import Job

_TASK_SECONDS = 0.5
"""Long enough to hide a scheduler's overhead, and short enough to lose or to wait for."""
_LAST_TASK_SECONDS = 0.1
_MIN_TASKS = 8
_MAX_ROWS = 1_000_000
_MAX_GROWTH = 256
_MIN_REMOTE_BATCH = 64
_GAMES_PER_THREAD = 8
"""With fewer games, a task's threads would often idle while its last game ends."""


class Pace:
    """How many games go into a task, and how many tasks are out at once.

    An executor reports neither the number of its workers nor their speed, so both are estimated
    from finished tasks. The estimates affect no result.
    """

    def __init__(self, job: Job, backend: Backend) -> None:
        self._job, self._is_inline = job, backend.is_inline(job)
        self.tasks = 1 if self._is_inline else _MIN_TASKS
        batch = max(job.batch_sizes(), default=0)
        batch = batch if self._is_inline else min(batch, _MIN_REMOTE_BATCH)
        threads = backend.threads if all(map(engine_of, job.bots)) else 1
        self._min_size = max(1, batch, _GAMES_PER_THREAD * (threads - 1))
        self._size = self._last_size = max(batch, threads) if job.bots else 65_536

    def size(self, unsent: int) -> int:
        """The games in the next task. Tasks shrink near the end, so that workers end together."""
        size = max(self._last_size, min(self._size, unsent // self.tasks))
        size = min(size, _MAX_ROWS) if self._job.keep else size
        return size + -size % len(self._job.seatings)

    def learn(self, games: int, seconds: float, round_trip: float) -> None:
        """Adapts to a task that played `games` in `seconds`, and came back after `round_trip`."""
        rate = min(games / max(seconds, 1e-9), games * _MAX_GROWTH / _TASK_SECONDS)
        self._size = max(self._min_size, int(rate * _TASK_SECONDS))
        self._last_size = max(self._min_size, int(rate * _LAST_TASK_SECONDS))
        if self._is_inline:
            return
        # A task that hardly queued means that workers may be idle.
        if round_trip < 2 * seconds + _LAST_TASK_SECONDS:
            self.tasks = min(self.tasks + 1, MAX_TASKS)
        elif round_trip > 3 * seconds + _LAST_TASK_SECONDS:
            self.tasks = max(self.tasks - 1, _MIN_TASKS)
