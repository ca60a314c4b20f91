"""The JavaScript module: `Expert` in Node beside the native AVX2 kernel, its size, and an abort."""

import gzip
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import tonga_balls as tb
from harness import Figure, best_rates, in_new_process, numbers_from, one_core, speed_up

ROOT = Path(__file__).parent.parent
WEB = ROOT / "target" / "web"
ROUNDS = 5
ABORTS = 20
TARGET_SHARE = 0.3
TARGET_KB = 900
TARGET_ABORT_MS = 50


def requests(name: str) -> list[dict[str, Any]]:
    """Every position of four games between levels."""
    game, level = getattr(tb, name)(), tb.bots.Level(8)
    results = tb.simulate(game, 4, bots=[level, level], seed=1)
    records = map(results.replay, range(4))
    states = [one.undo(back + 1).final for one in records for back in range(len(one.moves))]
    return [{"state": tb.dumps(state), "bot": "expert@2000", "seed": 1} for state in states]


def native_rate(name: str) -> float:
    asked = requests(name)
    return best_rates(lambda: len([tb.handle("bot", request) for request in asked]), rounds=3)[0]


def in_node(*arguments: str, given: object = None) -> float:
    command = ["node", str(Path(__file__).with_name("in_node.mjs")), *arguments]
    return float(subprocess.check_output(command, input=json.dumps(given), text=True))


def abort_in_chromium(program: str) -> float:
    """The most milliseconds from an abort until the browser reports that the worker is gone."""
    search = """async () => {
        const tb = await (await import("./tonga-balls.js")).load();
        const request = { state: tb.new({ game: "tonga" }).start, seconds: 60 };
        tb.hint(request, (window.controller = new AbortController())).catch(() => {});
    }"""
    with sync_playwright() as playwright:
        page, seconds = playwright.chromium.launch(executable_path=program).new_page(), []
        site = "http://localhost/"
        page.route(f"{site}*", lambda it: it.fulfill(path=WEB / it.request.url.removeprefix(site)))
        page.goto(f"{site}index.html")
        for _ in range(ABORTS):
            with page.expect_worker() as started:
                page.evaluate(search)
            page.wait_for_timeout(300)
            began = time.perf_counter()
            with started.value.expect_event("close"):
                page.evaluate("controller.abort()")
            seconds.append(time.perf_counter() - began)
    return 1000 * max(seconds)


def at_most(name: str, measured: float, target: float, unit: str) -> Figure:
    return Figure(name, f"{measured:.0f} {unit}", target=f"{target} {unit}", met=measured <= target)


def gzipped_kb() -> float:
    files = [*WEB.glob("*.js"), WEB / "tonga-balls.wasm"]
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000


def figures() -> Iterator[Figure]:
    subprocess.run(
        [sys.executable, ROOT / "scripts" / "build_web.py"], check=True, stdout=sys.stderr
    )
    for name in ("Tonga", "Balls"):
        code, asked = f"from bench_web import *; print(native_rate({name!r}))", requests(name)
        ours, peer = 0.0, 0.0
        with one_core():
            for _ in range(ROUNDS):
                peer = max(peer, *numbers_from(in_new_process(code, TONGA_BALLS_KERNEL="avx2")))
                ours = max(ours, in_node("moves", given=asked))
        yield speed_up(f"WebAssembly, Expert at 2,000, {name}", "moves", ours, peer, TARGET_SHARE)
    yield at_most("The module and the page's scripts, gzipped", gzipped_kb(), TARGET_KB, "kB")
    yield at_most(
        "The slowest abort, in Node", in_node("abort", str(ABORTS)), TARGET_ABORT_MS, "ms"
    )
    if chromium := shutil.which("chromium") or shutil.which("chromium-headless-shell"):
        slowest = abort_in_chromium(chromium)
        yield at_most("The slowest abort, in Chromium", slowest, TARGET_ABORT_MS, "ms")
