"""Ending long calls early: the stop token that each of them reads, and what it then keeps."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import Context, ContextVar, copy_context
from typing import TypeVar

from tonga_balls._native import StopToken

POLL_SECONDS = 0.005
"""How often a call that waits looks at its token."""

_T = TypeVar("_T")
_token: ContextVar[StopToken | None] = ContextVar("tonga_balls.stop_token", default=None)

current_token = _token.get


def context_with(token: StopToken) -> Context:
    """A copy of the current context, in which every long call reads this token.

    It is for other threads: where there is a token, a search does not look for signals.
    """
    context = copy_context()
    context.run(_token.set, token)
    return context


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
        partial = results()
        is_stop = isinstance(error, CancelledError) and is_stopped() and not is_cancelled()
        if is_stop and partial is not None:
            return partial
        vars(error)["partial"] = partial
        raise
    assert whole is not None
    return whole
