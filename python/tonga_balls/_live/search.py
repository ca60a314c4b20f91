"""Any call of the library, in the background."""

import _thread
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import copy_context
from functools import partial
from typing import Any, ParamSpec

from typing_extensions import TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._core.public import public
from tonga_balls._core.stopping import call_with
from tonga_balls._live.awaitable import AwaitableFuture
from tonga_balls._native import Move, StopToken

_P = ParamSpec("_P")
_T = TypeVar("_T", default=Any)


@public
class Search(AwaitableFuture[_T]):
    """What `submit` and `think` return: a `Future` that can also be awaited and stopped."""

    # A `Future` cannot be cancelled once it runs, so this one stays pending until it ends.

    def __init__(self, call: Callable[[], _T]) -> None:
        super().__init__()
        self._token = StopToken()
        self._context, self._unstarted = copy_context(), [call]
        self._ending = threading.Lock()
        """Acquired once and never released, so that only one thread sets the outcome."""

    @property
    def best(self) -> _T | None:
        """A bot's best move so far, or `None`. Only built-in bots report a move while thinking."""
        is_answered = self.done() and not self.cancelled() and self.exception() is None
        return move if is_answered and isinstance(move := self.result(), Move) else None

    def stop(self) -> None:
        """End the call now with its partial result, or cancel it if it has no such result."""
        # Once the call has returned, searches that it left running must not be stopped.
        if not self.done():
            self._token.stop()

    def cancel(self, msg: object = None) -> bool:
        """End the call, even while it runs, and discard its result. False if it had finished."""
        if self._ending.acquire(blocking=False):
            self._token.cancel()
            self._unstarted.clear()
            try:
                super().cancel()
            finally:
                self.set_running_or_notify_cancel()
        return self._token.is_cancelled and (self.cancelled() or not self.done())

    def running(self) -> bool:
        """Whether the call has started and has not ended."""
        return not self._unstarted and not self.done()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Search belongs to its process: pickle its result() instead")

    def __repr__(self) -> str:
        status = "cancelled" if self.cancelled() else "done" if self.done() else "thinking"
        return f"<Search: {status}, best={self.best and str(self.best)!r}>"

    def _start(self, when_free: Callable[[], None] = lambda: None) -> None:
        """Unlike `Thread.start`, this does not wait until the system has scheduled the thread."""
        _thread.start_new_thread(self._run, (when_free,))

    def _run(self, when_free: Callable[[], None] = lambda: None) -> None:
        """Calls `when_free` before the done callbacks, because those may block or raise."""
        try:
            call = self._unstarted.pop()
        except IndexError:
            return when_free()
        ending: Callable[[], object]
        try:
            result = self._context.run(call_with, self._token, call)
            ending = partial(self._end, self.set_result, result)
        except BaseException as error:
            is_ours = isinstance(error, CancelledError) and self._token.is_stopped
            ending = self.cancel if is_ours else partial(self._end, self.set_exception, error)
        when_free()
        ending()

    def _end(self, setter: Callable[[Any], None], value: object) -> None:
        if self._ending.acquire(blocking=False):
            setter(value)


@public
def submit(call: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Search[_T]:
    """Start `call(*args, **kwargs)` on a thread of its own, and return at once.

    Stopping or cancelling the `Search` reaches every search, solve or simulation that the call
    makes on that thread or submits from there, until it returns.
    """
    if not callable(call) or inspect.iscoroutinefunction(call):
        raise TypeError(f"call must be a plain function, such as tb.review, not {shown(call)}")
    search = Search(partial(call, *args, **kwargs))
    search._start()
    return search
