"""Collect the notices of the crates that a binary links.

The wheel's are committed, since installing runs no script of ours. This writes them again.
"""

import argparse
import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from toolchains import ROOT, cargo_output

NAME = "LICENSE-THIRD-PARTY"
OWN_FILES = ["LICENSE", "LICENSE-FONT"]
OWN_LICENCES = {"MIT", "Bitstream-Vera"}
# Where a crate offers a choice, we take the first of these that it has.
PREFERRED = ["MIT", "Apache-2.0"]
HEADING = """\
This binary of tonga-balls links the Rust crates below. Each is listed with the licence under which
it is used, above its notice.

It also links Rust's standard library, which is copyright The Rust Project Contributors, under the
same MIT licence as that in the file LICENSE.
"""


@dataclass(frozen=True)
class Crate:
    name: str
    licence: str
    notice: str


def linked(package: str, target: str = "all") -> list[Crate]:
    """The crates of others in this package, but for macros and what only its build uses."""
    flags = ["--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}"]
    lines = cargo_output("tree", f"--package={package}", *flags).splitlines()
    wanted = {tuple(line.split()[:2]) for line in lines}
    return [
        read_crate(found)
        for found in json.loads(cargo_output("metadata", "--format-version=1"))["packages"]
        if found["source"] and (found["name"], f"v{found['version']}") in wanted
    ]


def read_crate(metadata: dict[str, Any]) -> Crate:
    name, expression = metadata["name"], metadata["license"]
    folder = Path(metadata["manifest_path"]).parent
    offered = expression.replace("/", " OR ").split(" OR ")
    licence = next((choice for choice in PREFERRED if choice in offered), expression)
    if " AND " in expression or " OR " in licence:
        sys.exit(f"{name} is under {expression}: teach this script which licence we take")
    starts = ("LICENSE", "LICENCE", "COPYING")
    files = sorted(path for path in folder.iterdir() if path.name.upper().startswith(starts))
    named = [path for path in files if licence.split("-")[0].upper() in path.name.upper()]
    texts = [
        path.read_text("utf-8").strip("\n") for path in [*(named or files), *folder.glob("NOTICE*")]
    ]
    if not texts and licence != "MIT":
        sys.exit(f"{name} has no file with the terms of {licence}")
    authors = ", ".join(metadata["authors"])
    texts = texts or [f"By {authors}.\nThe crate has no notice. The terms are those in LICENSE."]
    return Crate(name, licence, "\n\n".join(texts))


def text_of(crates: list[Crate]) -> str:
    sharing = defaultdict(set)
    for crate in crates:
        sharing[crate.notice].add(f"{crate.name} ({crate.licence})")
    rule = "=" * 100
    parts = [
        "\n".join([rule, *sorted(names), rule, "", text, ""]) for text, names in sharing.items()
    ]
    return "\n".join([HEADING, *parts])


def expression_of(crates: list[Crate]) -> str:
    """All licences that hold for the binary, in SPDX's notation."""
    return " AND ".join(["MIT", *sorted({*OWN_LICENCES, *(it.licence for it in crates)} - {"MIT"})])


def ship(folder: Path, crates: list[Crate]) -> None:
    """Puts our licences and the crates' notices beside a binary."""
    for name in OWN_FILES:
        (folder / name).write_bytes((ROOT / name).read_bytes())
    (folder / NAME).write_text(text_of(crates), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if they are out of date")
    crates = linked("tonga-balls-bindings")
    if not parser.parse_args().check:
        (ROOT / NAME).write_text(text_of(crates), "utf-8")
    if (ROOT / NAME).read_text("utf-8") != text_of(crates):
        sys.exit(f"{NAME} is out of date: run scripts/notices.py")
    line = f'license = "{expression_of(crates)}"'
    if line not in (ROOT / "pyproject.toml").read_text("utf-8").splitlines():
        sys.exit(f"pyproject.toml needs {line}")


if __name__ == "__main__":
    main()
