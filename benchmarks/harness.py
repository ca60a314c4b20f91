"""How figures are measured and printed.

Machines are noisy, so a figure is a ratio to a peer in the same run: the process is pinned to one
core, the two sides alternate, and each side's best counts.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Work = Callable[[], float]
"""Does some work, and returns how many units of it."""


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    cost: float | None = None
    """What to compare between two commits, where less is better: seconds or bytes for a unit."""

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        return (
            f"{self.name:<44} {self.measured:>24} {self.peer:>22} "
            f"{self.ratio:>10} {self.target:>10}  {verdict}"
        ).rstrip()


HEADING = Figure("", "measured", "peer", "ratio", "target")


def speed_up(name: str, unit: str, ours: float, peer: float, target: float | None = None) -> Figure:
    """A rate as a multiple of a peer's."""
    ratio = ours / peer
    return Figure(
        name,
        f"{ours:,.0f} {unit}/s",
        f"{peer:,.0f}/s",
        f"{ratio:,.{2 if ratio < 10 else 0}f}x",
        "" if target is None else f"{target:g}x",
        None if target is None else ratio >= target,
        1 / ours,
    )


@contextmanager
def one_core() -> Iterator[None]:
    """Pins this thread, and the threads and processes that it starts, where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def rate(work: Work) -> float:
    began = time.perf_counter()
    units = work()
    return units / (time.perf_counter() - began)


def best_rates(*sides: Work, rounds: int = 5) -> list[float]:
    """Each side's best units a second, over alternating rounds."""
    return [max(rates) for rates in zip(*(map(rate, sides) for _ in range(rounds)), strict=True)]


def in_new_process(code: str, **environment: str) -> subprocess.Popen[str]:
    """Starts Python on `code`, where it can import the modules of this folder."""
    return subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parent,
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def numbers_from(process: subprocess.Popen[str]) -> list[float]:
    """What the process prints, once it has ended well."""
    output, _ = process.communicate()
    if process.returncode:
        raise RuntimeError(f"a measuring process ended with status {process.returncode}")
    return [float(word) for word in output.split()]


def own_peak_bytes() -> int:
    """Linux only."""
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def peak_script(code: str) -> str:
    return f"import harness, tonga_balls as tb\n{code}\nprint(harness.own_peak_bytes())"


def peak_bytes(code: str) -> float:
    """The peak memory of a new process that runs `code`, with the package as `tb`."""
    return numbers_from(in_new_process(peak_script(code)))[-1]
