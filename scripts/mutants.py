"""Show that the tests can fail: break one rule at a time, rebuild, and see them notice.

The work is done in a temporary copy of the source. Compiled dependencies are kept in
target/mutants, apart from the real build.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (
    ".cargo",
    "Cargo.toml",
    "Cargo.lock",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "LICENSE-FONT",
    "rust",
    "python",
)
# The model is the witness that counts. Stored data and kernels would notice any change at all.
TESTS = ("tests/test_against_reference.py", "tests/test_worked_examples.py")


@dataclass(frozen=True)
class Mutant:
    rule: str
    file: str
    right: str
    wrong: str


MUTANTS = {
    "tonga-tie-break": Mutant(
        "the tie-break goes on past the fifth island",
        "tonga/islands.rs",
        "self.islands()..white.len().max(black.len());",
        "self.islands()..white.len().max(black.len()).min(5);",
    ),
    "tonga-missing-island": Mutant(
        "a missing island counts 0",
        "tonga/islands.rs",
        "self.islands()..white.len().max(black.len());",
        "self.islands()..white.len().min(black.len());",
    ),
    "tonga-end": Mutant(
        "the game goes on while any diagonal pair is free",
        "tonga/state.rs",
        "east | south | south_east | south_west == 0",
        "east | south | south_east | (south_west & south) == 0",
    ),
    "balls-claim": Mutant(
        "after a claim, the turn goes to the seat after the one who passed first",
        "balls/state.rs",
        "self.turn = self.game.seat_after(self.turn()) as u8;",
        "self.turn = self.game.seat_after(self.to_move()) as u8;",
    ),
    "balls-forced": Mutant(
        "when all have passed, the owner may make a double push",
        "balls/state.rs",
        "Phase::Forced => pushes.collecting | board.first_pushes(idle),",
        "Phase::Forced => pushes.collecting,",
    ),
    "balls-tie-break": Mutant(
        "on equal points, the most balls win",
        "balls/options.rs",
        "scores[seat] << 8 | balls[seat];",
        "scores[seat] << 8 | (255 - balls[seat]);",
    ),
}


def copy_sources(folder: Path) -> None:
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=built, copy_function=shutil.copy)
        else:
            shutil.copy(ROOT / name, folder)


def build(folder: Path) -> Path:
    """Build the copy, and return the folder from which it can be imported."""
    output = Path(tempfile.mkdtemp(dir=folder))
    variables = {
        "CARGO_TARGET_DIR": str(ROOT / "target" / "mutants"),
        "CARGO_INCREMENTAL": "1",
        "CARGO_PROFILE_RELEASE_LTO": "false",
    }
    command = [sys.executable, "-m", "maturin", "build", "--release", "--out", str(output)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"The copy does not build:\n{done.stderr}")
    (wheel,) = output.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(output)
    return output


def first_failure(package: Path) -> str | None:
    """The first test that fails on the package in this folder."""
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=no", "-p", "no:cacheprovider", *TESTS]
    variables = os.environ | {"PYTHONPATH": str(package)}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    if done.returncode == pytest.ExitCode.OK:
        return None
    for line in done.stdout.splitlines():
        if line.startswith("FAILED "):
            return line.split()[1]
    sys.exit(f"The tests did not run:\n{done.stdout}{done.stderr}")


def try_mutant(mutant: Mutant, folder: Path) -> str | None:
    path = folder / "rust" / "rules" / "src" / mutant.file
    source = path.read_text()
    if source.count(mutant.right) != 1:
        sys.exit(f"{mutant.file} no longer has this exactly once: {mutant.right}")
    path.write_text(source.replace(mutant.right, mutant.wrong))
    package = build(folder)
    path.write_text(source)
    return first_failure(package)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(MUTANTS)} (default: all)")
    names = parser.parse_args().names or list(MUTANTS)
    if unknown := set(names) - set(MUTANTS):
        parser.error(f"no such mutant: {', '.join(sorted(unknown))}")
    survivors = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        copy_sources(folder)
        if failure := first_failure(build(folder)):
            sys.exit(f"{failure} fails before any rule is broken.")
        print("The tests pass on the unchanged copy.", flush=True)
        for name in names:
            failure = try_mutant(MUTANTS[name], folder)
            verdict = f"caught by {failure}" if failure else "SURVIVED"
            print(f"{name} ({MUTANTS[name].rule}): {verdict}", flush=True)
            if not failure:
                survivors.append(name)
    if survivors:
        sys.exit(f"No test noticed {', '.join(survivors)}.")
    print(f"All {len(names)} broken rules were caught.")


if __name__ == "__main__":
    main()
