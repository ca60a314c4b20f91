"""The distribution of scores, as a Matplotlib figure."""

import io
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

# Okabe and Ito's colours, which colour-blind readers can tell apart; each has its marker too.
_STYLES = [("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "^"), ("#cc79a7", "D")]
_MOST_POINTS = 60


class _NotebookFigure(Figure):
    """Notebooks draw a plain `Figure` only once pyplot, with its global state, is in use."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def scores(counts: Sequence[Mapping[int, int]], title: str) -> Figure:
    """`counts` has, for each seat, the number of games by score."""
    figure = _NotebookFigure(figsize=(7.5, 4.2), dpi=130, layout="constrained")
    axes = figure.subplots()
    low = min(score for seat in counts for score in seat)
    high = max(score for seat in counts for score in seat)
    width = math.ceil((high - low + 1) / _MOST_POINTS)
    bins = range((high - low) // width + 1)
    middles = [low + width * index + (width - 1) / 2 for index in bins]
    for number, seat in enumerate(counts):
        color, marker = _STYLES[number]
        games = sum(seat.values())
        binned: Counter[int] = Counter()
        for score, count in seat.items():
            binned[(score - low) // width] += count
        shares = [binned[index] / games for index in bins]
        mean = sum(score * count for score, count in seat.items()) / games
        style: dict[str, Any] = {"color": color, "marker": marker, "fillstyle": "none"}
        axes.plot(middles, shares, markersize=5, label=f"Seat {number}, mean {mean:.2f}", **style)
        axes.fill_between(middles, shares, color=color, alpha=0.1, linewidth=0)
    axes.set_title(title, loc="left", fontsize=11, wrap=True, parse_math=False)
    axes.set_xlabel("Score" if width == 1 else f"Score, in steps of {width}")
    axes.set_ylabel("Share of games")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    axes.legend(frameon=False)
    return figure
