"""What the builds and checks for other platforms share: Cargo, targets and conda-forge."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "platforms"


def run(*command: str | Path, **variables: str | Path) -> None:
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    if subprocess.run(command, cwd=ROOT, env=environment).returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def cargo_output(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--quiet"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def need(program: str, hint: str) -> str:
    return shutil.which(program) or sys.exit(f"{program} is needed: {hint}")


def from_conda_forge(name: str, *packages: str) -> Path:
    """The folder of programs of an environment, which is made again when its packages change."""
    home, wanted = WORK / name, " ".join(packages)
    stamp = home / "packages.txt"
    if not stamp.exists() or stamp.read_text() != wanted:
        micromamba = need("micromamba", "it installs " + ", ".join(packages))
        shutil.rmtree(home, ignore_errors=True)
        flags = ["--quiet", "--yes", f"--prefix={home}", "--channel=conda-forge"]
        run(micromamba, "create", *flags, *packages)
        stamp.write_text(wanted)
    return home / "bin"


def rust_for(targets: list[str], version: str) -> dict[str, str]:
    """Variables under which `cargo` builds for these targets.

    With micromamba that is conda-forge's Rust of this version. Otherwise rustup adds the targets.
    """
    variables = {"CARGO_TARGET_DIR": str(WORK / "build")}
    if not shutil.which("micromamba"):
        run(need("rustup", "or else micromamba"), "target", "add", *targets)
        return variables
    libraries = [f"rust-std-{target}" for target in targets]
    programs = from_conda_forge("+".join(["rust", *targets]), f"rust={version}", *libraries)
    return variables | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
