"""Dask's executor, adapted so that no failure leaves the caller waiting in silence."""

import os
import pickle
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tonga_balls._core.extras import require

_QUIET_SECONDS = 5.0
_MAX_ATTEMPTS = 4
_GRACE_SECONDS = 0.5


class _Call(NamedTuple):
    """Unpickling this makes the call."""

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def grace_period() -> Future[None]:
    """A future that is done once running tasks have had time to stop.

    Dask marks a task as cancelled at once, and does not report when its worker has stopped.
    """
    future = Future[None]()
    threading.Timer(_GRACE_SECONDS, future.set_result, [None]).start()
    return future


class DaskExecutor(Executor):
    """Dask waits for ever on a task or a result that it cannot unpickle. So it is given only bytes
    and `pickle.loads`, and such a failure becomes the future's exception."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._sent: dict[Future[Any], Future[Any]] = {}
        self._checked = time.monotonic()
        self._first_answer = self.submit(time.sleep, 0)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        call = _Call(pickle.dumps, (_Call(partial(fn, **kwargs), args),))
        future = Future[Any]()
        self._send(future, require("cloudpickle", "dask").dumps(call), _MAX_ATTEMPTS)
        future.add_done_callback(self._withdraw)
        return future

    def _send(self, future: Future[Any], data: bytes, attempts: int) -> None:
        # Dask merges equal calls. Bytes after the end of a pickle are ignored, and tell them apart.
        self._sent[future] = sent = self._executor.submit(pickle.loads, data + os.urandom(16))
        sent.add_done_callback(partial(self._pass_on, future, data, attempts))

    def _pass_on(self, future: Future[Any], data: bytes, attempts: int, sent: Future[Any]) -> None:
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                if sent.cancelled():
                    future.cancel()
                elif isinstance(sent.exception(), ValueError) and attempts > 1:
                    # Dask raises this if a worker dies just after its result was fetched.
                    self._send(future, data, attempts - 1)
                else:
                    future.set_result(pickle.loads(sent.result()))
            except Exception as error:
                future.set_exception(error)

    def _withdraw(self, future: Future[Any]) -> None:
        self._sent.pop(future).cancel()

    def check(self) -> None:
        """Raises if the client is closed, and warns if no worker has answered yet."""
        if time.monotonic() - self._checked < _QUIET_SECONDS:
            return
        self._checked = time.monotonic()
        try:
            self.submit(time.sleep, 0).cancel()
        except Exception as error:
            raise ConnectionError("the Dask client is closed, so no results can come") from error
        if not self._first_answer.done():
            message = "the cluster has no workers, or none that is free; waiting for one"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
