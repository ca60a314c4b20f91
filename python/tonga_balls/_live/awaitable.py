"""A `concurrent.futures.Future` that asyncio accepts as its own kind of future."""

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
    """Avoids the slow import of asyncio: if nobody has imported it, no loop is running."""
    with suppress(KeyError, AttributeError, RuntimeError):
        loop: AbstractEventLoop = sys.modules["asyncio"].get_running_loop()
        return loop
    return None


@cache
def _cancelled_for_both() -> type[CancelledError]:
    return type("CancelledError", (CancelledError, sys.modules["asyncio"].CancelledError), {})


class AwaitableFuture(Future[_T]):
    """Implements asyncio's future protocol. asyncio would wrap a plain awaitable in a task, and
    cancelling that task before its first step would not reach the awaitable."""

    _cancel_message = None  # `asyncio.gather` reads this.

    def __init__(self) -> None:
        super().__init__()
        self._registered: list[Callable[[Self], object]] = []

    @property
    def _asyncio_future_blocking(self) -> bool | None:
        """What `asyncio.isfuture` looks for."""
        return False if _running_loop() else None

    def get_loop(self) -> "AbstractEventLoop | None":
        """The caller's running event loop. asyncio requires this method of a future."""
        return _running_loop()

    def _make_cancelled_error(self) -> CancelledError:
        return (_cancelled_for_both() if _running_loop() else CancelledError)("it was cancelled")

    def exception(self, timeout: float | None = None) -> BaseException | None:
        """Wait, and return the call's exception or `None`."""
        # Each wait is short, because on Windows Ctrl-C cannot interrupt a wait.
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
        """Call `fn(self)` when the search is done, in `context` or a copy of the current context.

        A callback added from an event loop is always scheduled on that loop. Any other callback
        runs on the thread that ends the search, or immediately if the search is already done.
        """
        if not callable(fn):
            raise TypeError(f"fn must be a callable fn(search), not {shown(fn)}")
        self._registered.append(fn)
        context = copy_context() if context is None else context
        super().add_done_callback(partial(_call_back, fn, _running_loop(), context))

    def remove_done_callback(self, fn: Callable[[Self], object]) -> int:
        """Remove a callback, and return how many times it had been added."""
        count = self._registered.count(fn)
        self._registered = [other for other in self._registered if other != fn]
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
            loop.call_soon_threadsafe(_call_if_registered, fn, future, context=context)
            return
    # This thread may be running another search, whose stop token must not apply to `fn`.
    context.copy().run(call_with, None, _call_if_registered, fn, future)


def _call_if_registered(fn: Callable[[Any], object], future: Any) -> None:
    if fn in future._registered:
        fn(future)
