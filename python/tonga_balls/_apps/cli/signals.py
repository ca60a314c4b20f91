"""Turning Ctrl-C, SIGTERM and a hang-up into exceptions, so that a command can save its work."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

HANG_UP = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGHUP"]
_USUAL = {signal.SIGINT: signal.default_int_handler}
_MAX_CTRL_C = 3


class Terminated(SystemExit):
    """What SIGTERM and a hang-up raise, as Ctrl-C raises `KeyboardInterrupt`."""

    def __init__(self, number: int) -> None:
        super().__init__(128 + number)
        self.number = number


class Signals:
    """The first signal raises unless signals are deferred. A third Ctrl-C always raises."""

    def __init__(self) -> None:
        self.received: list[int] = []
        self.deferred = False

    def _handle(self, number: int, _: object) -> None:
        self.received.append(number)
        is_first = len(self.received) == 1 and not self.deferred
        if is_first or self.received.count(signal.SIGINT) >= _MAX_CTRL_C:
            raise self._exception()

    def _exception(self) -> BaseException:
        number = self.received[0]
        return KeyboardInterrupt() if number == signal.SIGINT else Terminated(number)


@contextmanager
def unwinding() -> Iterator[Signals]:
    """Installs the handlers for a block. A deferred signal is raised when the block ends."""
    signals, numbers = Signals(), [signal.SIGINT, signal.SIGTERM, HANG_UP]
    is_main = threading.current_thread() is threading.main_thread()
    usual = {number: _USUAL.get(number, signal.SIG_DFL) for number in numbers if is_main}
    usual = {number: was for number, was in usual.items() if signal.getsignal(number) == was}
    for number in usual:
        signal.signal(number, signals._handle)
    try:
        yield signals
    finally:
        for number, was in usual.items():
            signal.signal(number, was)
    if signals.received:
        raise signals._exception()
