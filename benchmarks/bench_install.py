"""`pip install` from source on two cores, beside release 3. It takes some minutes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from against import RELEASE_3, ROOT, installed
from harness import Figure

ROUNDS = 2
TARGET = 1.15


def seconds_to_install(source: Path) -> float:
    """With nothing compiled yet. The crates are downloaded already."""
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
        cargo = {"CARGO_TARGET_DIR": f"{folder}/target", "CARGO_BUILD_JOBS": "2"}
        began = time.perf_counter()
        subprocess.run([*pip, source], env=os.environ | cargo, check=True)
        return time.perf_counter() - began


def figures() -> Iterator[Figure]:
    sources = ROOT, installed(RELEASE_3).with_name("source")
    runs = [seconds_to_install(source) for source in sources * ROUNDS]
    ours, theirs = min(runs[::2]), min(runs[1::2])
    columns = f"{ours:.0f} s", f"{theirs:.0f} s", f"{ours / theirs:.2f}x", f"{TARGET}x"
    yield Figure("pip install from source", *columns, met=ours <= TARGET * theirs)
