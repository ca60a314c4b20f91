"""Importing on first use: what is slow to load, and the libraries that only an extra installs."""

import importlib
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType

_PATIENCE_SECONDS = 10
_lock = threading.RLock()


@contextmanager
def importing() -> Iterator[None]:
    """Makes a fork wait. A child that inherits half an import hangs when it needs that module."""
    # If another thread's import waits for one of this thread's, giving up the lock ends the wait.
    _acquire()
    try:
        yield
    finally:
        _release()


def _acquire() -> None:
    _lock.acquire(timeout=_PATIENCE_SECONDS)


def _release() -> None:
    with suppress(RuntimeError):
        _lock.release()


def _renew() -> None:
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_acquire, after_in_parent=_release, after_in_child=_renew)


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or say which extra brings it."""
    try:
        with importing():
            return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name or module}, which is not installed: "
            f"pip install 'tonga-balls[{extra}]'",
            name=error.name,
        ) from error
