"""Ending long calls early: the stop token that each of them reads, and what it then keeps."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, TypeVar

from tonga_balls._native import StopToken

POLL_SECONDS = 0.005
"""How often a call that waits looks at its token."""

_T = TypeVar("_T")

# Not a context variable: tasks and new threads copy those, and would be stopped long afterwards.
_thread = threading.local()

current_token: Callable[[], StopToken | None] = partial(getattr, _thread, "token", None)
"""Rust calls this, so it is no Python function."""

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=partial(setattr, _thread, "token", None))


def call_with(token: StopToken | None, call: Callable[..., _T], *args: Any) -> _T:
    """Until `call` returns, every long call on this thread reads this token.

    That is for threads in the background: where there is a token, a search ignores signals.
    """
    outer, _thread.token = current_token(), token
    try:
        return call(*args)
    finally:
        # A child that was forked meanwhile has no token, and gets none back.
        if current_token() is token:
            _thread.token = outer


def is_stopped() -> bool:
    token = current_token()
    return token is not None and token.is_stopped


def is_cancelled() -> bool:
    token = current_token()
    return token is not None and token.is_cancelled


def keeping_partial(work: Callable[[], object], results: Callable[[], _T | None]) -> _T:
    """Does the work, and returns its results.

    If it ends early, the results so far become the exception's `partial`. A stop returns them.
    """
    try:
        work()
        whole = results()
    except BaseException as error:
        try:
            partial = results()
        except KeyboardInterrupt:  # People, and launchers that pass it on, send Ctrl-C twice.
            partial = results()
        is_stop = isinstance(error, CancelledError) and is_stopped() and not is_cancelled()
        if is_stop and partial is not None:
            return partial
        vars(error)["partial"] = partial
        raise
    assert whole is not None
    return whole
