"""Importing on first use, without hanging a child that is forked meanwhile."""

# Import `logging` first: a fork takes locks in reverse order of registration, and must take ours
# before `logging`'s, which an import in progress may need.
import logging  # noqa: F401
import os
import threading
from contextlib import AbstractContextManager

_lock = threading.RLock()


def importing() -> AbstractContextManager[object]:
    """Hold this around a late import. A fork waits for it, so no child inherits half a module."""
    return _lock


def _renew() -> None:
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _lock.acquire(),
        after_in_parent=lambda: _lock.release(),
        after_in_child=_renew,
    )
