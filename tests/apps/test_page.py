"""The page, in Chromium. tests/other_hosts runs these on the static build too."""

import io
from urllib.parse import parse_qs, urlencode, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import tonga_balls as tb

BALLS = tb.Balls().position("vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo")
MARKUP = '<img src=x onerror="boom()">'


def settle(page):
    """Waits until the page has nothing more to do, and returns its address."""
    return page.locator("body[aria-busy=false]").evaluate("() => location.href")


def visit(page, start, moves=(), seats=(), names=()):
    fields = {
        "start": tb.dumps(start),
        "moves": " ".join(map(str, moves)),
        "seats": " ".join(seats),
    }
    page.goto("./#" + urlencode(fields | {"name": names}, doseq=True))
    settle(page)


def link_fields(page):
    return parse_qs(urlsplit(settle(page)).fragment, keep_blank_values=True)


def linked(page):
    """The game that the address holds."""
    fields = link_fields(page)
    return tb.Record(tb.loads(fields["start"][0]), fields["moves"][0].split(), names=fields["name"])


def moves(page):
    return list(map(str, linked(page).moves))


def click(page, move):
    for key in str(move).split(","):
        # Still a real click of the mouse; `force` only skips waiting for frames.
        page.click("#pass" if key == "pass" else f'#board [data-key="{key}"]', force=True)


def attributes(page, selector, name):
    return set(
        page.locator(selector).evaluate_all("(all, n) => all.map(e => e.getAttribute(n))", name)
    )


def assert_shows_the_end(page, record):
    final = record.final
    assert page.locator(".score").all_inner_texts() == list(map(str, final.scores))
    assert page.locator("#moves li").count() == len(record.moves)
    assert attributes(page, "#board [data-piece]", "data-piece") == set(
        filter(final.__getitem__, final.game.cells)
    )
    winners = [record.names[seat] for seat in final.outcome.winners]
    assert page.locator(".winner .name").all_inner_texts() == winners
    expect(page.locator("#detail")).to_contain_text(f"{max(final.scores)} point")


def test_a_whole_game_of_tonga_against_a_bot(page):
    page.goto("./")
    page.get_by_label("Name of player 1").fill("Ana")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#headline")).to_have_text("Ana to move")
    while not (record := linked(page)).final.is_over:
        assert record.final.to_move == 0
        click(page, record.final.legal_moves()[-1])
    assert record.start == tb.Tonga().start()
    assert record.names == ("Ana", "Level 3 bot")
    assert_shows_the_end(page, record)


def test_a_whole_game_of_balls_for_four_with_claims(page):
    page.goto("./")
    page.get_by_role("radio", name="Balls").check()
    page.locator("[name=players]").select_option("4")
    page.get_by_label("Claims").check()
    page.select_option("#seat-1", "human")
    page.select_option("#seat-3", "level@1")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".seat")).to_have_count(4)
    # The page deals at random, and a deal that opens with a double push allows no pass.
    game, seats = linked(page).start.game, link_fields(page)["seats"][0].split()
    page.goto("about:blank")
    visit(page, game.start(1), seats=seats)
    click(page, "pass")
    expect(page.locator("#detail")).to_contain_text("Claim it")
    while not (record := linked(page)).final.is_over:
        legal = list(map(str, record.final.legal_moves()))
        assert attributes(page, ".arrow", "data-key") == set(legal) - {"pass"}
        assert page.is_visible("#pass") == ("pass" in legal)
        click(page, legal[0])
    assert record.start.game == tb.Balls(4, claims=True)
    assert_shows_the_end(page, record)
    page.click("#again")
    expect(page.locator("#moves li")).to_have_count(0)


def test_the_menu_offers_a_person_and_ten_levels(page):
    page.goto("./")
    options = page.locator("#seat-1 option")
    expect(options).to_have_count(11)
    players = options.evaluate_all("all => all.map(option => option.value)")
    assert players == ["human", *(f"level@{level}" for level in range(1, 11))]
    expect(options.filter(has_text="strongest")).to_have_count(1)


