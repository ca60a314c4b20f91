"""The progress bar and the partial results of `label` and `solve_all`."""

from collections.abc import Callable
from typing import Any, TypeVar

from tonga_balls._core.stopping import keeping_partial
from tonga_balls._native import flag
from tonga_balls._simulation.progress import Report, progress_bar

_R = TypeVar("_R")


def filled_rows(
    fill: Callable[[Report | None], tuple[tuple[Any, ...], BaseException | None]],
    results: Callable[..., _R],
    count: int,
    progress: bool,
) -> _R:
    """`fill` returns the arrays for `results`, and the exception that cut them short."""
    found: list[_R] = []

    def work() -> None:
        with progress_bar(count, flag("progress", progress), unit="positions") as report:
            arrays, error = fill(report)
            if len(arrays[0]) or not error:
                found.append(results(*arrays))
            if error:
                raise error

    return keeping_partial(work, lambda: found[0] if found else None)
