"""A progress bar on standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypeAlias

from tonga_balls._core.late_imports import importing
from tonga_balls._core.streams import BestEffortStream

Report: TypeAlias = Callable[[int], object]
"""Takes the number of games finished so far."""


@contextmanager
def progress_bar(
    total: int,
    wanted: bool,
    status: Callable[[], tuple[int, str]] | None = None,
    unit: str = "games",
    done: int = 0,
) -> Iterator[Report | None]:
    """A function that moves the bar, or `None` if no bar is wanted.

    For a run that may stop early, `status` gives the games that count so far, and a status text.
    """
    if not wanted or sys.stderr is None:
        yield None
        return
    with importing():
        from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        """Shares no lock, list or thread with other bars, which a fork could leave half held."""

        monitor_interval = 0
        _lock = threading.RLock()
        _instances: ClassVar[set[object]] = set()

    stream: Any = BestEffortStream(sys.stderr)
    is_long = total >= 10_000
    with Bar(
        total=total,
        initial=done,
        unit=f" {unit}",
        unit_scale=is_long,
        miniters=0,
        file=stream,
        dynamic_ncols=True,
    ) as bar:

        def report(done: int) -> None:
            if status:
                bar.set_postfix_str(status()[1], refresh=False)
            bar.update(done - bar.n)

        yield report
        report(status()[0] if status else total)


def counting_from(before: int, report: Report | None) -> Report | None:
    """A report that adds `before` to each count."""
    return report and (lambda done: report(before + done))
