"""Test what `make web` and `make c` have built. Arguments go to pytest.

It needs a C compiler, and takes each other program that the machine lacks from conda-forge.
"""

import os
import shutil
import sys

import build_web
from toolchains import from_conda_forge, run

PACKAGES = {
    "node": "nodejs",
    "tsc": "typescript",
    "esbuild": "esbuild",
    "valgrind": "valgrind",
    "mcs": "mono",
}


def main() -> None:
    lacking = [package for program, package in PACKAGES.items() if not shutil.which(program)]
    if lacking:
        programs = from_conda_forge("hosts", *lacking)
        os.environ["PATH"] += f"{os.pathsep}{programs}"
        # conda-forge's tsc finds its files by this.
        os.environ["CONDA_PREFIX"] = str(programs.parent)
    build_web.cargo("clippy", "--", "-Dwarnings")
    run("tsc", "--project", "web")
    run("node", "--test", "--test-reporter=spec", "tests/other_hosts/module.test.mjs")
    run(sys.executable, "-m", "pytest", "-q", "tests/other_hosts", *sys.argv[1:])


if __name__ == "__main__":
    main()
