"""Exchanging lines with a program that may crash, hang or flood us, and must not outlive us."""

import errno
import os
import queue
import shutil
import signal
import struct
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Container, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any

from tonga_balls._core.stopping import POLL_SECONDS, is_cancelled, is_stopped
from tonga_balls._core.text import command_line

_LAST_LINES = 8
_MAX_LINE_BYTES = 4096
_MAX_WAITING = 1000
_GRACE_SECONDS = 0.5

_WATCHDOG = 'read line; kill -s KILL -- "-$0"'
"""Kills the program's process group once its own input closes, even if we die by SIGKILL."""

# A detached program does not get the terminal's Ctrl-C, and can be killed with its children.
if sys.platform == "win32":
    import _winapi
    import ctypes
    import msvcrt

    _PIPE_NOWAIT, _EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 1, 9, 0x2000
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}

    def _put_in_job(program: Any) -> Any:
        """Closing the job kills the program and its children. Windows closes it when we exit."""
        kernel = ctypes.windll.kernel32
        job = subprocess.Handle(kernel.CreateJobObjectW(None, None))  # type: ignore[attr-defined]
        limits = struct.pack("16xI2NIN2I6Q4N", _KILL_ON_JOB_CLOSE, *[0] * 16)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, program._handle)  # It fails if the program has ended.
        return job

else:
    _DETACHED: dict[str, Any] = {"start_new_session": True}


class Process:
    def __init__(self, command: Sequence[str], keywords: Container[str]) -> None:
        """Only lines that begin with one of the `keywords` are kept for `ask`."""
        self.name = command_line(command)
        self._owner, self._keywords = os.getpid(), keywords
        self._last: deque[str] = deque(maxlen=_LAST_LINES)
        self._waiting: queue.SimpleQueue[list[str]] = queue.SimpleQueue()
        self._is_busy = self._is_killed = False
        self._watchdog: Popen[bytes] | None = None
        self._job: Any = None
        if sys.platform == "win32":  # By itself, Windows finds `mine.exe` but not `mine.bat`.
            command = [os.path.normpath(shutil.which(command[0]) or command[0]), *command[1:]]
        try:
            self._program = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, **_DETACHED)
        except OSError as error:
            error.filename = command[0]  # Windows leaves the name out.
            raise
        streams = (self._program.stdout, True), (self._program.stderr, False)
        self._readers = [threading.Thread(target=self._read, args=s, daemon=True) for s in streams]
        try:
            if sys.platform == "win32":
                self._job = _put_in_job(self._program)
                # `os.set_blocking` does this only from Python 3.12.
                pipe = msvcrt.get_osfhandle(self._input())
                _winapi.SetNamedPipeHandleState(pipe, _PIPE_NOWAIT, None, None)
            else:
                os.set_blocking(self._input(), False)
                watch = ["/bin/sh", "-c", _WATCHDOG, str(self._program.pid)]
                self._watchdog = Popen(watch, stdin=PIPE, stderr=DEVNULL, **_DETACHED)
            for reader in self._readers:
                reader.start()
        except BaseException:
            self.kill()
            raise

    def _read(self, stream: IO[bytes], is_protocol: bool) -> None:
        with stream:
            while data := stream.readline(_MAX_LINE_BYTES):
                words = data.decode(errors="replace").removeprefix("\ufeff").split()
                if words:
                    self._last.append(" ".join(words)[:200])
                is_wanted = is_protocol and words and words[0] in self._keywords
                if is_wanted and self._waiting.qsize() < _MAX_WAITING:
                    self._waiting.put(words)
        if is_protocol:
            self._waiting.put([])

    def is_usable(self) -> bool:
        is_running = self._program.returncode is None and self._readers[0].is_alive()
        return self._owner == os.getpid() and is_running

    def ask(self, lines: Sequence[str], keyword: str, seconds: float) -> list[list[str]]:
        """Sends lines, and returns the replies as lists of words, until one starts with `keyword`.

        If the caller is stopped while it waits for `bestmove`, this sends `stop`.
        """
        deadline, answer = time.monotonic() + seconds, deque[list[str]](maxlen=_MAX_WAITING)
        unsent, may_stop = "".join(f"{line}\n" for line in lines).encode(), keyword == "bestmove"
        self._is_busy = True
        while not answer or answer[-1][0] != keyword:
            if is_cancelled():
                raise CancelledError("the search was cancelled")
            if may_stop and is_stopped():
                unsent, may_stop = unsent + b"stop\n", False
            unsent = unsent and self._send(unsent)
            if time.monotonic() >= deadline:
                fault = "read no input" if unsent else f"sent no {keyword}"
                raise TimeoutError(self.error_message(f"{fault} within {seconds:g} s"))
            if unsent:
                time.sleep(POLL_SECONDS)
                continue
            with suppress(queue.Empty):
                answer.append(self._waiting.get(timeout=POLL_SECONDS))
                if not answer[-1]:
                    if self._is_killed:
                        raise CancelledError(f"the engine {self.name} was closed")
                    self.kill(_GRACE_SECONDS)
                    self._readers[1].join(_GRACE_SECONDS)
                    ending = f"ended with status {self._program.returncode} before its {keyword}"
                    raise RuntimeError(self.error_message(ending))
        self._is_busy = False
        return list(answer)

    def quit(self) -> bool:
        """Asks an idle program to end. False if it is busy, has ended or predates a fork."""
        return not self._is_busy and self.is_usable() and not self._send(b"quit\n")

    def _send(self, data: bytes) -> bytes:
        """Returns the bytes that did not fit. A dead program is left for the reader to detect."""
        try:
            return data[os.write(self._input(), data) :]
        except (OSError, ValueError) as error:
            # On Windows, Python 3.11 reports a full pipe as a full disk.
            return data if getattr(error, "errno", 0) in (errno.EAGAIN, errno.ENOSPC) else b""

    def _input(self) -> int:
        assert self._program.stdin is not None
        return self._program.stdin.fileno()

    def error_message(self, fault: str) -> str:
        lines = "".join(f"\n  {line}" for line in self._last.copy())
        return f"the engine {self.name} {fault}. Its last lines:{lines or ' none'}"

    def kill(self, grace: float = 0.0) -> None:
        """Gives the program `grace` seconds to exit, and then kills it and its children."""
        if self._owner != os.getpid() or self._program.returncode is not None:
            return
        self._is_killed = True
        try:
            if grace > 0:
                with suppress(subprocess.TimeoutExpired):
                    self._program.wait(grace)
        finally:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._program.pid, signal.SIGKILL)
            for process in filter(None, (self._watchdog, self._program)):
                process.kill()
                process.wait()
                assert process.stdin is not None
                process.stdin.close()
            if self._job:
                self._job.Close()
