"""What only the page that has a server can meet."""

import tonga_balls as tb
from apps.test_page import click, moves, visit


def test_a_move_that_the_server_missed_can_be_asked_for_again(page):
    visit(page, tb.Tonga().start(), seats=["human", "level@3"])
    page.route("**/api/bot", lambda route: route.abort(), times=1)
    click(page, "e5,e6")
    page.get_by_role("button", name="Try again").click()
    assert len(moves(page)) == 2
