"""A command's outputs: all are checked before its run, and each is written however that ends."""

import argparse
import csv
import io
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import combinations, count
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

import tonga_balls as tb
from tonga_balls._apps.cli.signals import unwinding
from tonga_balls._core.atomic import check_replaceable, is_replaced, replacing
from tonga_balls._core.errors import shown
from tonga_balls._core.extras import require
from tonga_balls._core.text import harmless

_R = TypeVar("_R")
_ROWS_AT_ONCE = 65_536


def deliver(args: argparse.Namespace, work: Callable[[], _R], report: Callable[[_R], str]) -> None:
    """Does the work, prints its report, and saves what `--save`, `--csv` and `--plot` ask for.

    If the work ends early, that is done for what it has finished, but no file is replaced.
    """
    paths = {flag: path for flag in _WRITERS if (path := getattr(args, flag, None)) is not None}
    _check(paths, getattr(args, "file", None), getattr(args, "force", False))
    errors: list[BaseException] = []
    with unwinding() as signals:
        results = None
        try:
            results = work()
            signals.are_held = True
        except BaseException as error:
            signals.are_held, results = True, getattr(error, "partial", results)
            if results is None:
                raise
            errors.append(error)
            paths = {flag: _unused(path) for flag, path in paths.items()}
        for flag in (None, *paths):
            try:
                if flag:
                    _WRITERS[flag](paths[flag], results)
                else:
                    print(report(results), flush=True)
            except Exception as error:
                errors.append(error)
        # A reader that has gone is the least news.
        errors.sort(key=lambda error: isinstance(error, BrokenPipeError))
        for other in errors[1:]:
            if not isinstance(other, BrokenPipeError):
                print(harmless(f"tonga-balls: error: {other}"), file=sys.stderr)
        if errors:
            raise errors[0]


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="let --save replace a file")


def _check(paths: Mapping[str, str], source: str | None, force: bool) -> None:
    if "plot" in paths:
        _check_plot(paths["plot"])
    for path in paths.values():
        check_replaceable(path)
    files = {f"--{flag}": path for flag, path in paths.items() if is_replaced(path)}
    named = files | ({"the input": source} if source not in (None, "-") else {})
    for (one, path), (other, other_path) in combinations(named.items(), 2):
        if is_same_file(path, other_path):
            raise ValueError(f"{one} and {other} are the same file, {path}")
    for flag, path in files.items():
        if flag == "--save" and not force and _has_content(path):
            raise ValueError(f"{path} is there already: save to another name, or add --force")
        if flag != "--save" and _holds_games(path):
            raise ValueError(f"{path} holds games, which {flag} would replace")


def is_same_file(one: str | Path, other: str | Path) -> bool:
    with suppress(OSError):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _has_content(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _holds_games(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        head = io.BytesIO(file.read(1 << 16))
        return any(tb.read_records(head, encoding="latin-1", on_error=lambda _: None))
    return False


def _unused(path: str) -> str:
    """The path, or if a file is there, another beside it."""
    if not is_replaced(path) or not _has_content(path):
        return path
    taken = Path(path)
    others = (taken.with_stem(f"{taken.stem}.partial{n if n > 1 else ''}") for n in count(1))
    other = next(str(other) for other in others if not other.exists())
    print(harmless(f"{path} stays as it was. What was finished goes to {other}."), file=sys.stderr)
    return other


def _check_plot(path: str) -> None:
    figure = require("matplotlib.figure", "plot").Figure(figsize=(1, 1))
    figure.suptitle("A")
    try:
        figure.savefig(io.BytesIO(), format=_format(path))
    except Exception as error:
        cause = str(error).partition("\n")[0].partition(" (supported")[0]
        raise ValueError(
            f"--plot takes a picture's name, like scores.png, not {shown(path)}: {cause}"
        ) from None


def _format(path: str) -> str:
    return Path(path).suffix.removeprefix(".").lower() or "png"


def _save_records(path: str, results: Any) -> None:
    tb.write_records(path, results.iter_records())


def _save_plot(path: str, results: Any) -> None:
    with replacing(path) as stream:
        results.plot().savefig(stream, format=_format(path))


def _save_csv(path: str, results: Any) -> None:
    columns = results.to_dict()
    with replacing(path) as stream:
        stream.write(_lines([list(columns)]))
        for first in range(0, len(next(iter(columns.values()))), _ROWS_AT_ONCE):
            part = (_cells(column[first : first + _ROWS_AT_ONCE]) for column in columns.values())
            stream.write(_lines(zip(*part, strict=True)))


def _cells(column: Any) -> Any:
    """A name is never a formula to a spreadsheet."""
    if isinstance(column, np.ndarray):
        return column.tolist()
    return [f"'{x}" if isinstance(x, str) and x.startswith(tuple("=+-@")) else x for x in column]


def _lines(rows: Any) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(errors="backslashreplace")


_WRITERS = {"save": _save_records, "csv": _save_csv, "plot": _save_plot}