@pytest.mark.parametrize("name", ["Random bot", "Greedy bot", "MCTS bot", "Expert bot"])
def test_a_bot_that_the_menu_lacks_plays_from_a_file_and_its_link(page, tmp_path, name):
    record = tb.Record(tb.Tonga(4).start(), [], names=[name, "Ana"])
    tb.write_records(file := tmp_path / "game.txt", [record])
    visit(page, BALLS)
    page.set_input_files("#file", file)
    expect(page.locator("#headline")).to_have_text("Ana to move")
    page.reload()
    click(page, linked(page).final.legal_moves()[0])
    assert len(moves(page)) == 3


def test_the_black_stones_places_are_shown(page):
    visit(page, tb.Tonga.taiji().start(), ["e5,e6"])
    click(page, "d5")
    assert attributes(page, ".partner", "data-key") == {"c5", "d4", "d6"}


def test_balls_slide_after_a_swipe(page):
    page.emulate_media(reduced_motion="no-preference")
    visit(page, BALLS)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = [];
        Element.prototype.animate = function (...how) {
            window.moved.push(this.dataset.piece);
            return animate.apply(this, how);
        };
    }""")
    page.drag_and_drop('#board [data-piece="g4"]', '#board [data-piece="e4"]', force=True)
    assert moves(page) == ["4L"]
    assert page.evaluate("moved")[:3] == list(BALLS.preview("4L").slides)


def test_with_legal_moves_hidden_a_wrong_push_is_explained(page):
    visit(page, BALLS)
    page.uncheck("#show-legal")
    click(page, "1L")
    expect(page.locator("#notice")).to_contain_text("1L")
    assert moves(page) == []


def test_undo_hint_and_looking_back(page):
    visit(page, BALLS, seats=["human", "greedy"])
    click(page, "4L")
    assert len(moves(page)) == 2
    page.click("#undo")
    assert moves(page) == []
    page.click("#redo")
    assert len(moves(page)) == 2
    page.click("#undo")
    assert moves(page) == []
    page.click("#hint")
    expect(page.locator("#detail")).to_contain_text("It takes")
    page.click(".arrow.hinted")
    old_line = moves(page)
    page.click("#first")
    expect(page.locator("#headline")).to_have_text("The start")
    assert moves(page) == old_line
    click(page, other := next(move for move in ("4L", "4R") if move != old_line[0]))
    assert moves(page)[0] == other
    page.go_back()
    expect(page.locator("#moves li").first).to_contain_text(old_line[0])


def test_undo_while_a_bot_thinks_drops_its_move(page):
    visit(page, tb.Tonga().start(), seats=["human", "mcts"])
    click(page, "e5,e6")
    expect(page.locator("#headline")).to_contain_text("thinking")
    page.click("#undo")
    assert moves(page) == []
    expect(page.locator("#headline")).to_have_text("White to move")


def test_the_keyboard_is_enough(page):
    visit(page, tb.Tonga().start())
    for key in ["Tab"] * 4 + ["Enter", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    assert moves(page) == ["e5,e6"]
    for key in ["ArrowLeft", " ", "ArrowDown", " "]:
        page.keyboard.press(key)
    assert moves(page) == ["e5,e6", "d6,d5"]
    page.keyboard.press("u")
    assert moves(page) == ["e5,e6"]
    page.get_by_label("Type a move").fill("A1 A2")
    page.keyboard.press("Enter")
    assert moves(page) == ["e5,e6", "a1,a2"]


SHORTCUTS = ["undo", "redo", "hint", "pass", "new-game", "show-rules", "back", "forward"]
US_PLACES = "KeyU KeyY KeyH KeyP KeyN KeyR Comma Period"


@pytest.mark.parametrize(
    ("typed", "places", "pressed"),
    [
        pytest.param("кщгзхирл", US_PLACES, SHORTCUTS, id="Bulgarian"),
        pytest.param("КЩГЗХИРЛ", US_PLACES, SHORTCUTS, id="Bulgarian capitals"),
        pytest.param("UYHPNR,.", US_PLACES, SHORTCUTS, id="capitals"),
        pytest.param("uyhpnr,.", "KeyF KeyT KeyJ KeyR KeyL KeyO KeyW KeyE", SHORTCUTS, id="Dvorak"),
        pytest.param("gfdlbwv", "KeyU KeyY KeyH KeyP KeyN Comma Period", [], id="Dvorak's others"),
        pytest.param(",;.:", "KeyM Comma Comma Period", ["back", "forward"], id="AZERTY"),
    ],
)
def test_the_shortcuts_work_on_any_layout(page, typed, places, pressed):
    visit(page, BALLS)
    page.evaluate(
        """(ids) => {
            window.pressed = [];
            const onclick = ({ target }) => pressed.push(target.id);
            for (const id of ids) {
                const ready = { hidden: false, disabled: false, onclick };
                Object.assign(document.getElementById(id), ready);
            }
        }""",
        SHORTCUTS,
    )
    for key, code in zip(typed, places.split(), strict=True):
        for target in ("#board", "#typed input"):
            page.dispatch_event(target, "keydown", {"key": key, "code": code})
    assert page.evaluate("pressed") == pressed


def test_the_arrow_keys_go_round_the_pushes(page):
    visit(page, BALLS)
    for key in ["Tab"] * 4 + ["ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    assert moves(page) == ["4R"]


def test_a_link_and_a_file_restore_the_game_and_names_stay_text(page, tmp_path):
    record = tb.Record(BALLS, ["4L"], names=[MARKUP, "Ана & co"])
    visit(page, record.start, record.moves, names=record.names)
    page.reload()
    assert linked(page) == record
    assert page.locator(".name").all_inner_texts() == list(record.names)
    with page.expect_download() as download:
        page.click("#download")
    assert list(tb.read_records(download.value.path())) == [record]

    other = tb.Record(tb.Tonga(5).start(), ["c3,c4"], names=["A", MARKUP])
    tb.write_records(tmp_path / "two.jsonl", [record, other])
    page.set_input_files("#file", tmp_path / "two.jsonl")
    page.locator("#chooser li button").last.click()
    assert linked(page) == other
    assert page.locator("img[src=x]").count() == 0


def test_a_bad_link_and_a_bad_file_are_explained(page, tmp_path):
    page.goto("./#start=nonsense")
    expect(page.locator("#notice")).to_contain_text("That link holds no game")
    (tmp_path / "slip.txt").write_text("Game: Tonga\ne5,e5")
    page.set_input_files("#file", tmp_path / "slip.txt")
    expect(page.locator("#notice")).to_contain_text("Cannot open slip.txt: line 2")


@pytest.mark.parametrize("seats", [["nobody", "human"], ["greedy", "nobody"]])
def test_an_unknown_bot_is_not_said_to_be_thinking(page, seats):
    visit(page, BALLS, seats=seats)
    expect(page.locator("#notice")).to_contain_text("nobody")
    expect(page.locator("#headline")).to_have_text(f"Player {seats.index('nobody') + 1} to move")
    expect(page.locator("#detail")).to_have_text("This bot could not move.")


def test_two_people_play_by_sending_each_other_the_link(page):
    visit(page, tb.Tonga(4).start(), seats=["human", "human"], names=["Ана", "Bo & co"])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    mover, waiting = page, page.context.new_page()
    while not (record := linked(mover)).final.is_over:
        click(mover, record.final.legal_moves()[0])
        settle(mover)
        mover.click("#copy")
        expect(mover.locator("#notice")).to_contain_text("Link copied")
        waiting.goto(mover.evaluate("navigator.clipboard.readText()"))
        expect(waiting.locator("#moves li")).to_have_count(len(record.moves) + 1)
        mover, waiting = waiting, mover
    assert record.names == ("Ана", "Bo & co")
    assert_shows_the_end(mover, record)
    assert_shows_the_end(waiting, record)


def test_a_link_that_is_copied_while_the_balls_slide_has_that_move(page):
    page.emulate_media(reduced_motion="no-preference")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, BALLS)
    click(page, "4L")
    page.dispatch_event("#copy", "click")
    expect(page.locator("#notice")).to_contain_text("Link copied")
    assert "moves=4L" in page.evaluate("navigator.clipboard.readText()")


def test_among_two_people_resign_says_who_would(page):
    for second, label in [("human", "Resign as Ana"), ("greedy", "Resign")]:
        page.goto("about:blank")
        visit(page, BALLS, seats=["human", second], names=["Ana", "Bo"])
        expect(page.locator("#resign")).to_have_text(label)


def test_a_refused_new_game_is_seen_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 560})
    page.goto("./")
    page.get_by_text("Head starts").click()
    page.locator("#head-starts input").first.fill("101")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(problem := page.locator("#setup .problem")).to_contain_text("from 0 to 100 points")
    box, buttons = problem.bounding_box(), page.locator("#setup .buttons").bounding_box()
    assert 0 <= box["y"] < box["y"] + box["height"] <= buttons["y"]


def test_the_end_explains_the_tie_break(page):
    board = (
        ".bwb.wbbw/wwbwbwwbb/bbbwwbbww/wbww.wbwb/bwbbbbwwb/wwbww.wwb/bbwwbbbbw/bwwbbwbw./wb.w.wbwb"
    )
    visit(page, tb.Tonga().position(board))
    expect(page.locator("#status")).to_contain_text("Black wins on the tie-break")
    expect(page.locator("#status")).to_contain_text("the fourth island decides: 4 to 3")


@pytest.mark.parametrize("game", [tb.Tonga(11), tb.Balls(4, size=9, claims=True)], ids=repr)
def test_everything_fits_a_phone(page, game):
    page.set_viewport_size({"width": 320, "height": 640})
    visit(page, game.start(1), names=["W" * 40] * game.players)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for button in ("#show-rules", "#new-game"):
        page.click(button)
        assert page.locator("dialog[open]").evaluate("e => e.scrollWidth <= e.clientWidth")
        page.keyboard.press("Escape")


@pytest.mark.parametrize("game", [tb.Tonga(11), tb.Balls(4, size=9, claims=True)], ids=repr)
@pytest.mark.parametrize(("width", "height"), [(667, 375), (375, 667), (568, 320), (320, 568)])
def test_a_phone_shows_the_whole_board_and_all_scores(page, game, width, height):
    page.set_viewport_size({"width": width, "height": height})
    visit(page, game.start(1))
    parts = page.locator("#board svg").first, *page.locator(".score").all()
    assert len(parts) == 1 + game.players
    for box in (part.bounding_box() for part in parts):
        assert 0 <= box["x"] < box["x"] + box["width"] <= width
        assert 0 <= box["y"] < box["y"] + box["height"] <= height
    assert parts[0].bounding_box()["height"] > 0.7 * min(width, height)


@pytest.mark.parametrize(
    "game", [tb.Balls(2, colors=4), tb.Balls(3), tb.Balls(4, size=9, colors=8)], ids=repr
)
def test_the_trays_on_a_phone_show_the_way_to_three(page, game):
    record = tb.simulate(game, 1, seed=1).replay(0)
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, record.start, record.moves)
    expect(page.locator(".tray")).to_have_count(game.players)
    for tray, counts in zip(page.locator(".tray").all(), record.final.trays, strict=True):
        expect(tray).to_be_in_viewport(ratio=1)
        slots = tray.locator(".slot").evaluate_all("""all => all.map(slot => [
            Number(slot.innerText),
            slot.querySelectorAll(".pips .filled").length,
            slot.querySelectorAll(".pips i").length,
        ])""")
        assert slots == [[count, count % 3, 3] for count in counts]
    widths = page.locator(".pips i").evaluate_all(
        "all => all.map(pip => pip.getBoundingClientRect().width)"
    )
    assert min(widths) >= 5.5
    expect(page.locator("#actions")).to_be_in_viewport(ratio=1)


def test_a_head_start_a_resignation_and_another_game(page):
    page.set_viewport_size({"width": 667, "height": 375})
    page.goto("./")
    start = page.get_by_role("button", name="Start", exact=True)
    expect(start).to_be_in_viewport(ratio=1)
    page.get_by_label("Name of player 1").fill("Ana")
    page.select_option("#seat-1", "human")
    page.get_by_text("Head starts").click()
    page.locator("#head-starts input").first.fill("3")
    start.click()
    expect(page.locator(".score")).to_have_text(["3", "0"])
    settle(page)
    click(page, "e5,e6")
    settle(page)
    page.click("#resign")
    expect(page.locator("#detail")).to_have_text("Black resigned.")
    page.reload()
    expect(page.locator("#headline")).to_have_text("Ana wins")
    with page.expect_download() as download:
        page.click("#download")
    assert next(tb.read_records(download.value.path())).ending == ("resignation", 1)
    page.click("#undo")
    expect(page.locator("#headline")).to_have_text("Black to move")
    page.click("#redo")
    page.click("#again")
    expect(page.locator(".name")).to_have_text(["White", "Ana"])
    assert linked(page).start.game.head_start == (0, 3)


def test_an_opened_file_keeps_its_tags_and_its_ending(page, tmp_path):
    names, tags = ["Level 3 bot", "Bo"], {MARKUP: "a=b&c", "__proto__": ""}
    record = tb.Record(BALLS, [], names=names, tags=tags).end("forfeit", 0)
    tb.write_records(file := tmp_path / "game.txt", [record])
    visit(page, tb.Tonga().start())
    page.set_input_files("#file", file)
    expect(page.locator("#headline")).to_have_text("Bo wins")
    page.reload()
    settle(page)
    with page.expect_download() as download:
        page.click("#download")
    assert list(tb.read_records(download.value.path())) == [record]


def test_a_screen_reader_gets_every_ball_and_tray(page):
    visit(page, BALLS, ["4L"])
    for name in ("a7, violet", "g4, empty", "Tray: 3 blue and 2 green", "Tray: empty"):
        expect(page.get_by_role("img", name=name, exact=True)).to_have_count(1)


def test_a_link_keeps_an_ending_of_several_seats(page, tmp_path):
    record = tb.Record(tb.Balls(3).start(1), [], names=["Ana", "Bo", "Cy"]).end("time", (0, 2))
    tb.write_records(file := tmp_path / "game.txt", [record])
    visit(page, tb.Tonga().start())
    page.set_input_files("#file", file)
    expect(page.locator("#headline")).to_have_text("Bo wins")
    page.reload()
    expect(page.get_by_text("Ana and Cy ran out of time.").first).to_be_visible()


@pytest.mark.parametrize("move", ["2L", "6R", "bU", "fD", None])
def test_a_png_shows_the_board_that_a_browser_draws(page, move):
    state = (
        tb.Balls(size=9).start(1) if move else tb.simulate(tb.Tonga(), 1, seed=1).replay(0).final
    )
    page.set_content(f"<body style='margin: 0'>{tb.render.svg(state, last_move=move)}")
    (left, top), side = tb.render.layout(state.game).corner, 9 * 48
    drawn, painted = (
        np.array(
            Image.open(io.BytesIO(png))
            .convert("RGB")
            .crop((left, top, left + side, top + side))
            .reduce(6),
            int,
        )
        for png in (page.screenshot(), tb.render.png(state, last_move=move, scale=1))
    )
    # Only Tonga has digits on its cells, and a browser has its own font for those.
    assert np.quantile(abs(drawn - painted), 1 if move else 0.99) <= 8
