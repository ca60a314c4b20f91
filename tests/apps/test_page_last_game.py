"""The page's root address opens the last game. tests/other_hosts runs these too."""

import pytest
from playwright.sync_api import expect

import tonga_balls as tb
from apps.test_page import BALLS, click, linked, moves, settle, visit


def come_back(page, address="./"):
    page.goto("about:blank")
    page.goto(address)
    return settle(page)


@pytest.mark.parametrize("root", ["./", "index.html"])
def test_the_root_address_opens_the_last_game(page, root):
    visit(page, BALLS, seats=["human", "greedy"], names=["Ана", "Bo"])
    click(page, "4L")
    address = settle(page)
    assert come_back(page, root).partition("#")[2] == address.partition("#")[2]
    expect(page.locator("#moves li")).to_have_count(2)
    expect(page.locator("#setup")).to_be_hidden()


def test_a_link_comes_before_the_last_game_and_a_bad_one_does_not_lose_it(page):
    visit(page, tb.Tonga().start(), ["e5,e6"])
    page.goto("about:blank")
    visit(page, BALLS, ["4L"])
    assert moves(page) == ["4L"]
    come_back(page, "./#start=nonsense")
    expect(page.locator("#notice")).to_contain_text("That link holds no game")
    assert moves(page) == ["4L"]


@pytest.mark.parametrize(
    "stored", ["", "{", "#start=nonsense", f"#start={tb.dumps(BALLS)}&moves=1L"]
)
def test_a_last_game_that_does_not_open_gives_way_to_a_new_one(page, stored):
    visit(page, BALLS)
    page.evaluate("stored => localStorage.setItem(localStorage.key(0), stored)", stored)
    come_back(page)
    expect(page.locator("#setup")).to_be_visible()
    expect(page.locator("#notice")).to_be_hidden()
    assert linked(page).start == tb.Tonga().start()


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { value: null })",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
    ids=["missing", "denied", "full"],
)
def test_the_page_plays_without_storage(page, fault):
    page.add_init_script(fault)
    come_back(page)
    page.get_by_role("button", name="Cancel").click()
    click(page, "e5,e6")
    assert len(moves(page)) == 2
    expect(page.locator("#notice")).to_be_hidden()


def test_a_page_at_another_path_has_its_own_last_game(page, site):
    def from_the_root(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/copy/", "/")))

    visit(page, BALLS, ["4L"])
    page.route(f"{site}copy/**", from_the_root)
    come_back(page, "copy/")
    assert moves(page) == []
    come_back(page)
    assert moves(page) == ["4L"]
