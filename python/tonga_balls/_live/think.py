"""A bot's move, found while the caller's frames or other games go on."""

import os
import random
import threading
import time
import weakref
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from tonga_balls._core.arguments import checked_bot, checked_rng, seed_from, unfinished
from tonga_balls._core.errors import shown
from tonga_balls._core.imports import importing
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot, MoveLike
from tonga_balls._live import workshop
from tonga_balls._native import Move, State, Stop
from tonga_balls._search.bots import engine_of

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_POLL_SECONDS = 0.05
_CANCELLED = object()


@public
def think(
    bot: Bot, state: State, rng: random.Random | None = None, *, executor: "Executor | None" = None
) -> "Search":
    """Start the bot on a move, and return at once.

    Args:
        bot: Any bot.
        state: A game that is not over.
        rng: As for `bot(state, rng)`, whose move this gives. By default, fresh entropy.
        executor: A thread pool to think on. By default, the search has a thread of its own.
    """
    engine, stop = engine_of(checked_bot(bot, "bot")), Stop()
    unfinished(state)
    choose: Callable[[], MoveLike]
    if engine:
        choose = partial(engine.choose, state, seed_from(rng), stop)
    else:
        choose = partial(bot, state, checked_rng(rng) or random.Random())
    search = Search(state, choose, stop, is_stoppable=engine is not None)
    if executor is not None:
        _submit(executor, search)
    elif engine and not engine.is_brief():
        workshop.start_in_turn(search._run)
    else:
        workshop.start(search._run)
    return search


@public
class Search:
    """What `think` returns. It works like a `Future`, and can be awaited."""

    # It holds no lock while Python runs, so a signal handler may use it at any moment. The first
    # entry of `_endings` counts, and whoever pops `_work` does it.

    def __init__(
        self, state: State, choose: Callable[[], MoveLike], stop: Stop, *, is_stoppable: bool
    ) -> None:
        self._state, self._stop, self._is_stoppable = state, stop, is_stoppable
        self._work = [choose]
        self._endings: list[tuple[object]] = []
        self._callbacks: list[Callable[[Search], object]] = []
        self._process = os.getpid()
        self._unfinished = threading.Lock()
        self._unfinished.acquire()

    @property
    def best(self) -> Move | None:
        """The best move so far, or `None`. A bot in Python has one only at its end."""
        if self._endings and isinstance(move := self._endings[0][0], Move):
            return move
        action = self._stop.best()
        return None if action is None else self._state.move(action)

    def stop(self) -> None:
        """Move now: `result()` gives the best move so far. A bot in Python takes its time."""
        self._stop.set()
        if (move := self.best) is not None:
            # The search itself answers only after freeing its tree, which can take over a frame.
            self._end(move)
        elif self._work and self._is_stoppable:
            workshop.start(self._run)

    def cancel(self) -> bool:
        """End the search, even a running one, and drop its answer. False if it had finished."""
        self._work.clear()
        self._end(_CANCELLED)
        self._stop.set()
        return self.cancelled()

    def done(self) -> bool:
        """Whether it has a move, has failed or was cancelled."""
        if not self._endings and os.getpid() != self._process:
            self._end(
                RuntimeError("the process forked, and this search goes on only in the parent")
            )
        return bool(self._endings)

    def cancelled(self) -> bool:
        """Whether `cancel` came before the answer."""
        return bool(self._endings) and self._endings[0][0] is _CANCELLED

    def result(self, timeout: float | None = None) -> Move:
        """Wait for the move. Raises the bot's exception, `CancelledError` or `TimeoutError`."""
        if error := self.exception(timeout):
            raise error
        move = self._endings[0][0]
        assert isinstance(move, Move)
        return move

    def exception(self, timeout: float | None = None) -> BaseException | None:
        """Wait, and return the bot's exception if it raised one."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while not self.done():
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError(f"the bot is still thinking after {timeout:g} s")
            if self._unfinished.acquire(timeout=min(left, _POLL_SECONDS)):
                with suppress(RuntimeError):
                    self._unfinished.release()
        if self.cancelled():
            with importing():
                from concurrent.futures import CancelledError

            raise CancelledError("the search was cancelled")
        (ending,) = self._endings[0]
        return ending if isinstance(ending, BaseException) else None

    def add_done_callback(self, fn: Callable[["Search"], object]) -> None:
        """Call `fn(search)` when it is done: on the thread that ends it, or now if it has ended."""
        if not callable(fn):
            raise TypeError(f"fn must be a callable fn(search), not {shown(fn)}")
        self._callbacks.append(fn)
        if self.done():
            self._call_back()

    def __await__(self) -> Generator[Any, None, Move]:
        import asyncio

        loop, ended = asyncio.get_running_loop(), asyncio.Event()

        def wake(_: Search) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(ended.set)

        self.add_done_callback(wake)
        try:
            yield from ended.wait().__await__()
        finally:
            self.cancel()
        if self.cancelled():
            raise asyncio.CancelledError("the search was cancelled")
        return self.result()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Search belongs to its process: pickle its result() instead")

    def __repr__(self) -> str:
        status = "cancelled" if self.cancelled() else "done" if self.done() else "thinking"
        return f"<Search: {status}, best={self.best and str(self.best)!r}>"

    def _run(self) -> None:
        try:
            choose = self._work.pop()
        except IndexError:
            return
        ending: object
        try:
            move = choose()
            self._state.play(move)
            ending = self._state.move(move)
        except BaseException as error:
            ending = error
        self._end(ending)

    def _end(self, ending: object) -> None:
        if self._endings:
            return
        self._endings.append(entry := (ending,))
        if self._endings[0] is entry:
            self._unfinished.release()
            self._call_back()

    def _call_back(self) -> None:
        while self._callbacks:
            try:
                callback = self._callbacks.pop(0)
            except IndexError:
                return
            try:
                callback(self)
            except Exception:
                import logging

                logging.getLogger("tonga_balls").exception("a search's callback raised")


_on_executors: "weakref.WeakSet[Search] | None" = None


def _submit(executor: "Executor", search: Search) -> None:
    global _on_executors
    with importing():
        from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor  # noqa: F401

    if not isinstance(executor, Executor) or isinstance(executor, ProcessPoolExecutor):
        raise TypeError(f"executor must be a thread pool, not {shown(executor)}")
    if _on_executors is None:
        _on_executors = searches = weakref.WeakSet[Search]()
        # Python joins a pool's threads before `atexit` runs. This runs before that, as it is later.
        threading._register_atexit(lambda: [each.cancel() for each in searches.copy()])  # type: ignore[attr-defined]
    _on_executors.add(search)

    def pass_on(task: "Future[None]") -> None:
        if task.cancelled():
            search.cancel()
        elif error := task.exception():
            search._end(error)

    executor.submit(search._run).add_done_callback(pass_on)
