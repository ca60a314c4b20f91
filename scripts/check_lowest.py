"""Run the tests with the lowest version of each library that `pyproject.toml` allows."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Newer versions of PyArrow need NumPy 2.
TOOLS = ["httpx", "hypothesis", "playwright", "pyarrow<21", "pygame-ce", "pytest"]


def lowest_versions() -> list[str]:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    lists = [project["dependencies"], *project["optional-dependencies"].values()]
    return [need.replace(">=", "==", 1) for needs in lists for need in needs]


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        python = Path(home, "bin", "python")
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-q", *lowest_versions(), *TOOLS], check=True
        )
        # The package is the checkout's, as `make build` left it.
        (site,) = Path(home).glob("lib/*/site-packages")
        (site / "checkout.pth").write_text(str(ROOT / "python"))
        built, command = Path(sys.prefix, "bin", "tonga-balls"), python.with_name("tonga-balls")
        command.write_text(f"#!{python}\n{built.read_text()}")
        command.chmod(0o755)
        return subprocess.run([python, "-m", "pytest", "-q", *sys.argv[1:]], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
