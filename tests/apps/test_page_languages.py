"""The page in each language. tests/other_hosts runs these too."""

import re

import pytest
from playwright.sync_api import expect

import tonga_balls as tb
from apps.test_page import BALLS, click, linked, settle, visit
from apps.test_page_review import TONGA_GAME

FOUR_PLAYERS = tb.simulate(tb.Balls(4, size=5, claims=True), 1, seed=2).replay(0)

READ = """() => [...document.querySelectorAll("body *, title")].flatMap((node) => {
    if (node.matches("noscript, .language *, kbd")) return [];
    const texts = [...node.childNodes].filter((part) => part.nodeType === Node.TEXT_NODE);
    const names = ["aria-label", "title", "placeholder", "data-empty"];
    return [...texts.map((text) => text.data), ...names.map((name) => node.getAttribute(name))];
}).join(" ")"""

# A menu or a field never says that it overflows, so its text is measured.
CUT_OFF = """() => {
    const pen = document.createElement("canvas").getContext("2d");
    return [...document.querySelectorAll("body *")].flatMap((node) => {
        const isShown = node instanceof HTMLElement && node.checkVisibility();
        if (!isShown || node.clientWidth <= 1 || node.matches("#board, dialog form")) return [];
        const style = getComputedStyle(node);
        pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
        const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
        const room = node.clientWidth - padding;
        const options = [...(node.options ?? [])].map(({ text }) => [text, room - 16]);
        const label = node.matches("button") && !node.children.length ? node.textContent : "";
        const texts = [...options, [label, room + 1], [node.placeholder ?? "", room]];
        const cut = texts.filter(([text, most]) => text && pen.measureText(text).width > most);
        const isTall = style.overflowY === "hidden" && node.scrollHeight > node.clientHeight + 2;
        const overflows = !node.options && node.scrollWidth > node.clientWidth + 1;
        return overflows || isTall ? [node.textContent.trim()] : cut.map(([text]) => text);
    });
}"""


def prefer(page, *tags):
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{value: {list(tags)}}})")


def scenes(page):
    """Leads the page through all that it shows, and pauses at each."""
    page.goto("./")
    settle(page)
    for summary in page.locator("summary").all():
        summary.click()
    yield
    page.locator("[name=game][value=balls]").check()
    yield
    page.click("#setup [data-close]")
    page.locator('#board [data-key="e5"]').click(force=True)
    yield
    page.click("#show-rules")
    yield
    for record, seats in [(FOUR_PLAYERS, ["human", "level@10"] * 2), (TONGA_GAME, ["human"] * 2)]:
        names = ["" if seat == "human" else f"Level 10 bot {n}" for n, seat in enumerate(seats, 1)]
        page.goto("about:blank")
        visit(page, record.start, [], seats, names)
        yield
        page.click("#show-rules")
        yield
        page.goto("about:blank")
        visit(page, record.start, record.moves, seats, names)
        yield
        page.click("#review")
        page.click("#all-moves")
        settle(page)
        yield
    page.click("#puzzle")
    expect(page.locator("#puzzles")).to_be_visible()
    settle(page)
    yield


def words_in(text):
    without_moves = re.sub(r"\b([a-k]\d+|\d+[LR]|[a-k][UD])\b", "", text)
    return set(re.findall(r"[^\W\d]{2,}", without_moves.lower()))


def test_in_bulgarian_no_latin_word_is_left_and_nothing_is_cut_off(page):
    prefer(page, "bg")
    page.set_viewport_size({"width": 360, "height": 640})
    for _ in scenes(page):
        assert [word for word in words_in(page.evaluate(READ)) if word.isascii()] == []
        assert page.evaluate(CUT_OFF) == []


@pytest.mark.parametrize(("lang", "width"), [("es", 360), ("bg", 1280)])
def test_no_text_is_cut_off(page, lang, width):
    prefer(page, lang)
    page.set_viewport_size({"width": width, "height": 640})
    for _ in scenes(page):
        assert page.evaluate(CUT_OFF) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(
    ("tags", "lang", "headline"),
    [
        (["es-AR", "en"], "es", "Turno de Blanco"),
        (["fr", "constructor", "BG", "es"], "bg", "Белият е на ход"),
        (["en-GB", "es"], "en", "White to move"),
        (["fr"], "en", "White to move"),
    ],
)
def test_it_follows_the_browser(page, tags, lang, headline):
    prefer(page, *tags)
    visit(page, tb.Tonga().start())
    expect(page.locator("#headline")).to_have_text(headline)
    expect(page.locator("html")).to_have_attribute("lang", lang)


def test_a_switch_keeps_the_game_and_is_remembered(page):
    visit(page, BALLS, ["4L"], names=["", "Ana {$player}"])
    before = linked(page)
    page.select_option("#tools .language", "es")
    expect(page.locator("#headline")).to_have_text("Turno de Ana {$player}")
    title = "Jugador 1 jugó 4L y recogió 3 bolas azules y 2 bolas verdes."
    expect(page.locator("#moves button")).to_have_attribute("title", title)
    assert linked(page) == before
    click(page, move := before.final.legal_moves()[0])
    assert linked(page) == before.play(move)
    page.reload()
    expect(page.locator("#headline")).to_have_text("Turno de Jugador 1")


def test_a_switch_rewords_a_review_and_keeps_the_choices_for_a_new_game(page):
    visit(page, TONGA_GAME.start, TONGA_GAME.moves)
    page.click("#review")
    expect(page.locator("#headline")).to_contain_text("Key moment 1")
    page.locator("#moments button").nth(1).click()
    settle(page)
    page.click("#new-game")
    page.select_option("#seat-1", "level@5")
    page.select_option("#setup .language", "bg")
    expect(page.locator("#seat-1 :checked")).to_have_text("Ниво 5 (стабилен)")
    expect(page.locator("#headline")).to_contain_text("Ключов момент 2")
    expect(page.locator("#detail")).to_contain_text("Черният играе")
    page.click("#setup .primary")
    expect(page.locator(".name")).to_have_text(["Белият", "Бот ниво 5"])
    assert linked(page).names == ("White", "Level 5 bot")


def test_a_switch_waits_for_a_hint_and_rewords_it(page):
    visit(page, BALLS)
    page.click("#hint")
    page.select_option("#tools .language", "es")
    expect(page.locator("#detail")).to_contain_text("Esa jugada recoge")


def test_a_typed_move_is_read_and_refused_in_the_language(page):
    prefer(page, "es")
    visit(page, BALLS)
    for typed in ("1 izquierda", "4 izquierda"):
        page.fill("#typed input", typed)
        page.keyboard.press("Enter")
        settle(page)
        if typed[0] == "1":
            expect(page.locator("#notice")).to_contain_text("ese empujón no mueve ninguna bola")
    assert list(map(str, linked(page).moves)) == ["4L"]


def test_the_games_of_a_file_are_listed_in_the_language(page, tmp_path):
    prefer(page, "es")
    visit(page, BALLS)
    tb.write_records(tmp_path / "two.txt", [tb.Record(BALLS, ["4L"])] * 2)
    page.set_input_files("#file", tmp_path / "two.txt")
    expect(page.locator("#chooser li").first).to_contain_text(
        "Jugador 2, 1 jugada: 1-0. Sin terminar"
    )
