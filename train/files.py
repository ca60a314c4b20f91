"""Where a course keeps its progress, and the file of a network."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tonga_balls._core.atomic import replacing


@dataclass(frozen=True)
class Work:
    """The course of one network."""

    folder: Path
    name: str
    tuner: Path
    scale: float
    """What share of its usual work each step does."""

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 2)

    @property
    def weights(self) -> Path:
        """The folder that the package reads."""
        return self.folder / "weights"

    @property
    def constants(self) -> Path:
        return self.weights / f"{self.name}.txt"

    @property
    def network(self) -> Path:
        return self.weights / f"{self.name}.bin"

    @property
    def value_network(self) -> Path:
        """Only Tonga has one."""
        return self.weights / f"{self.name}-value.bin"

    @property
    def playing_files(self) -> list[Path]:
        """Those that Expert's moves depend on."""
        return [self.constants, self.network, *[self.value_network] * (self.name == "tonga")]

    @property
    def calibration(self) -> Path:
        return self.weights / f"{self.name}-calibration.bin"

    @property
    def progress(self) -> Path:
        return self.own("steps-done")

    def own(self, file: str) -> Path:
        return self.folder / self.name / file

    def run_tuner(self, *arguments: object, starts: Iterable[str] = ()) -> bytes:
        """What the tuner prints. `starts` are the dumps of the states that it plays from."""
        command = [self.tuner, self.weights, self.name, *arguments]
        return subprocess.check_output(list(map(str, command)), input="\n".join(starts).encode())

    def rows(self, folder: str, width: int) -> NDArray[np.float32]:
        """All the tuner's rows that were saved in one of its own folders."""
        files = sorted(self.own(folder).glob("*.bin"))
        return np.concatenate([np.fromfile(path, "<f4") for path in files]).reshape(-1, width)

    def write_network(self, shape: str, arrays: Iterable[NDArray[Any]]) -> None:
        write_weights(self.network, shape, (np.round(array).astype("<i2") for array in arrays))


def write_weights(path: Path, shape: str, arrays: Iterable[NDArray[Any]]) -> None:
    weights = b"".join(array.tobytes() for array in arrays)
    replace(path, f"tonga-balls network 1 {shape}\n".encode() + weights)


def replace(path: Path, data: bytes) -> None:
    """All or nothing, so that a course can be stopped at any time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)
