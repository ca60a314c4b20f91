"""Run the Rust tests and the Python package on 64-bit Arm, emulated, and count NEON instructions.

It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross, and micromamba.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tomllib
from collections import Counter

from toolchains import ROOT, WORK, from_conda_forge, need, run, rust_for

TARGET = "aarch64-unknown-linux-gnu"
QEMU = ["qemu-aarch64", "-cpu", "cortex-a72", "-L", "/usr/aarch64-linux-gnu"]
BUILT = WORK / "build" / TARGET / "release"
TESTS = [
    "tests/promises/test_stored.py",
    "tests/core/test_worked_examples.py",
    "tests/core/test_deal.py",
    "tests/simulation/test_kernels.py",
    "tests/simulation/test_policy.py",
    "tests/learning/test_batch.py",
    "tests/learning/test_sample.py",
    "tests/pictures/test_pictures.py",
]
GAMES_COUNTED = 2560
PASSES_COUNTED = 4
# Two thirds of what the portable multiplier takes on 9x9.
MAX_PASS_INSTRUCTIONS = 370_000


def cargo(command: str, *arguments: str) -> None:
    prefix = f"CARGO_TARGET_{TARGET.upper().replace('-', '_')}"
    variables = rust_for([TARGET], "1.94") | {
        f"{prefix}_LINKER": need("aarch64-linux-gnu-gcc", "install gcc-aarch64-linux-gnu"),
        f"{prefix}_RUNNER": " ".join(QEMU),
        "PYO3_NO_PYTHON": "1",
        "PYO3_BUILD_EXTENSION_MODULE": "1",
    }
    # conda-forge's standard library for this target ends at 1.94, which compiles all of ours.
    flags = ["--locked", "--quiet", "--ignore-rust-version", "--target", TARGET]
    run("cargo", command, *flags, *arguments, **variables)


def rust_tests() -> None:
    crates = ["rules", "kernels", "engine", "pictures"]
    cargo("test", "--tests", *(f"--package=tonga-balls-{name}" for name in crates))


def python_tests() -> None:
    cargo("build", "--release", "--package=tonga-balls-bindings")
    programs = from_conda_forge("arm-python", "--platform=linux-aarch64", "python=3.13")
    site = programs.parent / "lib" / "python3.13" / "site-packages"
    if not (site / "numpy").exists():
        needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
        where = ["--target", str(site), "--python-version=3.13", "--only-binary=:all:"]
        where += [f"--platform=manylinux_2_{minor}_aarch64" for minor in (17, 27, 28)]
        tools = ["gymnasium", "hypothesis", "matplotlib", "pygame-ce", "pytest"]
        run(sys.executable, "-m", "pip", "install", "--quiet", *where, *needs, *tools)
    package, native = site / "tonga_balls", shutil.ignore_patterns("*.so")
    shutil.copytree(ROOT / "python" / "tonga_balls", package, ignore=native, dirs_exist_ok=True)
    shutil.copy(BUILT / "lib_native.so", package / "_native.abi3.so")
    # The tests start `sys.executable`, which must be a program that this machine can run.
    python = programs / "emulated"
    python.write_text(f'#!/bin/sh\nexec {" ".join(QEMU)} -0 "$0" "{programs}/python3.13" "$@"\n')
    python.chmod(0o755)
    run(python, "-m", "pytest", "-q", *TESTS)


def executed(example: str, *arguments: object) -> Counter[str]:
    """The steps that it prints, and the instructions that it took: all, and those on NEON."""
    log = WORK / "instructions.log"
    tracing = ["-d", "in_asm,exec,nochain", "-D", str(log)]
    program = [str(BUILT / "examples" / example), *map(str, arguments)]
    total = Counter(steps=int(subprocess.check_output([*QEMU, *tracing, *program])))
    # QEMU lists each block of code when it first meets it, and names it whenever it runs.
    blocks: dict[int, Counter[str]] = {}
    runs, block = Counter[int](), None
    with log.open() as lines:
        for line in lines:
            if line.startswith("Trace"):
                runs[int(line.split("/")[1], 16)] += 1
                block = None
            elif line.startswith("0x"):
                if block is None:
                    block = blocks[int(line.split(":")[0], 16)] = Counter()
                block.update(all=1, neon=int(re.search(r"[ {][vq]\d+\b", line) is not None))
    log.unlink()
    for address, times in runs.items():
        total.update({kind: count * times for kind, count in blocks[address].items()})
    return total


def count_instructions() -> None:
    cargo("build", "--release", "--package=tonga-balls-kernels", "--example=random_games")
    cargo("build", "--release", "--package=tonga-balls-engine", "--example=network_passes")
    for game in ("tonga", "balls"):
        few, more = (executed("random_games", game, 128 + n) for n in (0, GAMES_COUNTED))
        count = more - few
        share = count["neon"] / count["all"]
        print(f"{game}: {count['all'] / count['steps']:.0f} instructions a move, {share:.0%} NEON")
        if share < 0.5:
            sys.exit(f"The circuits of {game} did not compile to NEON.")
    count = executed("network_passes", 9, 2 * PASSES_COUNTED)
    count -= executed("network_passes", 9, PASSES_COUNTED)
    each = count["all"] / count["steps"]
    print(f"Tonga's network: {each:,.0f} instructions a pass")
    if each > MAX_PASS_INSTRUCTIONS:
        sys.exit("The network did not compile to NEON's widening multiplications.")


def main() -> None:
    checks = {"rust": rust_tests, "python": python_tests, "neon": count_instructions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=checks)
    only = parser.parse_args().only
    need(QEMU[0], "install qemu-user")
    for name in [only] if only else checks:
        checks[name]()


if __name__ == "__main__":
    main()
