"""The file of `simulate --plot`."""

from pathlib import Path

import tonga_balls as tb
from tonga_balls._errors import shown
from tonga_balls._extras import require
from tonga_balls._files.atomic import replacing


def check(name: str) -> None:
    """Find out before a long run that its plot could not be saved."""
    require("matplotlib", "plot")
    from matplotlib.backend_bases import FigureCanvasBase

    if _format(name) not in FigureCanvasBase.get_supported_filetypes():
        raise ValueError(f"--plot takes a picture's name, like scores.png, not {shown(name)}")
    if not Path(name).parent.is_dir():
        raise ValueError(f"cannot save the plot: there is no folder {Path(name).parent}")


def save(results: tb.Results, name: str) -> None:
    with replacing(name) as stream:
        results.plot().savefig(stream, format=_format(name))


def _format(name: str) -> str:
    return Path(name).suffix.removeprefix(".").lower() or "png"
