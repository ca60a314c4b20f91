"""A `concurrent.futures.Future` that asyncio takes for one of its own."""

import sys
import time
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from contextvars import Context, copy_context
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._core.stopping import call_with

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_T = TypeVar("_T")
_WAIT_SECONDS = 0.1


def _running_loop() -> "AbstractEventLoop | None":
    """asyncio is slow to import, and no loop runs before it has been."""
    with suppress(KeyError, AttributeError, RuntimeError):
        loop: AbstractEventLoop = sys.modules["asyncio"].get_running_loop()
        return loop
    return None


@cache
def _cancelled_for_both() -> type[CancelledError]:
    return type("CancelledError", (CancelledError, sys.modules["asyncio"].CancelledError), {})


class AwaitableFuture(Future[_T]):
    """asyncio wraps any other awaitable in a task. If that task is cancelled before its first step,
    the awaitable never learns of it."""

    _cancel_message = None

    def __init__(self) -> None:
        super().__init__()
        self._wanted: list[Callable[[Self], object]] = []

    @property
    def _asyncio_future_blocking(self) -> bool | None:
        """What `asyncio.isfuture` looks for."""
        return False if _running_loop() else None

    def get_loop(self) -> "AbstractEventLoop | None":
        """The caller's running loop, as asyncio asks of a future."""
        return _running_loop()

    def _make_cancelled_error(self) -> CancelledError:
        return (_cancelled_for_both() if _running_loop() else CancelledError)("it was cancelled")

    def exception(self, timeout: float | None = None) -> BaseException | None:
        """Wait, and return the call's exception or `None`."""
        # Each wait is short, because on Windows Ctrl-C does not interrupt one.
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while (left := deadline - time.monotonic()) > _WAIT_SECONDS:
            with suppress(TimeoutError):
                return super().exception(_WAIT_SECONDS)
        return super().exception(left)

    def result(self, timeout: float | None = None) -> _T:
        """Wait for the result. Raises the call's exception, `CancelledError` or `TimeoutError`."""
        try:
            self.exception(timeout)
        except CancelledError:
            raise self._make_cancelled_error() from None
        except TimeoutError:
            raise TimeoutError(f"it is still thinking after {timeout:g} s") from None
        return super().result()

    def add_done_callback(
        self, fn: Callable[[Self], object], *, context: Context | None = None
    ) -> None:
        """Call `fn(self)` when it is done, in `context` or else in a copy of the current one.

        One that is added from an event loop is always scheduled on that loop. Any other is called
        now if it is done, or else on the thread that ends it.
        """
        if not callable(fn):
            raise TypeError(f"fn must be a callable fn(search), not {shown(fn)}")
        self._wanted.append(fn)
        context = copy_context() if context is None else context
        super().add_done_callback(partial(_call_back, fn, _running_loop(), context))

    def remove_done_callback(self, fn: Callable[[Self], object]) -> int:
        """Take a callback away again, and return how many were."""
        count = self._wanted.count(fn)
        self._wanted = [other for other in self._wanted if other != fn]
        return count

    def __await__(self) -> Generator[Any, None, _T]:
        asyncio = sys.modules["asyncio"]
        if not self.done():
            ended = asyncio.Event()
            self.add_done_callback(lambda _: ended.set())
            try:
                yield from ended.wait().__await__()
            finally:
                self.cancel()
        if self.cancelled():
            raise asyncio.CancelledError("the search was cancelled")
        return self.result()


def _call_back(
    fn: Callable[[Any], object], loop: "AbstractEventLoop | None", context: Context, future: Any
) -> None:
    if loop is not None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(_call_if_wanted, fn, future, context=context)
            return
    # The thread that ends a search may be in the middle of another, whose stop is not for `fn`.
    context.copy().run(call_with, None, _call_if_wanted, fn, future)


def _call_if_wanted(fn: Callable[[Any], object], future: Any) -> None:
    if fn in future._wanted:
        fn(future)
