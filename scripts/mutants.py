"""Show that the tests can fail: break one rule at a time, rebuild, and see them notice.

mutants.toml lists the faults. The work is done in a temporary copy of the source. Compiled
dependencies are kept in target/mutants, apart from the real build.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

MUTANTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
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
# Only the reference model may catch a broken rule: stored data would notice any change at all.
TESTS = ("tests/core/test_against_reference.py", "tests/core/test_worked_examples.py")
# A broken rule can make a game endless. The unchanged copy must pass in this time too.
PATIENCE_SECONDS = 150
TIMED_OUT = 124
VARIABLES = {
    "CARGO_TARGET_DIR": str(ROOT / "target" / "mutants"),
    "CARGO_INCREMENTAL": "1",
}


def copy_sources(folder: Path) -> None:
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=built, copy_function=shutil.copy)
        else:
            shutil.copy(ROOT / name, folder)


def run(*command: str, cwd: Path, **variables: str) -> subprocess.CompletedProcess[str]:
    env = os.environ | VARIABLES | variables
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)


def first_failure(crate: str, tests: str, folder: Path) -> str | None:
    """The first test that fails: for `rules` in Python, and for another crate among its own.

    Of those, only the ones with `tests` in their name are run.
    """
    if crate == "rules":
        output = Path(tempfile.mkdtemp(dir=folder))
        done = run(sys.executable, "-m", "maturin", "build", "--out", str(output), cwd=folder)
        for wheel in output.glob("*.whl"):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(output)
            flags = ["-qx", "--tb=no", "-p", "no:cacheprovider"]
            done = run(
                sys.executable, "-m", "pytest", *flags, *TESTS, cwd=ROOT, PYTHONPATH=str(output)
            )
    else:
        test = ("cargo", "test", "--package", f"tonga-balls-{crate}")
        run(*test, "--no-run", cwd=folder)
        done = run("timeout", str(PATIENCE_SECONDS), *test, tests, cwd=folder)
        if done.returncode == TIMED_OUT:
            return "a test that never ends"
    failure = re.search(r"^FAILED (\S+)|^test (\S+) \.\.\. FAILED", done.stdout, re.MULTILINE)
    if done.returncode and not failure:
        sys.exit(f"The tests did not run:\n{done.stdout}{done.stderr}")
    return failure and (failure[1] or failure[2])


def try_mutant(mutant: dict[str, str], folder: Path) -> str | None:
    path = folder / "rust" / mutant["crate"] / "src" / mutant["file"]
    source = path.read_text()
    if source.count(mutant["right"]) != 1:
        sys.exit(f"{path.name} no longer has this exactly once: {mutant['right']}")
    path.write_text(source.replace(mutant["right"], mutant["wrong"]))
    failure = first_failure(mutant["crate"], mutant.get("tests", ""), folder)
    path.write_text(source)
    return failure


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
        chosen = [MUTANTS[name] for name in names]
        for crate, tests in {(mutant["crate"], mutant.get("tests", "")) for mutant in chosen}:
            if failure := first_failure(crate, tests, folder):
                sys.exit(f"{failure} fails before any rule is broken.")
        print("The tests pass on the unchanged copy.", flush=True)
        for name in names:
            failure = try_mutant(MUTANTS[name], folder)
            verdict = f"caught by {failure}" if failure else "SURVIVED"
            print(f"{name} ({MUTANTS[name]['rule']}): {verdict}", flush=True)
            if not failure:
                survivors.append(name)
    if survivors:
        sys.exit(f"No test noticed {', '.join(survivors)}.")
    print(f"All {len(names)} broken rules were caught.")


if __name__ == "__main__":
    main()
