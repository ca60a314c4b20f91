"""Running this checkout's benchmarks on an earlier commit too, to find what got worse."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from harness import HEADING, Figure

ROOT = Path(__file__).parent.parent
RELEASE_3 = "0539905"
NOISE = 1.08
"""A figure is worse if it costs this many times as much, in the best of `ROUNDS` on each side."""
ROUNDS = 3
WIDTH = 122


def installed(commit: str) -> Path:
    """The folder that holds the commit's package, which is built once."""
    asked = ["git", "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}"]
    found = subprocess.run(asked, cwd=ROOT, capture_output=True, text=True, check=False)
    if found.returncode:
        sys.exit(f"there is no commit {commit!r}")
    folder = ROOT / "target" / "commits" / found.stdout.strip()
    if not (folder / "site").exists():
        print(f"Building {commit} in {folder}", flush=True)
        source = subprocess.check_output(["git", "archive", folder.name], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(source)) as archive:
            archive.extractall(folder / "source", filter="data")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target"]
        subprocess.run([*pip, folder / "draft", folder / "source"], check=True)
        # Both sides use this environment's NumPy.
        for path in (folder / "draft").glob("numpy*"):
            path.rename(folder / path.name)
        (folder / "draft").rename(folder / "site")
    return folder / "site"


def measure(name: str, site: Path | None) -> dict[str, Figure]:
    """An earlier commit may lack what a benchmark uses. It then has the figures up to there."""
    run = subprocess.run(
        [sys.executable, ROOT / "benchmarks" / "run.py", "--json", name],
        env=os.environ | ({"PYTHONPATH": str(site)} if site else {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE if site else None,
        text=True,
        check=site is None,
    )
    if run.returncode:
        print(f"  The earlier commit stopped with {run.stderr.strip().splitlines()[-1:]}")
    figures = [Figure(**json.loads(line)) for line in run.stdout.splitlines()]
    return {figure.name: figure for figure in figures}


def best_of(first: dict[str, Figure], second: dict[str, Figure]) -> dict[str, Figure]:
    return {
        name: min(figure, second.get(name, figure), key=lambda each: each.cost or 0)
        for name, figure in first.items()
    }


def growth(now: dict[str, Figure], before: dict[str, Figure]) -> dict[str, float]:
    """By figure, its cost as a multiple of the earlier one."""
    costs = ((name, now[name].cost, before[name].cost) for name in now if name in before)
    return {name: new / old for name, new, old in costs if new and old}


def compare(commit: str, names: list[str]) -> list[str]:
    """Prints each figure, and returns those that miss a target or have got worse."""
    site, failed = installed(commit), []
    print(f"{HEADING!s:<{WIDTH}} cost beside {commit[:12]}")
    for name in names:
        print(f"\n{name}", flush=True)
        now = measure(name, None)
        before = measure(name, site) if any(figure.cost for figure in now.values()) else {}
        for _ in range(ROUNDS - 1):
            if max(growth(now, before).values(), default=0) > NOISE:
                before, now = (
                    best_of(before, measure(name, site)),
                    best_of(now, measure(name, None)),
                )
        costs = growth(now, before)
        for title, figure in now.items():
            is_worse = costs.get(title, 0) > NOISE
            cost = f"{costs[title]:.2f}x {'WORSE' * is_worse}" if title in costs else ""
            print(f"{figure!s:<{WIDTH}} {cost}".rstrip(), flush=True)
            failed += [f"{name}: {title}"] * (is_worse or figure.met is False)
    print("\nMissed or worse:", *(failed or ["nothing"]), sep="\n  ")
    return failed
