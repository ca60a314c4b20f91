"""Pictures of records, and the parts from which a game is animated."""

import io
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image

import tonga_balls as tb

BALLS = tb.simulate(tb.Balls(3, size=5), 1, seed=1).replay(0).undo(6)
TONGA = tb.simulate(tb.Tonga(5), 1, seed=1).replay(0).undo(3)


def image(png):
    return Image.open(io.BytesIO(png))


def named(record, names):
    return tb.Record(record.start, record.moves, names=names)


def words(svg):
    return list(ET.fromstring(svg).itertext())


@pytest.mark.parametrize("draw", [tb.render.svg, tb.render.png])
@pytest.mark.parametrize("record", [TONGA, BALLS, BALLS.end("time", 1)], ids=lambda _: "")
def test_a_record_is_drawn_with_its_last_move_and_its_outcome(draw, record):
    assert draw(record) == draw(record.final, last_move=record.moves[-1], outcome=record.outcome)
    assert draw(record) != draw(record.final, outcome=record.outcome)
    assert draw(record) != draw(record.undo() if record.ending else record.end("agreement"))


@pytest.mark.parametrize("record", [TONGA, BALLS, named(BALLS, ["Ana", "", "Cy"])], ids=repr)
def test_a_picture_calls_a_seat_what_the_view_calls_it(record):
    view = tb.view(record)
    assert view["picture"] == tb.render.svg(record) == record._repr_svg_()
    assert set(view["names"]) <= set(words(view["picture"]))


@pytest.mark.parametrize("name", ['<script a="1">&amp;</script>', "]]>", "Ана " * 500, "李"])
def test_a_name_stays_text(name):
    svg = tb.render.svg(named(TONGA, [name, "a\0\x1b\ud800"]))
    assert {name, "a\ufffd\ufffd\ufffd"} <= set(words(svg))
    assert "<script" not in svg


def test_a_png_and_a_flat_svg_have_no_names():
    record = named(BALLS, ["Ana", "李", "Cy"])
    assert tb.render.png(record) == tb.render.png(BALLS)
    assert tb.render.svg(record, flat=True) == tb.render.svg(BALLS, flat=True)


def test_a_bare_board_has_no_pieces():
    for record in (TONGA, BALLS):
        svg = tb.render.svg(record, pieces=False)
        assert "data-cell" in svg
        assert not any(part in svg for part in ("data-piece", '"island"', "last-move"))


@pytest.mark.parametrize("scale", [1, 2])
def test_the_pieces_laid_on_the_bare_board_make_the_picture(scale):
    game, layout = BALLS.start.game, tb.render.layout(BALLS.start.game)
    board = image(tb.render.png(BALLS, pieces=False, scale=scale))
    for cell in filter(BALLS.final.__getitem__, game.cells):
        piece = image(tb.render.piece(game, BALLS.final[cell], scale=scale))
        assert piece.size == (layout.cell_size * scale,) * 2
        corner = (int(at * scale - piece.width / 2) for at in layout.center(cell))
        board.alpha_composite(piece, tuple(corner))
    whole = image(tb.render.png(BALLS.final, scale=scale))
    assert abs(np.array(board, int) - np.array(whole, int)).max() <= 3


def test_a_piece_is_asked_for_by_its_letter_or_its_name():
    white = tb.render.piece(tb.Tonga(), "w")
    assert white == tb.render.piece(tb.Tonga(), "White") != tb.render.piece(tb.Tonga(), "b")
    assert image(white).getpixel((0, 0))[3] == 0
    with pytest.raises(ValueError, match="color must be one of the letters 'roygbv'"):
        tb.render.piece(tb.Balls(), "pink")


def test_an_arrow_lies_where_it_is_drawn_and_where_a_click_means_its_push():
    state = tb.Balls(size=5).position("/".join(["....."] * 5))
    layout = tb.render.layout(state.game)
    for action in range(state.game.num_actions - 1):
        move = state.move(action)
        x, y = layout.arrow(move)
        assert layout.move_at(x, y) == move
        assert layout.arrow(action) == layout.arrow(str(move)) == (x, y)
        drawn = image(tb.render.png(state, last_move=move, scale=1))
        beside = (x, y + 11) if move.way in "LR" else (x + 11, y)
        assert drawn.getpixel(tuple(map(int, beside))) == (255, 176, 32, 255)
        lit = [c for c in state.game.cells if drawn.getpixel(layout.center(c))[0] > 80]
        assert lit == [cell for cell in state.game.cells if move.line in cell]
    assert layout.arrow("pass") is tb.render.layout(tb.Tonga()).arrow("e5,e6") is None
    with pytest.raises(tb.IllegalMoveError, match="off the 5x5 board"):
        layout.arrow("7L")
