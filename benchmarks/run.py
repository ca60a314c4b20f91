"""Prints each figure beside its peer, its target and its cost in an earlier commit."""

import argparse
import importlib
import json
import platform
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import tonga_balls as tb
from against import RELEASE_3, compare
from harness import Figure


def figures_of(name: str) -> Iterator[Figure]:
    yield from importlib.import_module(f"bench_{name}").figures()


def main() -> int:
    known = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(known)}; by default, all")
    parser.add_argument("--against", metavar="COMMIT", default=RELEASE_3, help="by default, 0.3")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each figure")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no benchmark {min(unknown)!r}: choose from {', '.join(known)}")
    names = options.names or known
    if options.json:
        for figure in (figure for name in names for figure in figures_of(name)):
            print(json.dumps(asdict(figure), default=bool), flush=True)
        return 0
    print(f"tonga-balls {tb.__version__}, {tb.kernel()} kernel, Python {platform.python_version()}")
    return 1 if compare(options.against, names) else 0


if __name__ == "__main__":
    sys.exit(main())
