"""Giving a definition its public name, so that pickles never name a private module."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def public_in(module: str) -> Callable[[T], T]:
    def rename(definition: T) -> T:
        definition.__module__ = module
        return definition

    return rename


def public(definition: T) -> T:
    return public_in("tonga_balls")(definition)
