"""What a search may spend on one position."""

import numbers
from typing import NamedTuple

from tonga_balls._arguments import integer
from tonga_balls._errors import shown
from tonga_balls._limits import MAX_MEMORY_MB, MAX_SECONDS, MAX_SIMULATIONS


class Limits(NamedTuple):
    simulations: int | None
    seconds: float | None
    memory_mb: int


def checked_limits(simulations: object, seconds: object, memory_mb: object) -> Limits:
    return Limits(
        None if simulations is None else integer("simulations", simulations, 1, MAX_SIMULATIONS),
        None if seconds is None else _seconds(seconds),
        integer("memory_mb", memory_mb, 1, MAX_MEMORY_MB),
    )


def _seconds(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"seconds must be a number, not {shown(value)}")
    if value <= 0 or not value <= MAX_SECONDS:
        raise ValueError(f"seconds must be above 0 and at most {MAX_SECONDS:,}, not {shown(value)}")
    return float(value)
