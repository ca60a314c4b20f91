"""Checks that several functions make of their arguments."""

import operator
import os
from typing import SupportsIndex

import numpy as np

from tonga_balls import _native
from tonga_balls._errors import shown
from tonga_balls._limits import MAX_SEED, MAX_THREADS


def integer(name: str, value: object, low: int, high: int) -> int:
    """The value as an `int` from `low` to `high`. NumPy's integers count, and bools do not."""
    if isinstance(value, bool | np.bool_) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {shown(value)}")
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, not {shown(number)}")
    return number


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def seed_or_fresh(seed: object) -> int:
    """The seed, or for `None` a fresh one below 2**53, which survives JSON and SQL."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) >> 11
    return integer("seed", seed, 0, MAX_SEED)


def thread_count(threads: object) -> int:
    """The number of threads, or for `None` the cores that this process may use."""
    if threads is not None:
        return integer("threads", threads, 1, MAX_THREADS)
    return min(_native.usable_cores(), MAX_THREADS)
