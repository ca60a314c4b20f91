"""Clicks and drags on a picture of Balls."""

import pytest

import tonga_balls as tb

LAYOUT = tb.render.layout(tb.Balls())


def beside(cell, right, down):
    x, y = LAYOUT.center(cell)
    return x + right * LAYOUT.cell_size, y + down * LAYOUT.cell_size


@pytest.mark.parametrize(
    ("cell", "right", "down", "move"),
    [("a2", 1, 0, "2R"), ("g6", -1, 0, "6L"), ("b7", 0, 1, "bD"), ("f1", 0, -1, "fU")],
)
def test_a_push_goes_away_from_a_click_and_along_a_drag(cell, right, down, move):
    assert str(LAYOUT.move_at(*beside(cell, -0.8 * right, -0.8 * down))) == move
    assert str(LAYOUT.swipe(LAYOUT.center(cell), beside(cell, 2 * right + 0.6, 2 * down))) == move


def test_where_no_push_is_meant():
    points = [LAYOUT.center("d4"), beside("a1", -0.8, 0.8), beside("d1", 0, 2), (-1e9, 99)]
    assert [LAYOUT.move_at(*point) for point in points] == [None] * 4
    assert LAYOUT.swipe(LAYOUT.center("d4"), beside("d4", 0.1, 0.1)) is None
    assert LAYOUT.swipe(beside("d1", 0, 2), LAYOUT.center("d4")) is None
    assert tb.render.layout(tb.Tonga(7)).move_at(*beside("a2", -0.8, 0)) is None
