"""A real server, and a real browser."""

import os
import re
import subprocess
import sys

import pytest

from find_chromium import find_chromium
from processes import PATIENCE


@pytest.fixture(scope="session")
def server():
    command = [sys.executable, "-m", "tonga_balls", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("the browser tests did not run: there is no Chromium; try `make chromium`")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """A tab that fails its test on a script error, or on a request to anywhere else."""
    context = browser.new_context(
        base_url=server, reduced_motion="reduce", viewport={"width": 820, "height": 640}
    )
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    problems = []
    page.on("pageerror", problems.append)
    page.on("console", lambda note: "Content Security" in note.text and problems.append(note.text))
    page.on("request", lambda sent: server in sent.url or problems.append(sent.url))
    yield page
    context.close()
    assert problems == []
