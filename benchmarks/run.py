"""Prints each figure beside its peer and its target.

Usage: run.py [NAME ...], where each NAME is a `bench_NAME.py` here. By default, all of them.
"""

import importlib
import platform
import sys
from pathlib import Path

import tonga_balls as tb
from harness import HEADING


def main(names: list[str]) -> int:
    known = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"there is no benchmark {min(unknown)!r}: choose from {', '.join(known)}")
    print(f"tonga-balls {tb.__version__}, {tb.kernel()} kernel, Python {platform.python_version()}")
    print(HEADING)
    missed = 0
    for name in names or known:
        print(f"\n{name}")
        for figure in importlib.import_module(f"bench_{name}").figures():
            print(figure, flush=True)
            missed += figure.met is False
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
