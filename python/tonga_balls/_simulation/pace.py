"""Sizing an executor's tasks."""

from tonga_balls._core.limits import MAX_TASKS

_TASK_SECONDS = 0.5
"""Long beside a scheduler's few milliseconds a task, and short enough to lose or to wait for."""
_LAST_TASK_SECONDS = 0.1
_FEWEST_TASKS = 8
_MOST_ROWS = 1_000_000
_GROWTH = 64
_FIRST_BATCH = 64


class Pace:
    """How many games go into a task, and how many tasks are out at once.

    An executor tells neither its workers' number nor their speed, so both are learnt from the tasks
    that return. Neither changes any result.
    """

    def __init__(self, *, at_random: bool, keep: bool, batch: int = 0) -> None:
        self.tasks = _FEWEST_TASKS
        self._size = self._last_size = 65_536 if at_random else max(1, min(batch, _FIRST_BATCH))
        self._keep, self._fewest = keep, self._size if batch else 1

    def size(self, unsent: int) -> int:
        """The games in the next task. Tasks shrink near the end, so that workers end together."""
        size = max(self._last_size, min(self._size, unsent // self.tasks))
        return min(size, _MOST_ROWS) if self._keep else size

    def learn(self, games: int, seconds: float, round_trip: float) -> None:
        """Take in that a worker played `games` in `seconds`, `round_trip` after they were sent."""
        rate = min(games / max(seconds, 1e-9), games * _GROWTH / _TASK_SECONDS)
        self._size = max(self._fewest, int(rate * _TASK_SECONDS))
        self._last_size = max(self._fewest, int(rate * _LAST_TASK_SECONDS))
        # A task that hardly queued means that workers may be idle.
        if round_trip < 2 * seconds + _LAST_TASK_SECONDS:
            self.tasks = min(self.tasks + 1, MAX_TASKS)
        elif round_trip > 3 * seconds + _LAST_TASK_SECONDS:
            self.tasks = max(self.tasks - 1, _FEWEST_TASKS)
