"""A `concurrent.futures.Future` that asyncio takes for one of its own."""

import sys
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tonga_balls._core.errors import shown

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_T = TypeVar("_T")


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

    def result(self, timeout: float | None = None) -> _T:
        """Wait for the result. Raises the call's exception, `CancelledError` or `TimeoutError`."""
        try:
            self.exception(timeout)
        except CancelledError:
            raise self._make_cancelled_error() from None
        except TimeoutError:
            raise TimeoutError(f"it is still thinking after {timeout:g} s") from None
        return super().result()

    def add_done_callback(self, fn: Callable[[Self], object], *, context: Any = None) -> None:
        """Call `fn(self)` when it is done: now if it is, or else on the thread that ends it.

        One that is added from an event loop is called on that loop.
        """
        if not callable(fn):
            raise TypeError(f"fn must be a callable fn(search), not {shown(fn)}")
        self._wanted.append(fn)
        loop = None if self.done() else _running_loop()
        super().add_done_callback(partial(_call_back, fn, loop, context))

    def remove_done_callback(self, fn: Callable[[Self], object]) -> int:
        """Take a callback away again, and return how many were."""
        count = self._wanted.count(fn)
        self._wanted = [other for other in self._wanted if other != fn]
        return count

    def __await__(self) -> Generator[Any, None, _T]:
        asyncio = sys.modules["asyncio"]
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
    fn: Callable[[Any], object], loop: "AbstractEventLoop | None", context: Any, future: Any
) -> None:
    if loop is not None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(_call_back, fn, None, None, future, context=context)
            return
    if fn in future._wanted:
        fn(future)
