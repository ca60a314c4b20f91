"""Build the wheel for Windows, and run pytest on it under Wine. Arguments go to pytest.

It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64, and micromamba.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from toolchains import ROOT, WORK, from_conda_forge, need, run

TARGET = "x86_64-pc-windows-gnu"
GCC = "x86_64-w64-mingw32-gcc"
PYTHON = "3.13"
HOME = WORK / f"windows-python{PYTHON}"
PREFIX = WORK / "wine"
WINE = {
    "WINEPREFIX": str(PREFIX),
    "WINEPATH": f"Z:{HOME / 'Library' / 'bin'}",
    # NumPy crashes with Wine's own C runtime, `platform` with its WMI, and Tk without a display.
    # A crash must not wait in Wine's debugger.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,wbemprox=d",
    "MPLBACKEND": "agg",
    "WINEDEBUG": "-all",
    # Bytecode is kept, since compiling at each start is slow, and apart from that of Linux.
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": f"Z:{HOME / 'bytecode'}",
}
TOOLS = ["httpx", "hypothesis", "psutil", "pyarrow", "pygame-ce", "pytest"]
# pip evaluates markers for this machine, and so misses what the libraries need only on Windows.
ONLY_ON_WINDOWS = ["colorama", "tzdata"]
# Playwright's wheel holds no browser, and the page is the same on every system.
LEFT_OUT = ["--ignore-glob=*_page.py", "--ignore-glob=*test_page_*.py"]

# Rust's standard library takes its entropy from this function, which Wine 8 lacks.
PROCESS_PRNG = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
"""


def build_wheel() -> Path:
    # conda-forge has no standard library for this target, so that is built from source too.
    programs = from_conda_forge("rust+src", "rust=1.96", "rust-src")
    wheels = WORK / "windows-wheel"
    shutil.rmtree(wheels, ignore_errors=True)
    flags = ["--release", "--locked", f"--target={TARGET}", "-Zbuild-std=std,panic_unwind"]
    variables = {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "CARGO_TARGET_DIR": str(WORK / "windows-build"),
        "CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER": GCC,
        "RUSTC_BOOTSTRAP": "1",
    }
    run(sys.executable, "-m", "maturin", "build", *flags, "--out", wheels, **variables)
    [wheel] = wheels.glob("*-win_amd64.whl")
    return wheel


def set_up_wine() -> None:
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        run("wine", "winecfg", "-v", "win10", **WINE)
        source = PREFIX / "process_prng.c"
        source.write_text(PROCESS_PRNG)
        run(GCC, "-shared", "-o", library, source)


def set_up_python() -> None:
    """Windows's Python, with the package's dependencies, all its extras and the tests' tools."""
    from_conda_forge(HOME.name, "--platform=win-64", f"python={PYTHON}", "pip")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [name for names in project["optional-dependencies"].values() for name in names]
    wanted = [*project["dependencies"], *extras, *TOOLS, *ONLY_ON_WINDOWS]
    stamp = HOME / "libraries.txt"
    if not stamp.exists() or stamp.read_text().splitlines() != wanted:
        where = ["--upgrade", f"--target={HOME / 'Lib' / 'site-packages'}", "--no-compile"]
        kind = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
        run(sys.executable, "-m", "pip", "install", "--quiet", *where, *kind, *wanted)
        stamp.write_text("\n".join(wanted))


def python(*arguments: str) -> None:
    """Under Wine, Python does not start if a standard stream is a file. So each is a pipe."""
    command, variables = ["wine", HOME / "python.exe", *arguments], os.environ | WINE
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
        try:
            done = subprocess.run(
                command, cwd=ROOT, env=variables, input=b"", stdout=relay.stdin, stderr=relay.stdin
            )
        finally:
            # Whatever still runs in our prefix would keep the pipe open.
            subprocess.run(["wineserver", "--kill"], env=variables)
    if done.returncode:
        sys.exit(f"Failed under Wine: python {' '.join(arguments)}")


def main() -> None:
    need("wine", "install wine and wine64")
    need(GCC, "install gcc-mingw-w64-x86-64")
    wheel = build_wheel()
    set_up_wine()
    set_up_python()
    python("-m", "pip", "install", "--quiet", "--force-reinstall", "--no-deps", f"Z:{wheel}")
    python("-m", "pytest", "-q", "-rfEs", *LEFT_OUT, *sys.argv[1:])


if __name__ == "__main__":
    main()
