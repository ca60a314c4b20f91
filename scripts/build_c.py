"""Build the C library and its header in target/c."""

import json
import shutil

import notices
from toolchains import ROOT, cargo_output

PACKAGE = "tonga-balls-host"
OUT = ROOT / "target" / "c"


def main() -> None:
    flags = ["--release", f"--package={PACKAGE}", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, cargo_output("build", *flags).splitlines())
    # The library has another name on each platform, and on Windows an import library beside it.
    [built] = [it for it in messages if it.get("target", {}).get("name") == "tonga_balls"]
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    for file in [*built["filenames"], ROOT / "rust" / "host" / "include" / "tonga_balls.h"]:
        shutil.copy(file, OUT)
    notices.ship(OUT, notices.linked(PACKAGE, "host-tuple"))
    print(f"Built {OUT.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
