"""The page's review. tests/other_hosts runs these too."""

import pytest
from playwright.sync_api import expect

import tonga_balls as tb
from apps.test_page import MARKUP, click, linked, settle, visit

TONGA_GAME = tb.simulate(tb.Tonga(4), 1, seed=3).replay(0)
BALLS_GAME = tb.simulate(tb.Balls(size=5, colors=4, claims=True), 1, seed=4).replay(0)
BOTH_GAMES = pytest.mark.parametrize("record", [TONGA_GAME, BALLS_GAME], ids=["Tonga", "Balls"])


def review(page, record, seats=("human", "human"), names=("Ana", MARKUP)):
    """Reviews on the page, and returns the route's answer. Its seed is 0 for both."""
    visit(page, record.start, record.moves, seats, names)
    page.click("#review")
    expect(page.locator("#key-moments")).to_be_visible()
    settle(page)
    game = {"start": tb.dumps(record.start), "moves": list(map(str, record.moves))}
    answer = tb.handle("review", game | {"seats": list(seats), "names": list(names)})
    return answer["moves"], answer["key_moments"]


@BOTH_GAMES
def test_a_review_leads_with_its_key_moments(page, record):
    moves, moments = review(page, record)
    assert len(moments) > 1
    expect(page.locator("#moments small")).to_have_text([str(index + 1) for index in moments])
    expect(page.locator("#chart")).to_be_hidden()
    expect(page.locator("#moves")).to_be_hidden()
    for number, index in enumerate(moments, 1):
        expect(page.locator("#headline")).to_have_text(f"Key moment {number} of {len(moments)}")
        expect(page.locator("#detail")).to_have_text(moves[index]["comment"])
        expect(page.locator("#legend .played")).to_contain_text(f"Played: {moves[index]['move']}")
        expect(page.locator("#legend .better")).to_contain_text(f"Better: {moves[index]['best']}")
        before = tb.Record(record.start, record.moves[:index]).final
        pieces = sum(bool(before[cell]) for cell in before.game.cells)
        expect(page.locator("#board [data-piece]")).to_have_count(pieces)
        settle(page)
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")


@pytest.mark.parametrize("person", [0, 1])
def test_only_a_person_has_key_moments(page, person):
    review(page, BALLS_GAME, seats=["human" if seat == person else "level@1" for seat in (0, 1)])
    expect(page.locator(f'#moments [data-seat="{person}"]').first).to_be_visible()
    expect(page.locator(f'#moments [data-seat="{1 - person}"]')).to_have_count(0)


@BOTH_GAMES
def test_the_marks_differ_in_shape_and_the_legend_has_the_same(page, record):
    moves, moments = review(page, record)
    pushes = [
        index for index in moments if "pass" not in (moves[index]["move"], moves[index]["best"])
    ]
    page.locator("#moments button").nth(moments.index(pushes[0])).click()
    settle(page)

    def shape(selector):
        return page.locator(f"{selector} .sign").first.evaluate("""sign =>
            [sign.getAttribute("d"), getComputedStyle(sign.previousSibling).strokeDasharray]""")

    played, better = shape("#board .played"), shape("#board .better")
    assert played[0] != better[0]
    assert played[1] != better[1]
    assert [shape("#legend .played"), shape("#legend .better")] == [played, better]


def test_after_trying_the_better_move_there_is_a_way_back(page):
    moves, moments = review(page, TONGA_GAME)
    page.locator("#moments button").nth(1).click()
    settle(page)
    click(page, moves[moments[1]]["best"])
    assert len(linked(page).moves) == moments[1] + 1
    page.click("#back-to-review")
    expect(page.locator("#headline")).to_contain_text("Key moment 2")
    assert linked(page).moves == TONGA_GAME.moves
    expect(page.locator("#back-to-review")).to_be_hidden()


def test_a_pass_is_spelt_out(page):
    moves, _ = review(page, BALLS_GAME)
    index = next(n for n, m in enumerate(moves) if (m["move"], m["label"]) == ("pass", "blunder"))
    page.click("#all-moves")
    page.locator("#moves button").nth(index).click()
    expect(page.locator("#legend .played")).to_have_text("Played: pass, with no push")
    expect(page.locator("#board .sign")).to_have_count(1)


@BOTH_GAMES
@pytest.mark.parametrize(("width", "height"), [(360, 640), (320, 568), (667, 375)])
def test_a_phone_shows_a_key_moments_position_and_words_together(page, record, width, height):
    page.set_viewport_size({"width": width, "height": height})
    review(page, record, names=["Ana", "Bo"])
    for _ in range(2):
        for part in ("#board", "#status"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        page.locator("#moments button").last.dispatch_event("click")
        settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_full_list_labels_every_move_and_explains_the_blunders(page):
    page.set_viewport_size({"width": 375, "height": 500})
    moves, _ = review(page, TONGA_GAME)
    blunders = [move for move in moves if move["label"] == "blunder"]
    assert blunders
    page.click("#all-moves")
    expect(page.locator("#chart svg")).to_be_in_viewport(ratio=0.99)
    labels = page.locator("#moves b").evaluate_all("all => all.map(mark => mark.ariaLabel)")
    assert labels == [move["label"] for move in moves]
    page.locator("#moves .blunder").first.click()
    expect(page.locator("#detail")).to_contain_text(f"better move is {blunders[0]['best']}")
    for kind in ("played", "better"):
        expect(page.locator(f"#board .{kind} .body").first).to_be_in_viewport()
    assert page.locator("#board [data-piece]").count() == 2 * moves.index(blunders[0])


def test_the_full_list_opens_at_the_moment_that_is_shown(page):
    page.set_viewport_size({"width": 360, "height": 640})
    review(page, BALLS_GAME)
    page.locator("#moves").evaluate("list => list.style.cssText += 'flex: 0 0 30px; min-height: 0'")
    page.locator("#moments button").last.click()
    settle(page)
    page.click("#all-moves")
    expect(page.locator("#moves [aria-current]")).to_be_in_viewport()


def test_a_game_with_no_key_moment_says_so_until_the_next_game(page):
    last_turn = tb.Tonga(4).position("wwbb/wwbb/wbwb/wb..")
    record = tb.Record(last_turn, [tb.hint(last_turn)[0].move])
    page.set_viewport_size({"width": 360, "height": 640})
    assert review(page, record)[1] == []
    expect(page.get_by_text("Well played!")).to_be_in_viewport(ratio=1)
    page.click("#again")
    expect(page.locator("#key-moments")).to_be_hidden()
    expect(page.locator("#history")).to_be_visible()
