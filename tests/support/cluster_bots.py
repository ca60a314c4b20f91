"""What the tests of executors run in other processes, which need not import pytest or Dask."""

import math
import os
import sys
import time
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import tonga_balls as tb
from evaluators import Hashed
from tonga_balls._simulation import task

SIGKILL = 9  # Windows has no name for it, but kills by this number too.


def any_action(state, rng):
    return rng.choice(state.legal_actions())


def hashed_rates(positions):
    """Arbitrary whole numbers, which depend on nothing but the row's position."""
    priors, _ = Hashed(positions.game)(positions.observations(), positions.action_masks())
    return priors.astype(float)


@dataclass
class Saboteur:
    """Plays as `any_action`, but the first worker to meet `trigger` is killed."""

    trigger: tb.State
    marker: Path

    def __call__(self, state, rng):
        if state == self.trigger and not self.marker.exists():
            self.marker.touch()
            os.kill(os.getpid(), SIGKILL)
        return any_action(state, rng)


@dataclass
class Deadly:
    """Plays as `any_action`, but kills each worker that meets `trigger`."""

    trigger: tb.State
    home: int

    def __call__(self, state, rng):
        if state == self.trigger:
            assert os.getpid() != self.home, "this would have killed the caller"
            os.kill(os.getpid(), SIGKILL)
        return any_action(state, rng)


@dataclass
class Allergic:
    """Plays as `any_action`, but fails in one position."""

    trigger: tb.State

    def __call__(self, state, rng):
        return (failing if state == self.trigger else any_action)(state, rng)


_MOVES_HERE = count(1)


@dataclass
class Mortal:
    """Plays as `any_action`. Ctrl-C comes after `lifetime` moves of this copy, and its process dies
    at the `fatal_move` of all its copies there."""

    lifetime: float = math.inf
    fatal_move: int | None = None
    moves: int = 0

    def __call__(self, state, rng):
        self.moves += 1
        if self.moves > self.lifetime:
            raise KeyboardInterrupt
        if self.fatal_move and next(_MOVES_HERE) == self.fatal_move:
            os.kill(os.getpid(), SIGKILL)
        return any_action(state, rng)


def dying_in_mid_result(state, rng):
    """Leaves half a message in the pipe of its process pool's results."""
    frame = sys._getframe()
    while "result_queue" not in frame.f_locals:
        frame = frame.f_back
    results = frame.f_locals["result_queue"]
    with results._wlock:
        os.write(results._writer.fileno(), (10**6).to_bytes(4, "big"))
        time.sleep(0.1)
        os.kill(os.getpid(), SIGKILL)


class AwkwardError(Exception):
    """Pickles, but cannot be unpickled."""

    def __init__(self, what, why):
        super().__init__(f"{what} because {why}")


def awkward(state, rng):
    raise AwkwardError("no move", "of the weather")


def failing(state, rng):
    raise KeyError("no such opening")


def illegal(state, rng):
    return "a1,a1"


@dataclass
class AwkwardAbroad:
    """Fails only outside the process `home`."""

    home: int

    def __call__(self, state, rng):
        return (any_action if os.getpid() == self.home else awkward)(state, rng)


def set_version(version):
    task.VERSION = version


class Missing:
    """Unpickles as a value does whose module is not installed."""

    def __reduce__(self):
        return __import__, ("a_module_that_nobody_has",)
