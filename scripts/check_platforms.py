"""Lint the Rust and the Python for macOS and Windows, and link a macOS wheel. Nothing is run."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from toolchains import WORK, run, rust_for

TARGETS = {"darwin": "aarch64-apple-darwin", "win32": "x86_64-pc-windows-msvc"}
TOOLS = WORK / "zig" / "bin" / "python"

DESCRIBE_MACH_O = """
import json, sys, lief
module = lief.parse(sys.argv[1])
print(json.dumps({
    "processor": module.header.cpu_type.name,
    "entry points": [each.name for each in module.exported_symbols if "PyInit" in each.name],
    "signed": module.has_code_signature,
    "foreign libraries": [
        library.name for library in module.libraries
        if library.command.name != "ID_DYLIB" and not library.name.startswith("/usr/lib/")
    ],
}))
"""
# On Arm, macOS loads no code without a signature. The linker's ad hoc one will do.
EXPECTED = {
    "processor": "ARM64",
    "entry points": ["_PyInit__native"],
    "signed": True,
    "foreign libraries": [],
}


def lint(variables: dict[str, str]) -> None:
    for platform, target in TARGETS.items():
        clippy = ["cargo", "clippy", "--locked", "--quiet", "--workspace", "--all-targets"]
        run(*clippy, "--target", target, "--", "-Dwarnings", PYO3_NO_PYTHON="1", **variables)
        run(sys.executable, "-m", "mypy", "--platform", platform, "--cache-dir", WORK / platform)
        print(f"{target}: clippy and mypy pass", flush=True)


def link_for_macos(variables: dict[str, str]) -> Path:
    if not TOOLS.exists():
        run(sys.executable, "-m", "venv", TOOLS.parent.parent)
    run(TOOLS, "-m", "pip", "install", "--quiet", "lief", "maturin", "ziglang")
    wheels = WORK / "macos-wheel"
    shutil.rmtree(wheels, ignore_errors=True)
    flags = ["--release", "--locked", "--zig", f"--target={TARGETS['darwin']}", "--out", wheels]
    run(TOOLS, "-m", "maturin", "build", *flags, CARGO_ZIGBUILD_PYTHON_PATH=TOOLS, **variables)
    [wheel] = wheels.iterdir()
    return wheel


def inspect(wheel: Path) -> None:
    if not wheel.name.endswith("-cp311-abi3-macosx_11_0_arm64.whl"):
        sys.exit(f"{wheel.name} has the wrong tag.")
    with zipfile.ZipFile(wheel) as archive:
        module = archive.extract("tonga_balls/_native.abi3.so", wheel.parent)
    found = json.loads(subprocess.check_output([TOOLS, "-c", DESCRIBE_MACH_O, module]))
    if found != EXPECTED:
        sys.exit(f"The module in {wheel.name} should have {EXPECTED}, but has {found}.")
    print(f"{wheel.name}: its module is a signed Mach-O for arm64, and exports PyInit__native")


def main() -> None:
    variables = rust_for(list(TARGETS.values()), "1.96")
    lint(variables)
    inspect(link_for_macos(variables))


if __name__ == "__main__":
    main()
