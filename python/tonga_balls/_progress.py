"""A progress bar on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from tonga_balls._native import ProgressBar

Report: TypeAlias = Callable[[int], None]
"""Takes the number of games finished so far."""


@contextmanager
def progress_bar(total: int, wanted: bool) -> Iterator[Report | None]:
    """A function that moves the bar, or `None` if no bar is wanted."""
    stream = sys.stderr
    if not wanted or stream is None:
        yield None
        return
    bar = ProgressBar(total)
    pause = 0.1 if stream.isatty() else 1.0
    due, width = 0.0, 0

    def draw(done: int) -> None:
        nonlocal due, width
        line = bar.line(done).ljust(width)
        due, width = time.monotonic() + pause, len(line)
        print(f"\r{line}", end="", file=stream, flush=True)

    def report(done: int) -> None:
        if time.monotonic() >= due:
            draw(done)

    draw(0)
    try:
        yield report
        draw(total)
    finally:
        print(file=stream, flush=True)
