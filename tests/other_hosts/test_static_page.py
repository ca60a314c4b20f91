"""The page with no server: every test of the served one, and those of its own."""

import pytest
from playwright.sync_api import expect

import tonga_balls as tb
from apps.test_page import *  # noqa: F403
from apps.test_page import BALLS, click, linked, moves, visit
from apps.test_page_languages import *  # noqa: F403
from apps.test_page_last_game import *  # noqa: F403
from apps.test_page_last_game import come_back
from apps.test_page_puzzles import *  # noqa: F403
from apps.test_page_review import *  # noqa: F403
from other_hosts.built import static_host


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Balls()], ids=repr)
def test_every_level_answers(page, game):
    first = game.start(1).legal_moves()[0]
    for level in range(1, 11):
        page.goto("about:blank")
        visit(page, game.start(1), [first], seats=["human", f"level@{level}"])
        assert len(moves(page)) > 1
        assert linked(page).final.to_move == 0


def test_it_needs_no_network_once_it_has_loaded(page):
    visit(page, BALLS, seats=["human", "level@9"])
    page.context.set_offline(True)
    click(page, "4L")
    assert len(moves(page)) == 2


def test_a_failure_to_load_is_explained(page):
    page.route("**/*.wasm", lambda route: route.fulfill(status=404), times=1)
    page.goto("./")
    expect(page.locator("#notice")).to_contain_text("The game did not load: the status is 404")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#headline")).to_have_text("White to move")


def test_a_puzzle_that_comes_late_does_not_replace_a_move(page):
    visit(page, tb.Tonga().start())
    page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
            if (message.route !== "puzzle") post.call(this, message);
        };
    }""")
    with page.expect_worker() as started:
        page.click("#puzzle")
    expect(page.locator("#notice")).to_contain_text("puzzle")
    with started.value.expect_event("close"):
        click(page, "e5,e6")
    assert moves(page) == ["e5,e6"]


def test_a_huge_file_is_refused(page, tmp_path):
    visit(page, BALLS)
    with (tmp_path / "film.mp4").open("wb") as file:
        file.truncate(30_000_000)
    page.set_input_files("#file", tmp_path / "film.mp4")
    expect(page.locator("#notice")).to_contain_text("limited to 1,000,000 bytes")


@pytest.mark.parametrize(
    "sandbox", ["", "allow-scripts allow-same-origin allow-forms allow-downloads"]
)
def test_it_plays_in_another_sites_iframe(browser, site, tmp_path, sandbox):
    sandbox = sandbox and f'sandbox="{sandbox}"'
    (tmp_path / "index.html").write_text(
        f'<input autofocus><iframe src="{site}" width=900 height=700 {sandbox}>'
    )
    with static_host(tmp_path) as address, browser.new_page(reduced_motion="reduce") as page:
        page.goto(address.replace("127.0.0.1", "localhost"))
        frame = page.frames[1]
        linked(frame)
        assert page.evaluate("document.activeElement.tagName") == "INPUT"
        frame.click("#new-game")
        frame.get_by_role("button", name="Start", exact=True).click()
        expect(frame.locator("#setup")).to_be_hidden()
        linked(frame)
        click(frame, "e5,e6")
        record = linked(frame)
        assert len(record.moves) == 2
        with page.expect_download() as download:
            frame.click("#download")
        assert list(tb.read_records(download.value.path())) == [record]
        # Such a frame gets no clipboard, and the address bar shows the other site.
        frame.click("#copy")
        expect(frame.get_by_role("textbox", name="Link")).to_have_value(frame.url)


def test_an_iframe_neither_gets_nor_replaces_the_last_game(page, site):
    visit(page, BALLS, ["4L"])
    html = f'<iframe src="{site}" width=700 height=600></iframe>'
    page.route(f"{site}blog", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("blog")
    assert moves(page.frames[1]) == []
    come_back(page)
    assert moves(page) == ["4L"]
