"""Saving a command's results: as CSV, as a plot and as records."""

import csv
import io
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tonga_balls._core.errors import shown
from tonga_balls._core.imports import require
from tonga_balls._records.atomic import check_replaceable, replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ROWS_AT_ONCE = 65_536


def check_files(*names: str | None, plot: str | None = None) -> None:
    """Find out before a long run that its results could not be saved."""
    if plot is not None:
        require("matplotlib", "plot")
        from matplotlib.backend_bases import FigureCanvasBase

        if _format(plot) not in FigureCanvasBase.get_supported_filetypes():
            raise ValueError(f"--plot takes a picture's name, like scores.png, not {shown(plot)}")
    for name in (*names, plot):
        if name is not None:
            check_replaceable(name)


def _format(name: str) -> str:
    return Path(name).suffix.removeprefix(".").lower() or "png"


def save_plot(name: str | None, plot: Callable[[], "Figure"]) -> None:
    if name is not None:
        with replacing(name) as stream:
            plot().savefig(stream, format=_format(name))


def save_csv(name: str | None, to_dict: Callable[[], Mapping[str, Any]]) -> None:
    if name is None:
        return
    columns = to_dict()
    with replacing(name) as stream:
        stream.write(_lines([list(columns)]))
        for first in range(0, len(next(iter(columns.values()))), _ROWS_AT_ONCE):
            part = (_cells(column[first : first + _ROWS_AT_ONCE]) for column in columns.values())
            stream.write(_lines(zip(*part, strict=True)))


def _cells(column: Any) -> Any:
    """A missing value is an empty cell, and a name is never a formula to a spreadsheet."""
    if isinstance(column, np.ndarray):
        return column.tolist()
    return [
        f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell
        for cell in column
    ]


def _lines(rows: Any) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(errors="backslashreplace")
