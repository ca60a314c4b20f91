"""A real browser, as fixtures. Whoever imports them gives `site`: the address of the page."""

import os

import pytest

from find_chromium import find_chromium
from processes import PATIENCE


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright", reason="the check under Wine has no browser")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("the browser tests did not run: there is no Chromium; try `make chromium`")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, site):
    """A tab that fails its test on a script error, or on a request to anywhere else."""
    context = browser.new_context(
        base_url=site, reduced_motion="reduce", viewport={"width": 820, "height": 640}
    )
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    problems, own = [], (site, "blob:")
    page.on("pageerror", problems.append)
    page.on("console", lambda note: "Content Security" in note.text and problems.append(note.text))
    page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
    yield page
    context.close()
    assert problems == []
