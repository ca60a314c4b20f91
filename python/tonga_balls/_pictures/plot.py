"""Results as Matplotlib figures."""

import io
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tonga_balls._core.text import words
from tonga_balls._core.values import Interval

# Okabe and Ito's colours, which colour-blind readers can tell apart; each has its marker too.
_STYLES = [("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "^"), ("#cc79a7", "D")]
_MAX_POINTS = 60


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
    width = math.ceil((high - low + 1) / _MAX_POINTS)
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


def win_rates(rates: Mapping[str, Mapping[str, Sequence[Interval]]]) -> Figure:
    """A panel for each bot, with a line for each set of rules and a point for each seat."""
    rules = list(next(iter(rates.values())))
    seats = max(len(by_seat) for by_rules in rates.values() for by_seat in by_rules.values())
    across, down = min(len(rates), 4), math.ceil(len(rates) / 4)
    width = 0.075 * max(map(len, rules)) + 1.5 + 2.5 * across
    height = min(0.6 + down * (1.1 + (0.2 + 0.1 * seats) * len(rules)), 200)
    figure = _NotebookFigure(figsize=(width, height), dpi=130, layout="constrained")
    panels = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False).flatten()
    for axes, (bot, by_rules) in zip(panels, rates.items(), strict=False):
        for seat, (color, marker) in enumerate(_STYLES[:seats]):
            found = {at: own[seat] for at, own in enumerate(by_rules.values()) if seat < len(own)}
            axes.errorbar(
                [rate.value for rate in found.values()],
                [line + 0.6 * ((seat + 0.5) / seats - 0.5) for line in found],
                xerr=[
                    [r.value - r.low for r in found.values()],
                    [r.high - r.value for r in found.values()],
                ],
                fmt=marker,
                color=color,
                markersize=4,
                label=f"Seat {seat}",
            )
        for line in range(0, len(rules), 2):
            axes.axhspan(line - 0.5, line + 0.5, color="black", alpha=0.04, linewidth=0)
        axes.set_title(bot, fontsize=11, parse_math=False)
        axes.set_yticks(range(len(rules)), rules, fontsize=9)
        axes.set_ylim(len(rules) - 0.5, -0.5)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.tick_params(axis="y", length=0)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.grid(axis="x", alpha=0.25)
    for axes in panels[len(rates) :]:
        axes.set_visible(False)
    figure.supxlabel("Share of games won alone, with its 95% interval", fontsize=10)
    handles = panels[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside upper right", ncols=seats, frameon=False)
    return figure


class Point(NamedTuple):
    """A reviewed move."""

    seat: int
    value: float
    margin: float
    label: str
    move: str


def course(points: Sequence[Point], names: Sequence[str], lang: str) -> Figure:
    """Each seat's expected lead and return. With two seats, one curve shows both."""
    figure = _NotebookFigure(figsize=(8, 5), dpi=130, layout="constrained")
    margins, values = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    is_duel = len(names) == 2
    signs = [-1 if is_duel and point.seat else 1 for point in points]
    for seat, name in enumerate(names[:1] if is_duel else names):
        own = [at for at, point in enumerate(points) if is_duel or point.seat == seat]
        for axes, column in ((values, 1), (margins, 2)):
            heights = [signs[at] * float(points[at][column]) for at in own]
            axes.plot([at + 1 for at in own], heights, color=_STYLES[seat][0], label=name)
            if is_duel:
                axes.fill_between([at + 1 for at in own], heights, alpha=0.12, linewidth=0)
    for label, color, size in (("mistake", "#e69f00", 25), ("blunder", "#b3261e", 55)):
        marked = {at + 1: signs[at] * p.margin for at, p in enumerate(points) if p.label == label}
        name = words(lang, "label", label=label)
        margins.scatter(list(marked), list(marked.values()), size, color, label=name, zorder=3)
        for number, height in marked.items() if label == "blunder" else ():
            shift = {"xytext": (5, 6), "textcoords": "offset points"}
            margins.annotate(points[number - 1].move, (number, height), fontsize=8, **shift)
    duel = words(lang, "plot-of-two", above=names[0], below=names[1])
    title = duel if is_duel else words(lang, "plot-of-several")
    margins.set_title(title, loc="left", fontsize=11, parse_math=False)
    values.set(ylabel=words(lang, "plot-value"), ylim=(-1.1, 1.1), xlabel=words(lang, "plot-moves"))
    margins.set(ylabel=words(lang, "plot-margin"))
    margins.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in (values, margins):
        axes.axhline(0, color="black", linewidth=0.6)
        axes.spines[["top", "right"]].set_visible(False)
    handles = [*([] if is_duel else values.lines[: len(names)]), *margins.collections[-2:]]
    # Matplotlib leaves out a label that starts with an underscore, so the texts are set afterwards.
    blanks = [" "] * len(handles)
    legend = figure.legend(handles, blanks, loc="outside lower center", ncols=6, frameon=False)
    for text, handle in zip(legend.get_texts(), handles, strict=True):
        text.set(text=handle.get_label(), parse_math=False)
    return figure
