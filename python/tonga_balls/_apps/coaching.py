"""Reviews and the daily puzzle, for the terminal and the page."""

import datetime
from collections.abc import Sequence
from typing import Any

import tonga_balls as tb
from tonga_balls._core.narration import counted


def as_json(judged: tb.MoveValue | tb.ReviewedMove) -> dict[str, Any]:
    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(str, value))
        return str(value) if isinstance(value, tb.Move) else value

    return {name: plain(value) for name, value in vars(judged).items()}


def daily_seed(day: datetime.date | None = None) -> int:
    """The date as a number, such as 20261226."""
    day = day or datetime.date.today()
    return 10_000 * day.year + 100 * day.month + day.day


def comment(judged: tb.ReviewedMove, names: Sequence[str]) -> str:
    """One reviewed move."""
    played = f"{names[judged.seat]}'s {judged.move}"
    if judged.label in ("best", "good"):
        return f"{played} was {'the best move' if judged.label == 'best' else 'good'}."
    chances = judged.loss * (len(names) - 1) / len(names)
    points = round(judged.points_lost)
    cost = f"about {counted(points, 'point')}" if points else "less than a point"
    if chances >= 0.05:
        cost += f", {'and' if points else 'but'} {chances:.0%} in chances if experts play on"
    return f"{played} was a {judged.label}: it cost {cost}. {judged.best} was better."
