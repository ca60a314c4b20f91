"""A program that speaks UGI, as a bot."""

import os
import random
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from tonga_balls._core.arguments import checked_limits, duration, seed_from, unfinished
from tonga_balls._core.errors import shown
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.public import public_in
from tonga_balls._native import State
from tonga_balls._search.ugi_client import UgiClient

DEFAULT_SECONDS = 0.1

_QUIT_SECONDS = 0.5


class _Lease:
    """Reserves a process for one thread, and returns it to the idle list when the thread ends."""

    def __init__(self, client: UgiClient, idle: list[UgiClient]) -> None:
        self.client, self._idle = client, idle

    def __del__(self) -> None:
        self._idle.append(self.client)


class _Clients:
    """An engine's processes. Each thread has its own, so that no process interleaves two games."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._all: list[UgiClient] = []
        self._idle: list[UgiClient] = []
        self._own = threading.local()

    def lease(self, state: State) -> _Lease:
        lease: _Lease | None = vars(self._own).pop("lease", None)
        if lease and lease.client.process.is_usable():
            return lease
        for client in sorted(self._idle.copy(), key=lambda client: not client.is_playing(state)):
            with suppress(ValueError):  # Another thread has taken it.
                self._idle.remove(client)
                if client.process.is_usable():
                    return _Lease(client, self._idle)
                client.process.kill()
                self._all.remove(client)
        self._all.append(client := UgiClient(self._command, self._timeout))
        return _Lease(client, self._idle)

    def keep(self, lease: _Lease) -> None:
        self._own.lease = lease

    def close(self) -> None:
        processes = [client.process for client in self._all.copy()]
        self._all.clear()
        quitting = [process for process in processes if process.quit()]
        deadline = time.monotonic() + _QUIT_SECONDS
        for process in sorted(processes, key=quitting.__contains__):
            process.kill(deadline - time.monotonic() if process in quitting else 0)


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class Engine:
    """A program that speaks UGI, in any language.

    The program starts on first use, with one process for each playing thread. The processes end on
    `close()`, after a `with` block, when the bot is garbage-collected, or when Python exits.

    Args:
        command: The program and its arguments, as a list. No shell reads it.
        seconds: How long to think for each move. With no budget at all, 0.1.
        simulations: How many nodes to search for each move.
        timeout: How many seconds an answer may take, on top of `seconds`.
    """

    command: Sequence[str | os.PathLike[str]]
    _: KW_ONLY
    seconds: float | None = None
    simulations: int | None = None
    timeout: float = 10.0

    def __post_init__(self) -> None:
        command: Any = self.command
        is_list = isinstance(command, Sequence) and not isinstance(command, str)
        if not is_list or not all(isinstance(word, str | os.PathLike) for word in command):
            raise TypeError(
                f"command must be a list, like ['./engine', '-q'], not {shown(command)}"
            )
        if not command:
            raise ValueError("command must name a program")
        simulations, seconds, _ = checked_limits(self.simulations, self.seconds, 1)
        vars(self).update(
            command=tuple(map(os.fspath, command)),
            seconds=seconds,
            simulations=simulations,
            timeout=duration("timeout", self.timeout),
        )
        clients = vars(self)["_clients"] = _Clients(list(map(str, self.command)), self.timeout)
        weakref.finalize(self, clients.close)

    def __call__(self, state: StateOf[State, MoveT], rng: random.Random | None = None) -> MoveT:
        """The engine's move. After a crash, a timeout or a bad move, the next call restarts it."""
        position = unfinished(state)
        seconds = self.seconds or (0.0 if self.simulations else DEFAULT_SECONDS)
        budget = {"movetime": seconds and max(1, round(1000 * seconds)), "nodes": self.simulations}
        go = " ".join(["go", *(f"{name} {limit}" for name, limit in budget.items() if limit)])
        seed, clients = seed_from(rng), vars(self)["_clients"]
        lease: _Lease = clients.lease(position)
        try:
            move = lease.client.move(position, seed, go, seconds)
        except BaseException:
            lease.client.process.kill()
            raise
        clients.keep(lease)
        return state.move(move)

    def close(self) -> None:
        """End the engine's processes, even while they think. A later move starts a new process."""
        vars(self)["_clients"].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_clients"}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored)
        self.__post_init__()
