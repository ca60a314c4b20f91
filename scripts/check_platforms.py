"""Check and lint the Rust and the Python for macOS and Windows. Nothing is linked or run."""

import sys

from toolchains import WORK, run, rust_for

TARGETS = {"darwin": "aarch64-apple-darwin", "win32": "x86_64-pc-windows-msvc"}


def main() -> None:
    variables = rust_for(list(TARGETS.values()), "1.96")
    for platform, target in TARGETS.items():
        clippy = ["cargo", "clippy", "--locked", "--quiet", "--workspace", "--all-targets"]
        run(*clippy, "--target", target, "--", "-Dwarnings", PYO3_NO_PYTHON="1", **variables)
        run(sys.executable, "-m", "mypy", "--platform", platform, "--cache-dir", WORK / platform)
        print(f"{target}: clippy and mypy pass", flush=True)


if __name__ == "__main__":
    main()
