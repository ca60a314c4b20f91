"""Calling functions on an executor, so that no failure leaves the caller waiting in silence."""

import pickle
import time
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, NamedTuple

from tonga_balls._core.imports import require

_QUIET_SECONDS = 5.0
"""After so long without a result, a Dask cluster is asked whether it has workers."""


class _Call(NamedTuple):
    """Unpickling this makes the call."""

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


class Workers:
    """Dask waits for ever on a task or a result that it cannot unpickle. So it is given only bytes
    and `pickle.loads`, and such a failure becomes the task's exception, or ours."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        is_dask = type(executor).__module__.startswith("distributed.")
        self._client = getattr(executor, "_client", None) if is_dask else None
        self._heard = time.monotonic()

    def submit(self, function: Callable[..., object], *arguments: object) -> Future[Any]:
        if self._client is None:
            return self._executor.submit(function, *arguments)
        call = _Call(pickle.dumps, (_Call(function, arguments),))
        return self._executor.submit(pickle.loads, require("cloudpickle", "dask").dumps(call))

    def was_lost(self, future: Future[Any]) -> bool:
        """Whether a finished call must be made again.

        If a worker dies just after its result was fetched, Dask's executor takes that result for
        an exception, and fails to unpack it.
        """
        error = None if future.cancelled() else future.exception()
        frames = traceback.extract_tb(error.__traceback__) if isinstance(error, ValueError) else []
        return [frame.name for frame in frames] == ["_cascade_future"]

    def result(self, future: Future[Any]) -> Any:
        self._heard = time.monotonic()
        if future.cancelled():
            raise ConnectionError(
                "the executor cancelled a task: it was shut down, or its cluster was"
            )
        try:
            return future.result() if self._client is None else pickle.loads(future.result())
        except Exception as error:
            if isinstance(error, ImportError | AttributeError | pickle.UnpicklingError):
                error.add_note(
                    "A task or its result could not be unpickled. Every worker needs tonga-balls "
                    "and the bots' modules, in the versions that this process has."
                )
            raise

    def look(self) -> None:
        """Says so if no result can come."""
        if self._client is None or time.monotonic() - self._heard < _QUIET_SECONDS:
            return
        self._heard = time.monotonic()
        if self._client.status == "closed":
            raise ConnectionError("the Dask client is closed, so no more results can come")
        if not self._client.nthreads():
            warnings.warn(
                "the cluster has no workers; waiting for one", RuntimeWarning, stacklevel=1
            )
