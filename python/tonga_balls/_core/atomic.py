"""Replacing a file in one step, so that a failure never leaves half of one."""

import errno
import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

_MAX_LINKS = 40


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` if the block ends without an error."""
    if (number := _own_descriptor(path)) is not None:
        # Use the descriptor itself: reopening /dev/stdout would truncate a file after `>>`.
        for earlier in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError, ValueError):
                earlier.flush()
        with _opened(path, number, "w") as stream:
            yield stream
        return
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device cannot be replaced, and a folder gets the usual error.
        with _opened(path, path, "w") as stream:
            yield stream
        return

    target = Path(os.path.realpath(os.fsdecode(path)))
    if target.exists():
        # Check write permission, which a rename would bypass.
        open(path, "ab").close()
    draft = _draft_for(target)
    # Unlike `tempfile`, this gives a new file the permissions that the umask asks for.
    stream = _opened(path, draft, "x")
    try:
        with stream:
            if target.exists():
                shutil.copymode(target, draft)
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            yield stream
            stream.flush()
            with _naming(path):
                os.fsync(stream.fileno())
        with _naming(path):  # Windows refuses while the file is open, in any program.
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


class _Output(io.FileIO):
    """A file whose write errors include its path, unlike Python's own."""

    path: str | os.PathLike[str]

    def write(self, data: Any) -> int:
        with _naming(self.path):
            return super().write(data)


def _opened(
    path: str | os.PathLike[str], file: str | os.PathLike[str] | int, mode: str
) -> BinaryIO:
    """A stream to `file`, whose errors name `path`."""
    with _naming(path):
        raw = _Output(file, mode, closefd=not isinstance(file, int))
    raw.path = path
    return io.BufferedWriter(raw)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Makes an `OSError` name the user's path instead of the temporary file."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


@contextmanager
def claiming(paths: Iterable[str]) -> Iterator[str]:
    """Reserves the first unused path by creating an empty file, which is removed if the block
    fails. Raises `FileExistsError` if all of the paths exist."""
    for path in paths:
        target = Path(os.path.realpath(path))
        with suppress(FileExistsError), _naming(path):
            target.touch(exist_ok=False)
            break
    else:
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path)
    try:
        yield path
    except BaseException:
        target.unlink(missing_ok=True)
        raise


def names_beside(path: str | os.PathLike[str], word: str) -> Iterator[str]:
    """For `a.txt`: `a.word.txt`, `a.word2.txt`, and so on."""
    taken = Path(path)
    return (str(taken.with_stem(f"{taken.stem}.{word}{n if n > 1 else ''}")) for n in count(1))


def check_replaceable(path: str) -> None:
    """Raises now if `replacing` is bound to fail later."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise ValueError(f"cannot save {path!r}: it is a folder")
    if not is_replaced(path):
        return
    # With a colon, NTFS would take the name for a hidden stream of another file.
    if sys.platform == "win32" and (found := re.search(r'[<>:"|?*\0-\x1f]', target.name)):
        raise ValueError(f"cannot save {path!r}: Windows forbids {found[0]!r} in a file's name")
    if not target.parent.is_dir():
        raise ValueError(f"cannot save {path}: there is no folder {Path(path).parent}")
    try:
        draft = _draft_for(target)
        draft = draft.with_name(draft.name.ljust(len(target.name), "_"))  # Test the name's length.
        draft.touch(exist_ok=False)
        draft.unlink()
        if target.exists():
            target.open("ab").close()
    except OSError as error:
        raise ValueError(f"cannot save {path}: writing there fails: {error.strerror}") from None


def is_replaced(path: str) -> bool:
    """Whether saving to `path` replaces a file, rather than writing to a device or a stream."""
    return _own_descriptor(path) is None and (os.path.isfile(path) or not os.path.exists(path))


def _draft_for(target: Path) -> Path:
    return target.with_name(f".{os.urandom(8).hex()}.tmp")


def _own_descriptor(path: str | os.PathLike[str]) -> int | None:
    """The open file of this process that a path such as /dev/stdout or /dev/fd/3 stands for."""
    link = Path(os.fsdecode(path))
    folders = {os.path.realpath(name) for name in ("/dev/fd", "/proc/thread-self/fd")}
    for _ in range(_MAX_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) in folders:
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None
