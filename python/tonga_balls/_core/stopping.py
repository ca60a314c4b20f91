"""Ending long calls early: each thread's stop token, and the partial results of a call."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, TypeVar

from tonga_balls._native import StopToken

POLL_SECONDS = 0.005
"""How often a waiting call checks its token."""

_T = TypeVar("_T")

# Not a context variable: tasks and new threads copy those, and would be stopped long afterwards.
_thread = threading.local()

current_token: Callable[[], StopToken | None] = partial(getattr, _thread, "token", None)
"""A `partial`, because Rust calls it and no Python bytecode may run beneath a Rust frame."""

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=partial(setattr, _thread, "token", None))


def call_with(token: StopToken | None, call: Callable[..., _T], *args: Any) -> _T:
    """Until `call` returns, every long call on this thread reads this token.

    Use it on background threads only: a search that has a token ignores signals.
    """
    outer, _thread.token = current_token(), token
    try:
        return call(*args)
    finally:
        # Do not restore the token in a child that was forked during the call.
        if current_token() is token:
            _thread.token = outer


def is_stopped() -> bool:
    return (token := current_token()) is not None and token.is_stopped


def is_cancelled() -> bool:
    return (token := current_token()) is not None and token.is_cancelled


def keeping_partial(work: Callable[[], object], results: Callable[[], _T | None]) -> _T:
    """Does the work, and returns its results.

    After a stop, returns the results so far. Any other exception carries them as `partial`.
    """
    try:
        work()
        whole = results()
    except BaseException as error:
        try:
            partial = results()
        except KeyboardInterrupt:  # Users and launchers often send Ctrl-C twice.
            partial = results()
        is_stop = isinstance(error, CancelledError) and is_stopped() and not is_cancelled()
        if is_stop and partial is not None:
            return partial
        vars(error)["partial"] = partial
        raise
    assert whole is not None
    return whole
