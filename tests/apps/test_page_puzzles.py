"""The page's puzzles. tests/other_hosts runs these too."""

from datetime import date
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import tonga_balls as tb
from apps.test_page import BALLS, click, link_fields, linked, settle, visit


def assert_sets(page, puzzle, difficulty):
    expect(page.locator("#headline")).to_contain_text("Puzzle")
    expect(page.locator("#difficulty [aria-pressed=true]")).to_have_text(str(difficulty))
    assert linked(page).start == puzzle.state


def test_the_daily_puzzle_judges_the_move(page, set_day):
    set_day(date(2030, 1, 2))
    puzzle = tb.puzzle(tb.Balls(), seed=20300102)
    key = puzzle.solution[0]
    visit(page, BALLS)
    page.click("#puzzle")
    expect(page.locator("#headline")).to_contain_text("Puzzle")
    assert linked(page).start == puzzle.state
    page.reload()
    expect(page.locator("#headline")).to_contain_text("Puzzle")
    settle(page)
    click(page, wrong := next(move for move in puzzle.state.legal_moves() if move != key))
    settle(page)
    expect(page.locator("#headline")).to_have_text(f"{wrong} does not win")
    page.click("#undo")
    settle(page)
    click(page, key)
    expect(page.locator("#headline")).to_have_text(f"{key} is the move")


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Balls()], ids=repr)
def test_the_next_puzzle_and_its_link_keep_the_chosen_difficulty(page, set_day, game):
    set_day(date(2030, 1, 2))
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, game.start(1))
    expect(page.locator("#puzzles")).to_be_hidden()
    page.click("#puzzle")
    assert_sets(page, tb.puzzle(game, seed=20300102), 2)
    expect(page.locator("#next-puzzle")).to_be_in_viewport(ratio=1)
    for difficulty in (3, 1):
        page.click(f'#difficulty [value="{difficulty}"]')
        assert_sets(page, tb.puzzle(game, seed=20300102, difficulty=difficulty), difficulty)

    seeds = {20300102}
    for _ in range(2):
        page.click("#next-puzzle")
        seeds.add(seed := int(link_fields(page)["puzzle"][0].split()[1]))
        assert_sets(page, puzzle := tb.puzzle(game, seed=seed, difficulty=1), 1)
    assert len(seeds) == 3
    for reopen in (page.reload, lambda: page.goto("./")):
        reopen()
        assert_sets(page, puzzle, 1)


def test_a_link_with_no_difficulty_has_the_usual_one(page):
    puzzle = tb.puzzle(tb.Balls(), seed=7)
    page.goto("./#" + urlencode({"start": tb.dumps(puzzle.state), "puzzle": "balls 7"}))
    assert_sets(page, puzzle, 2)


def test_a_link_with_a_bad_difficulty_opens_as_a_game(page):
    page.goto("./#" + urlencode({"start": tb.dumps(BALLS), "puzzle": "balls 7 9"}))
    assert linked(page).start == BALLS
    expect(page.locator("#puzzles")).to_be_hidden()
    page.click("#puzzle")
    expect(page.locator("#difficulty [aria-pressed=true]")).to_have_text("2")
