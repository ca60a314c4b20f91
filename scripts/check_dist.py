"""Install the package in each way that users do, outside the checkout, and use it there.

The ways are a wheel, the sdist and a git URL, which sees only what is committed. The wheel is also
tried with the oldest NumPy that it declares, on any other Pythons given, and on an emulated
processor without AVX, which needs `qemu-x86_64` (Debian's qemu-user).
"""

import argparse
import email
import json
import os
import platform
import re
import shutil
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

import tonga_balls as tb

ROOT = Path(__file__).resolve().parent.parent
GAMES = {"tonga": tb.Tonga(), "balls": tb.Balls()}
# The ways share what is compiled. Cargo still fails on any source file that one of them lacks.
VARIABLES = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
    "CARGO_TARGET_DIR": str(ROOT / "target")
}
LICENCES = ["/LICENSE", "/LICENSE-FONT", "/LICENSE-THIRD-PARTY"]
EXPRESSION = "MIT AND Apache-2.0 AND BSD-2-Clause AND Bitstream-Vera AND Unicode-3.0"
USE_ARRAYS = """
import tonga_balls as tb
batch = tb.Batch(tb.Balls(), 8, seed=1)
step = batch.step(batch.random_actions())
assert (step.observations[0] == batch[0].observation()).all()
assert tb.simulate(tb.Tonga(), 100).scores.shape == (100, 2)
assert tb.render.png(batch[0]).startswith(b"\\x89PNG")
print(tb.kernel())
"""


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, env=VARIABLES, capture_output=True, text=True)
    expect(done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def expect(holds: object, failure: str) -> None:
    if not holds:
        sys.exit(failure)


def check_wheel(wheel: Path) -> str:
    """Checks the contents and the metadata, and returns the oldest NumPy that they allow."""
    expect("-cp311-abi3-" in wheel.name, f"{wheel.name} is not an abi3 wheel")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        [path] = [name for name in names if name.endswith(".dist-info/METADATA")]
        metadata = email.message_from_bytes(archive.read(path))
    for ending in ("/py.typed", "/_native.pyi", "/index.html", *LICENCES):
        expect(any(name.endswith(ending) for name in names), f"the wheel lacks {ending}")
    for field in ("Summary", "Requires-Python", "Classifier", "Keywords", "Provides-Extra"):
        expect(metadata[field], f"the metadata lacks {field}")
    licences = metadata["License-Expression"]
    expect(licences == EXPRESSION, f"{licences} is not our licence, the font's and the crates'")
    expect(metadata.get_payload(), "the metadata lacks the README")
    [required] = [need for need in metadata.get_all("Requires-Dist", []) if "numpy" in need]
    return required.removeprefix("numpy>=")


def install(folder: Path, python: str, *requirements: str) -> Path:
    """Returns the new environment's folder of programs."""
    home = Path(tempfile.mkdtemp(dir=folder))
    run(python, "-m", "venv", home, cwd=folder)
    run(home / "bin" / "python", "-m", "pip", "install", *requirements, cwd=folder)
    return home / "bin"


def check_simulate(programs: Path, kernel: str, *emulator: str) -> None:
    python = [*emulator, programs / "python"]
    found = run(*python, "-c", USE_ARRAYS, cwd=programs)
    expect(found == kernel, f"the kernel is {found}, not {kernel}")
    for name, game in GAMES.items():
        command = [
            programs / "tonga-balls",
            "simulate",
            name,
            "--games=20000",
            "--seed=1",
            "--json",
        ]
        wins = json.loads(run(*(python if emulator else []), *command, cwd=programs))["wins"]
        expect(tuple(wins) == tb.simulate(game, 20_000, seed=1).wins, f"{name} played other games")


def check_page(programs: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path: str) -> str:
        with opener.open(f"http://127.0.0.1:{port}/{path.lstrip('/')}", timeout=10) as response:
            return str(response.read().decode())

    command = [programs / "tonga-balls", "serve", f"--port={port}"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=programs, env=VARIABLES, stdout=quiet) as server:
        try:
            for _ in range(100):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            files = re.findall(r'(?:src|href)="([^":#]+\.(?:js|css))"', get(""))
            expect(files and all(map(get, files)), "the page lacks its scripts or its style")
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", help="other interpreters to try the wheel on")
    pythons = parser.parse_args().pythons
    qemu = shutil.which("qemu-x86_64")
    expect(qemu or platform.machine() != "x86_64", "qemu-x86_64 is needed: install qemu-user")
    with tempfile.TemporaryDirectory() as temporary:
        folder, own = Path(temporary), sys.executable
        run(own, "-m", "maturin", "build", "--release", "--out", folder, cwd=ROOT)
        run(own, "-m", "maturin", "sdist", "--out", folder, cwd=ROOT)
        [wheel], [sdist] = folder.glob("*.whl"), folder.glob("*.tar.gz")
        with tarfile.open(sdist) as archive:
            held = {name.partition("/")[2] for name in archive.getnames()}
        expect({"README.md", "docs/rules.md"} <= held, "the sdist lacks the manual")
        oldest = f"numpy=={check_wheel(wheel)}"
        ways = {
            "the wheel": (own, f"{wheel}[web]"),
            "the sdist": (own, f"{sdist}[web]"),
            # Older pips refuse this form without a host.
            "a git URL": (own, f"tonga-balls[web] @ git+file://localhost{ROOT.as_posix()}"),
            **{f"the wheel on {python}": (python, f"{wheel}[web]") for python in pythons},
            f"the wheel with {oldest}": (own, f"{wheel}[web]", oldest),
        }
        for way, what in ways.items():
            programs = install(folder, *what)
            check_simulate(programs, tb.kernel())
            check_page(programs)
            print(f"{way}: simulates on the {tb.kernel()} kernel, and serves the page", flush=True)
        if qemu and platform.machine() == "x86_64":
            check_simulate(programs, "portable", qemu, "-cpu", "Nehalem")
            print("the wheel without AVX: plays the same games on the portable kernel")


if __name__ == "__main__":
    main()
