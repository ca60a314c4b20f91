"""The JavaScript module as a package: installed, bundled, and in a browser."""

import json
import re
import shutil

import pytest

import tonga_balls as tb
from other_hosts.built import ROOT, WEB, C, output_of, static_host

PROGRAM = """
const tb = await load(options);
const { start } = tb.new({ game: "balls", seed: 7 });
console.log((await tb.bot({ state: start, bot: "level@9", seed: 1 })).move);
"""
MOVE = tb.handle("bot", {"state": tb.dumps(tb.Balls().start(7)), "bot": "level@9", "seed": 1})[
    "move"
]
BESIDE = 'import { load } from "tonga-balls"; const options = {};'
IMPORTED = """
import { load } from "tonga-balls";
import file from "tonga-balls/tonga-balls.wasm";
const options = { wasm: new URL(file, import.meta.url) };
"""


@pytest.fixture
def project(tmp_path):
    """A folder in which the package is installed: only the files that its package.json lists."""
    package = tmp_path / "node_modules" / "tonga-balls"
    package.mkdir(parents=True)
    for pattern in ["package.json", *json.loads((WEB / "package.json").read_text())["files"]]:
        for file in WEB.glob(pattern):
            shutil.copy(file, package)
    return tmp_path


def bundle(project, head, *flags):
    (project / "main.mjs").write_text(head + PROGRAM)
    common = ["--bundle", "--format=esm", "--minify", "--keep-names", "--loader:.wasm=file"]
    output_of("esbuild", "main.mjs", *common, *flags, "--outfile=out/main.mjs", cwd=project)
    if head == BESIDE:
        shutil.copy(WEB / "tonga-balls.wasm", project / "out")
    shutil.rmtree(project / "node_modules")
    return project / "out"


def test_the_manuals_example_plays_a_game(project):
    page = (ROOT / "docs" / "without-python.md").read_text("utf-8")
    example = re.search(r"```js\n(.*?)```", page, re.DOTALL)[1]
    (project / "main.mjs").write_text(example)
    assert re.match(
        r"Player \d wins|Players? .* share|A draw", output_of("node", "main.mjs", cwd=project)
    )


@pytest.mark.parametrize("head", [BESIDE, IMPORTED], ids=["beside", "imported"])
def test_a_bundle_runs_in_node(project, head):
    assert output_of("node", bundle(project, head, "--platform=node") / "main.mjs") == f"{MOVE}\n"


@pytest.mark.parametrize("head", [BESIDE, IMPORTED], ids=["beside", "imported"])
def test_a_bundle_runs_in_a_browser(project, head, browser):
    out = bundle(project, head)
    (out / "index.html").write_text('<script type="module" src="main.mjs"></script>')
    with static_host(out) as address, browser.new_page() as page:
        with page.expect_console_message(lambda message: message.type == "log") as logged:
            page.goto(address)
        assert logged.value.text == MOVE


def test_a_bundle_that_is_no_module_must_name_the_file(project):
    (project / "main.js").write_text("""
        import { load } from "tonga-balls";
        load().catch(console.log).then(async () => {
            const tb = await load({ wasm: process.argv[2] });
            console.log((await tb.puzzle({ game: "balls", seed: 1 })).seed);
        });
    """)
    output_of("esbuild", "main.js", "--bundle", "--format=cjs", "--outfile=out.cjs", cwd=project)
    printed = output_of("node", project / "out.cjs", WEB / "tonga-balls.wasm")
    assert "no ES module must give tonga-balls.wasm" in printed
    assert printed.endswith("\n1\n")


def test_in_a_browser_a_search_leaves_the_page_free_and_can_be_aborted(page):
    page.goto("./")
    work = """async () => {
        const tb = await (await import("./tonga-balls.js")).load();
        const [{ start }, controller] = [tb.new({ game: "balls", seed: 7 }), new AbortController()];
        const endless = { state: tb.new({ game: "tonga" }).start, simulations: 1e15 };
        const search = tb.hint(endless, controller).catch((error) => error.name);
        for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
        controller.abort();
        return [await search, (await tb.bot({ state: start, bot: "level@9", seed: 1 })).move];
    }"""
    with page.expect_worker() as started:
        assert page.evaluate(work) == ["AbortError", MOVE]
    if started.value in page.workers:
        with started.value.expect_event("close"):
            pass
    assert len(page.workers) == 1


def test_a_search_lets_its_workers_event_loop_run(page):
    """Only there does Chromium end a worker at once."""
    page.goto("./")
    work = """async () => {
        const tb = await (await import("./tonga-balls.js")).load();
        const state = tb.new({ game: "tonga" }).start;
        await tb.bot({ state, bot: "random" });
        tb.hint({ state, seconds: 60 }).then(() => (window.isAnswered = true));
    }"""
    with page.expect_worker() as started:
        page.evaluate(work)
    started.value.evaluate("new Promise((resolve) => setTimeout(resolve, 200))")
    assert not page.evaluate("window.isAnswered")


def test_a_policy_that_forbids_the_worker_is_named(project, browser):
    policy = '<meta http-equiv="Content-Security-Policy" content="worker-src \'self\'">'
    (project / "index.html").write_text(policy)
    work = """async () => {
        const tb = await (await import("./node_modules/tonga-balls/tonga-balls.js")).load();
        return tb.puzzle({ game: "tonga" }).catch(String);
    }"""
    with static_host(project) as address, browser.new_page() as page:
        page.goto(address)
        assert "worker-src blob:" in page.evaluate(work)


@pytest.mark.parametrize("folder", [WEB, C], ids=["web", "c"])
def test_a_binary_has_the_notices_of_its_own_crates(folder):
    notices = (folder / "LICENSE-THIRD-PARTY").read_text("utf-8")
    crates = set(re.findall(r"^(\S+) \(\S+\)$", notices, re.MULTILINE))
    assert {"serde_json", "fluent-bundle", "tinystr"} <= crates
    assert ("numpy" in crates, "getrandom" in crates) == (False, folder == C)
    assert (folder / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
