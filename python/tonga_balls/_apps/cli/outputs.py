"""A command's report and files, which are checked before the run and written even if it fails."""

import argparse
import csv
import errno
import io
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain, combinations
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

import tonga_balls as tb
from tonga_balls._apps.cli.signals import unwinding
from tonga_balls._core.atomic import (
    check_replaceable,
    claiming,
    is_replaced,
    names_beside,
    replacing,
)
from tonga_balls._core.errors import shown
from tonga_balls._core.extras import require
from tonga_balls._core.text import escape_controls

_R = TypeVar("_R")
_ROWS_AT_ONCE = 65_536
_SIGNATURE_BYTES = 4


def as_json(judged: tb.MoveValue | tb.ReviewedMove) -> dict[str, Any]:
    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(str, value))
        return str(value) if isinstance(value, tb.Move) else value

    return {name: plain(value) for name, value in vars(judged).items()}


def deliver(args: argparse.Namespace, work: Callable[[], _R], report: Callable[[_R], str]) -> None:
    """Does the work, prints its report, and saves what `--save`, `--csv` and `--plot` ask for.

    If the work ends early, its partial results are delivered, but they never replace a file.
    """
    paths = {flag: path for flag in _WRITERS if (path := getattr(args, flag, None)) is not None}
    _check(paths, getattr(args, "file", None))
    replaceable = {flag for flag, path in paths.items() if _may_replace(flag, path, args.force)}
    streams = {flag for flag, path in paths.items() if not is_replaced(path)}
    other_name = "new"
    errors: list[BaseException] = []
    with unwinding() as signals:
        results = None
        try:
            results = work()
            signals.deferred = True
        except BaseException as error:
            signals.deferred, results = True, getattr(error, "partial", results)
            if results is None:
                raise
            errors.append(error)
            replaceable, other_name = set(), "partial"
        for flag in (None, *paths):
            try:
                if flag is None:
                    print(report(results), flush=True)
                elif flag in streams:
                    _WRITERS[flag](paths[flag], results)
                elif flag in replaceable:
                    _save_over(flag, paths[flag], results)
                else:
                    _save_as_new(flag, paths[flag], other_name, results)
            except Exception as error:
                errors.append(error)
        # Report `BrokenPipeError` last.
        errors.sort(key=lambda error: isinstance(error, BrokenPipeError))
        for other in errors[1:]:
            if not isinstance(other, BrokenPipeError):
                print(escape_controls(f"tonga-balls: error: {cause_of(other)}"), file=sys.stderr)
        if errors:
            raise errors[0]


def cause_of(error: BaseException) -> str:
    """The error's message. A full-disk error without a file name comes from standard output."""
    is_unnamed = (
        isinstance(error, OSError) and not error.filename and not hasattr(error, "__notes__")
    )
    is_full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
    return f"{error}: standard output" if is_unnamed and is_full else str(error)


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that is there")


def _check(paths: Mapping[str, str], source: str | None) -> None:
    for path in paths.values():
        check_replaceable(path)
    files = {f"--{flag}": path for flag, path in paths.items() if is_replaced(path)}
    named = files | ({"the input": source} if source not in (None, "-") else {})
    for (one, path), (other, other_path) in combinations(named.items(), 2):
        if is_same_file(path, other_path):
            raise ValueError(f"{one} and {other} are the same file, {path}")


def _may_replace(flag: str, path: str, force: bool) -> bool:
    """Whether a file at `path` may be overwritten. Raises if one exists that may not."""
    is_taken = is_replaced(path) and os.path.exists(path)
    signature = _trial_plot(path)[:_SIGNATURE_BYTES] if flag == "plot" else None
    if force or not is_taken:
        return force
    # A plot may overwrite an image of the same format without --force.
    if signature:
        with open(path, "rb") as file:
            if file.read(_SIGNATURE_BYTES) == signature:
                return True
    raise ValueError(f"{path} is there already: save to another name, or add --force")


def is_same_file(one: str | Path, other: str | Path) -> bool:
    with suppress(OSError):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _save_over(flag: str, path: str, results: object) -> None:
    try:
        _WRITERS[flag](path, results)
    except PermissionError:  # On Windows, some program has the file open.
        _save_as_new(flag, path, "new", results)
        raise


def _save_as_new(flag: str, path: str, other_name: str, results: object) -> None:
    """Saves to `path` or, if that file exists, to a free name in the same folder."""
    with claiming(chain([path], names_beside(path, other_name))) as free:
        _WRITERS[flag](free, results)
    if free != path:
        note = f"{path} stays as it was. The results are in {free}."
        print(escape_controls(note), file=sys.stderr)


def _trial_plot(path: str) -> bytes:
    """Draws a tiny plot, to check before the run that the path's format can be written."""
    picture = io.BytesIO()
    figure = require("matplotlib.figure", "plot").Figure(figsize=(1, 1))
    figure.suptitle("A")
    try:
        figure.savefig(picture, format=_format(path))
    except Exception as error:
        cause = str(error).partition("\n")[0].partition(" (supported")[0]
        raise ValueError(
            f"--plot takes a picture's name, like scores.png, not {shown(path)}: {cause}"
        ) from None
    return picture.getvalue()


def _format(path: str) -> str:
    return Path(path).suffix.removeprefix(".").lower() or "png"


def _save_records(path: str, results: Any) -> None:
    tb.write_records(path, results.iter_records())


def _save_plot(path: str, results: Any) -> None:
    results.plot().savefig(picture := io.BytesIO(), format=_format(path))
    with replacing(path) as stream:
        stream.write(picture.getbuffer())


def _save_csv(path: str, results: Any) -> None:
    columns = results.to_dict()
    with replacing(path) as stream:
        stream.write(_lines([list(columns)]))
        for first in range(0, len(next(iter(columns.values()))), _ROWS_AT_ONCE):
            part = (_cells(column[first : first + _ROWS_AT_ONCE]) for column in columns.values())
            stream.write(_lines(zip(*part, strict=True)))


def _cells(column: Any) -> Any:
    """Escapes text that a spreadsheet would run as a formula."""
    if isinstance(column, np.ndarray):
        return column.tolist()
    return [f"'{x}" if isinstance(x, str) and x.startswith(tuple("=+-@")) else x for x in column]


def _lines(rows: Any) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(errors="backslashreplace")


_WRITERS = {"save": _save_records, "csv": _save_csv, "plot": _save_plot}
