"""Threads for searches. They never keep a program from ending, and only so many think for long."""

import _thread
import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from tonga_balls._native import usable_cores

FEWEST_BENCHES = 8
"""So many long searches run at once, or one for each core. That bounds their trees' memory."""

# No lock guards these: each change is one step, which a signal handler cannot come between.
_waiting: deque[Callable[[], None]] = deque()
_free_benches: list[None] = []


def start(work: Callable[[], None]) -> None:
    """Unlike `Thread.start`, this does not wait until the system has scheduled the thread."""
    _thread.start_new_thread(work, ())


def start_in_turn(work: Callable[[], None]) -> None:
    _waiting.append(work)
    _fill_a_bench()


def _fill_a_bench() -> None:
    try:
        _free_benches.pop()
    except IndexError:
        return
    try:
        start(_work_through)
    except BaseException:
        _free_benches.append(None)
        raise


def _work_through() -> None:
    with suppress(IndexError):
        while True:
            _waiting.popleft()()
    _free_benches.append(None)
    if _waiting:
        _fill_a_bench()


def _clear() -> None:
    _waiting.clear()
    _free_benches[:] = [None] * max(FEWEST_BENCHES, usable_cores())


_clear()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_clear)
