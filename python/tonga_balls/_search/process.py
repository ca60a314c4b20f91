"""Exchanging lines with a program that may crash, hang or babble, and that must not outlive us."""

import encodings.utf_8_sig  # noqa: F401  # Loaded on first use, a fork could split its import.
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import IO, Any

from tonga_balls._core.text import command_line

_LAST_LINES = 8
_LONGEST_LINE = 4096
_MOST_WAITING = 1000
_GRACE_SECONDS = 0.5
_POLL_SECONDS = 0.1

_WATCHDOG = 'read line; kill -s KILL -- "-$0"'
"""Its input ends when this process does, even by SIGKILL. It then kills the program's group."""

_NOWHERE = subprocess.DEVNULL

# Started apart, a program does not get the terminal's Ctrl-C, and can be killed with its children.
if sys.platform == "win32":
    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}

    def _kill_family(pid: int) -> None:
        command = ["taskkill", "/F", "/T", "/PID", str(pid)]
        subprocess.run(command, stdin=_NOWHERE, stdout=_NOWHERE, stderr=_NOWHERE, **_APART)

else:
    _APART: dict[str, Any] = {"start_new_session": True}

    def _kill_family(pid: int) -> None:
        os.killpg(pid, signal.SIGKILL)


class Process:
    def __init__(self, command: Sequence[str], keywords: Container[str]) -> None:
        """Only lines that begin with one of the `keywords` are kept for `receive`."""
        self.name = command_line(command)
        self._owner, self._keywords = os.getpid(), keywords
        self._last: deque[str] = deque(maxlen=_LAST_LINES)
        self._waiting: queue.SimpleQueue[list[str]] = queue.SimpleQueue()
        self._watchdog: subprocess.Popen[bytes] | None = None
        pipe = subprocess.PIPE
        self._program = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **_APART)
        streams = (self._program.stdout, True), (self._program.stderr, False)
        self._readers = [threading.Thread(target=self._read, args=s, daemon=True) for s in streams]
        try:
            if os.name == "posix":
                watch = ["/bin/sh", "-c", _WATCHDOG, str(self._program.pid)]
                self._watchdog = subprocess.Popen(watch, stdin=pipe, stderr=_NOWHERE, **_APART)
            for reader in self._readers:
                reader.start()
        except BaseException:
            self.kill()
            raise

    def _read(self, stream: IO[bytes], is_protocol: bool) -> None:
        with stream:
            while data := stream.readline(_LONGEST_LINE):
                words = data.decode("utf-8-sig", "replace").split()
                if words:
                    self._last.append(" ".join(words)[:200])
                is_wanted = is_protocol and words and words[0] in self._keywords
                if is_wanted and self._waiting.qsize() < _MOST_WAITING:
                    self._waiting.put(words)
        if is_protocol:
            self._waiting.put([])

    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._readers[0].is_alive()

    def send(self, *lines: str) -> None:
        """A program that has ended shows in the next `receive`."""
        assert self._program.stdin is not None
        with suppress(OSError):
            os.write(self._program.stdin.fileno(), "".join(f"{x}\n" for x in lines).encode())

    def receive(self, keyword: str, seconds: float) -> list[list[str]]:
        """The words of each kept line, up to one that begins with `keyword`."""
        deadline, lines = time.monotonic() + seconds, deque[list[str]](maxlen=_MOST_WAITING)
        while not lines or lines[-1][0] != keyword:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError(self.complaint(f"sent no {keyword} within {seconds:g} s"))
            # Windows cannot interrupt a wait.
            with suppress(queue.Empty):
                lines.append(self._waiting.get(timeout=min(left, _POLL_SECONDS)))
                if not lines[-1]:
                    self.kill(_GRACE_SECONDS)
                    self._readers[1].join(_GRACE_SECONDS)
                    ending = f"ended with status {self._program.returncode} before its {keyword}"
                    raise RuntimeError(self.complaint(ending))
        return list(lines)

    def complaint(self, fault: str) -> str:
        lines = "".join(f"\n  {line}" for line in self._last.copy())
        return f"the engine {self.name} {fault}. Its last lines:{lines or ' none'}"

    def kill(self, grace: float = 0.0) -> None:
        """Ends the program and all that it has started, after it has had time to end by itself."""
        if self._owner != os.getpid() or self._program.returncode is not None:
            return
        try:
            if grace:
                with suppress(subprocess.TimeoutExpired):
                    self._program.wait(grace)
        finally:
            with suppress(OSError):
                _kill_family(self._program.pid)
            for process in filter(None, (self._watchdog, self._program)):
                process.kill()
                process.wait()
                assert process.stdin is not None
                process.stdin.close()
