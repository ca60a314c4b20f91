"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Report: TypeAlias = Callable[[int], object]
"""Takes the number of games finished so far."""


@contextmanager
def progress_bar(total: int, wanted: bool) -> Iterator[Report | None]:
    """A function that moves the bar, or `None` if no bar is wanted."""
    if not wanted or sys.stderr is None:
        yield None
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, unit=" games", unit_scale=total >= 10_000, miniters=0) as bar:
        yield lambda done: bar.update(done - bar.n)
        bar.update(total - bar.n)


def counting_from(before: int, report: Report | None) -> Report | None:
    """The report for a part of a run that `before` games precede."""
    return report and (lambda done: report(before + done))
