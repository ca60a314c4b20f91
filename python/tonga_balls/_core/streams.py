"""Writing to files and terminals that may fail."""

import errno
import io
import locale
import os
import sys
from contextlib import suppress
from typing import IO, Any


def write_all(stream: IO[bytes] | io.RawIOBase, data: bytes) -> None:
    """Retries short writes. An unbuffered file reports an error only on the next write."""
    while data:
        count: int | None = stream.write(data)
        if count is None and isinstance(stream, io.RawIOBase):
            raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        data = data[len(data) if count is None else count :]


def drop_code_page(file: Any, encoding: str = "utf-8") -> None:
    """On Windows, switches a text stream from the default code page to `encoding`."""
    with suppress(AttributeError, ValueError):  # It is binary, or has been read from already.
        if sys.platform == "win32" and file.encoding == locale.getpreferredencoding(False):
            file.reconfigure(encoding=encoding, errors=file.errors)


class BestEffortStream:
    """A text stream for what may be lost, such as a progress bar. Writing to it never fails."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with suppress(OSError, ValueError):
            # Bypass the buffer: unflushed data would fail again at exit and change the exit status.
            if type(self._stream) is io.TextIOWrapper and hasattr(self._stream.buffer, "raw"):
                data = text.replace("\n", os.linesep).encode(self._stream.encoding, "replace")
                write_all(self._stream.buffer.raw, data)
            else:
                self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError, ValueError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
