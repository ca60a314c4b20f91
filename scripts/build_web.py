"""Build the JavaScript module and the static page in target/web."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import notices
from toolchains import ROOT, run, rust_for

TARGET = "wasm32-unknown-unknown"
PACKAGE = "tonga-balls-host"
OUT = ROOT / "target" / "web"
MODULE = ROOT / "web" / "module"
PAGE = ROOT / "python" / "tonga_balls" / "_apps" / "web" / "static"
# A static host sends no policy, so the page brings its own. The WebAssembly is fetched beside the
# scripts, and not only after them.
HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none';
        script-src 'self' 'wasm-unsafe-eval'; worker-src blob:">
  <link rel="preload" href="tonga-balls.wasm" as="fetch" crossorigin>
"""
IMPORT = re.compile(r'^import \{.*\} from "\./(.+)";\n', re.MULTILINE)


def joined(entry: str) -> str:
    """A script of the module after all that it imports, as one text with only its own exports."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        source = (MODULE / name).read_text("utf-8")
        for imported in IMPORT.findall(source):
            add(imported)
        source = re.sub(r"^/\*\* @import .*\n", "", IMPORT.sub("", source), flags=re.MULTILINE)
        parts[name] = source if name == entry else re.sub(r"(?m)^export ", "", source)

    add(entry)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parts.values()))


def replace_once(text: str, old: str, new: str) -> str:
    before, after = text.split(old)
    return before + new + after


def cargo(command: str, *arguments: str) -> Path:
    """Returns the folder of what it builds."""
    variables = rust_for([TARGET], "1.96")
    flags = ["--locked", "--quiet", "--profile=web", f"--target={TARGET}", f"--package={PACKAGE}"]
    run("cargo", command, *flags, *arguments, **variables)
    return Path(variables["CARGO_TARGET_DIR"], TARGET, "web")


def build_module() -> None:
    shutil.copyfile(cargo("build") / "tonga_balls.wasm", OUT / "tonga-balls.wasm")

    script = replace_once(joined("tonga-balls.js"), '"worker.js"', json.dumps(joined("worker.js")))
    (OUT / "tonga-balls.js").write_text(script, "utf-8")
    shutil.copyfile(MODULE / "types.d.ts", OUT / "tonga-balls.d.ts")

    crates = notices.linked(PACKAGE, TARGET)
    notices.ship(OUT, crates)
    workspace = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]
    package = json.loads((MODULE / "package.json").read_text("utf-8"))
    package |= {
        "version": workspace["package"]["version"],
        "license": notices.expression_of(crates),
    }
    (OUT / "package.json").write_text(json.dumps(package, indent=2) + "\n", "utf-8")


def build_page() -> None:
    for folder in (PAGE, ROOT / "web" / "page"):
        shutil.copytree(folder, OUT, dirs_exist_ok=True)
    page = replace_once((PAGE / "index.html").read_text("utf-8"), "  <title", f"{HEAD}  <title")
    (OUT / "index.html").write_text(page, "utf-8")


def main() -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    build_module()
    build_page()
    print(
        f"Built {OUT.relative_to(ROOT)}. To play: python3 -m http.server -b 127.0.0.1 -d target/web"
    )


if __name__ == "__main__":
    main()
