"""A limit on the number of long searches that run at once, which bounds their trees' memory."""

import os
from collections import deque
from typing import Any

from tonga_balls._live.search import Search
from tonga_balls._native import usable_cores

MIN_WORKERS = 8

# Each change to these is atomic. A lock could deadlock if a signal handler started a search.
_waiting: deque[Search[Any]] = deque()
_free_slots: list[None] = []


def start_in_turn(search: Search[Any]) -> None:
    _waiting.append(search)
    _start_waiting()


def _start_waiting() -> None:
    while _waiting:
        try:
            _free_slots.pop()
        except IndexError:
            return
        try:
            _waiting.popleft()._start(_release)
        except IndexError:
            _free_slots.append(None)
        except BaseException:
            _free_slots.append(None)
            raise


def _release() -> None:
    _free_slots.append(None)
    _start_waiting()


def _clear() -> None:
    _waiting.clear()
    _free_slots[:] = [None] * max(MIN_WORKERS, usable_cores())


_clear()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_clear)
