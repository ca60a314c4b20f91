"""Each refusal has the right class, and names the input and the rule."""

import pickle
import re

import pytest

import tonga_balls as tb

DEAL = "vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo"
SMALL = tb.Balls(size=5, colors=6)


def small_board(top):
    return "/".join([top, *["....."] * 4])


def assert_says(error, *patterns):
    for pattern in patterns:
        assert re.search(pattern, str(error)), pattern


@pytest.mark.parametrize("kind", [tb.ParseError, tb.IllegalMoveError, tb.InvalidPositionError])
def test_errors_are_distinct_picklable_value_errors(kind):
    twin = pickle.loads(pickle.dumps(kind("why")))
    assert (type(twin), str(twin)) == (kind, "why")
    assert isinstance(twin, ValueError)
    kinds = (tb.ParseError, tb.IllegalMoveError, tb.InvalidPositionError)
    assert [other for other in kinds if isinstance(twin, other)] == [kind]


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (tb.Tonga().start().play("e5,e6"), "e6,e7", "empty|occupied|taken"),
        (tb.Tonga().start(), "a1,c1", "touch"),
        (tb.Tonga().start(), "i1,a2", "touch"),
        (tb.Tonga().start(), "a1,a1", "touch|same|two"),
        (tb.Tonga().start(), "i9,j9", "board"),
        (tb.Tonga(diagonal=False).start(), "a1,b2", "side|corner|diagonal"),
        (tb.Tonga().start(), 648, "range|0 to 647"),
        (tb.Tonga().start(), -1, "range|0 to 647"),
        (tb.Tonga().start(), 3, "board"),
        (tb.Tonga(3).position("bbw/.ww/bbw"), "a2,a1", "over"),
        (tb.Balls().position(DEAL), "1L", "move"),
        (tb.Balls().position(DEAL), "dU", "collect"),
        (tb.Balls().position(DEAL), "8L", "board"),
        (tb.Balls().position(DEAL), "pass", "claims"),
        (tb.Balls().position(DEAL), 29, "range|0 to 28"),
        (tb.Balls(claims=True).position(DEAL).play("pass").play("pass"), "pass", "passed|again"),
        (SMALL.position(small_board("r.o.r")), "5L", "second|double"),
        (SMALL.position(small_board("r.o.r")).play("cD"), "1L", "collect"),
        (SMALL.position(small_board("r....")), "5R", "over"),
    ],
)
def test_illegal_moves(state, move, rule):
    before = tb.dumps(state)
    with pytest.raises(tb.IllegalMoveError) as caught:
        state.play(move)
    assert_says(caught.value, str(move), rule)
    assert tb.dumps(state) == before


@pytest.mark.parametrize(("game", "example"), [(tb.Tonga(), r"\w\d,\w\d"), (tb.Balls(), r"\d[LR]")])
def test_an_unreadable_move_is_quoted_beside_an_example(game, example):
    with pytest.raises(tb.ParseError) as caught:
        game.start(0).play("resign")
    assert_says(caught.value, "resign", example)


@pytest.mark.parametrize(
    ("game", "move"),
    [(tb.Tonga(), tb.BallsMove("4", "L")), (tb.Balls(), tb.TongaMove("a1", "a2"))],
)
def test_a_move_of_the_other_game_is_refused(game, move):
    with pytest.raises((TypeError, tb.IllegalMoveError)):
        game.start(0).play(move)


@pytest.mark.parametrize(
    ("game", "board", "keywords", "patterns"),
    [
        (tb.Tonga(3), "ww./b../...", {}, ["2", "1", "white", "black"]),
        (tb.Tonga(3), "wb./.../...", {"to_move": 0}, ["seat|to_move"]),
        (SMALL, small_board(".rr.."), {}, ["b5", "c5", "touch"]),
        (SMALL, "...../...../...../....v/....v", {}, ["e1", "e2", "touch"]),
        (SMALL, "r.r.r/.r.r./...../...../.....", {}, ["5", "4", r"red|\br\b"]),
        (SMALL, small_board("o...."), {"trays": [[0, 2, 0, 0, 0, 0]] * 2}, [r"orange|\bo\b"]),
    ],
)
def test_impossible_positions(game, board, keywords, patterns):
    with pytest.raises(tb.InvalidPositionError) as caught:
        game.position(board, **keywords)
    assert_says(caught.value, *patterns)


@pytest.mark.parametrize(
    ("game", "board", "patterns"),
    [
        (tb.Tonga(3), ".../...", ["2", "3", "row"]),
        (tb.Tonga(3), ".../..../...", ["4", "3"]),
        (tb.Tonga(3), ".../.q./...", ["q"]),
        (SMALL, small_board("p...."), [r"\bp\b"]),
    ],
)
def test_unreadable_boards(game, board, patterns):
    with pytest.raises(tb.ParseError) as caught:
        game.position(board)
    assert_says(caught.value, *patterns)


@pytest.mark.parametrize(
    ("make", "option", "values"),
    [
        (tb.Tonga, "size", [-9, 0, 2, 12, 256 + 9]),
        (tb.Tonga, "islands", [0, 4, 256 + 3]),
        (tb.Tonga, "scoring", ["cubes"]),
        (tb.Tonga, "ties", ["coin"]),
        (tb.Tonga.taiji, "size", [3, 8, 13]),
        (tb.Balls, "players", [0, 1, 5, 256 + 2]),
        (tb.Balls, "size", [3, 6, 8, 11]),
        (tb.Balls, "colors", [0, 3, 5, 7, 12]),
    ],
)
def test_bad_options(make, option, values):
    for value in values:
        with pytest.raises(ValueError, match=f"{option}.*{value}"):
            make(**{option: value})


@pytest.mark.parametrize(("size", "colors"), [(5, 5), (5, 8), (9, 6), (9, 10)])
def test_the_number_of_colours_must_suit_the_board(size, colors):
    with pytest.raises(ValueError, match=str(colors)):
        tb.Balls(size=size, colors=colors)


DEAL = "vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo"


@pytest.mark.parametrize(
    ("state", "move", "code", "cell"),
    [
        (tb.Tonga().start().play("e5,e6"), "d6,e6", "occupied", "e6"),
        (tb.Tonga().start(), "a1,a1", "same_cell", "a1"),
        (tb.Tonga().start(), "a1,c1", "not_touching", None),
        (tb.Tonga(3).start(), "c3,d3", "off_board", "d3"),
        (tb.Tonga.taiji().start(), "a1,b2", "not_side_by_side", None),
        (tb.Tonga().start(), 9999, "out_of_range", None),
        (tb.Balls().position(DEAL), "1L", "moves_nothing", None),
        (tb.Balls().position(DEAL), "dU", "must_collect", None),
        (tb.Balls().position(DEAL), "pass", "no_claims", None),
    ],
)
def test_an_illegal_move_has_a_code_and_a_cell(state, move, code, cell):
    for play in (state.play, tb.Record(state, []).play, lambda move: tb.Record(state, [move])):
        with pytest.raises(tb.IllegalMoveError) as caught:
            play(move)
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.code, error.cell) == (code, cell)
