"""Replacing a file in one step, so that a failure never leaves half of one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` if the block ends without an error."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device cannot be replaced, and a folder gets the usual error.
        with open(path, "wb") as stream:
            yield stream
        return

    target = Path(os.path.realpath(path))
    if target.exists():
        # A rename would go through a file's write protection.
        open(path, "ab").close()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        # Unlike `tempfile`, this gives a new file the permissions that the umask asks for.
        stream = draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        with stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
