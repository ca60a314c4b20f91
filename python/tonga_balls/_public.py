"""Giving a name its public home."""

from typing import TypeVar

T = TypeVar("T")


def public(definition: T) -> T:
    """Make pickles and tracebacks name `tonga_balls`, so that private modules are free to move."""
    definition.__module__ = "tonga_balls"
    return definition
