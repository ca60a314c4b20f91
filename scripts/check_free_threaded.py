"""Build the wheel for free-threaded Python 3.14, and test it. Arguments go to pytest."""

import shutil
import sys
import tempfile
from pathlib import Path

from toolchains import WORK, from_conda_forge, run

TOOLS = ["httpx", "hypothesis", "playwright", "pyarrow", "pytest"]
# OpenSpiel and pygame have no wheels for it.
LEFT_OUT = [
    "--ignore=tests/adapters/test_open_spiel.py",
    "--ignore=tests/adapters/test_stored_adapters.py",
    "--ignore=tests/promises/test_public_surface.py",
    "-k=not spiel and not pygame and not learning.md",
]


def main() -> None:
    home = WORK / "free-threaded"
    python = home / "bin" / "python"
    if not python.exists():
        base = shutil.which("python3.14t")
        base = base or str(from_conda_forge("python3.14t", "python-freethreading=3.14") / "python")
        run(base, "-m", "venv", home)
    with tempfile.TemporaryDirectory() as folder:
        build = ["maturin", "build", "--release", "--interpreter", python, "--out", folder]
        run(sys.executable, "-m", *build, CARGO_TARGET_DIR=WORK / "free-threaded-build")
        [wheel] = Path(folder).glob("*-cp314t-*.whl")
        pip = [python, "-m", "pip", "install", "--quiet"]
        run(*pip, f"{wheel}[dask,plot,rl,web]", *TOOLS)
        run(*pip, "--force-reinstall", "--no-deps", wheel)
    run(python, "-m", "pytest", "-q", *LEFT_OUT, *sys.argv[1:])


if __name__ == "__main__":
    main()
