"""Moves and boards, as people type them, mean the same as their clean forms."""

import pytest

import tonga_balls as tb
from playthroughs import landmarks
from variants import some_games

TONGA_SPELLINGS = {
    "e5,e6": ["E5 E6", "e5-e6", "e5e6", "E5,e6", " e5 , e6 ", "e5\te6", "e5;e6", "e5/e6\n"],
    "a10,b11": ["A10 B11", "a10b11", "a10 - b11"],
    "a1,a2": ["a1a2", "a 1 a 2"],
}
BALLS_SPELLINGS = {
    "4L": ["4l", "4 L", " 4-l ", "4 left", "4LEFT", "4, Left\n"],
    "4R": ["4r", "4 right"],
    "dU": ["du", "DU", "d up", "D-Up"],
    "dD": ["dd", "DD", "d down", "ddown", "D d"],
    "bD": ["bd", "B down"],
    "pass": ["PASS", " Pass "],
}


@pytest.mark.parametrize(
    ("game", "clean", "typed"),
    [
        (game, clean, typed)
        for game, spellings in [(tb.Tonga(11), TONGA_SPELLINGS), (tb.Balls(), BALLS_SPELLINGS)]
        for clean, texts in spellings.items()
        for typed in texts
    ],
)
def test_moves(game, clean, typed):
    state = game.start(0)
    assert str(state.move(state.action(typed))) == clean
    assert (typed in state.legal_moves()) == (clean in state.legal_moves())


def test_play_and_preview_read_typed_moves():
    state = tb.Tonga().start()
    assert state.play("E5 E6") == state.play("e5,e6")
    assert state.preview("E5 E6").placed == {"e5": "w", "e6": "b"}


@pytest.mark.parametrize("text", ["", "e5", "e5,", "e5,e6,e7", "e,5", "55,66", "e5,e6x", "é5,e6"])
def test_unclear_placements_are_refused(text):
    with pytest.raises(tb.ParseError):
        tb.Tonga().start().play(text)


@pytest.mark.parametrize("text", ["", "4", "d", "left", "4U", "dL", "4 up", "4L 4R", "passe"])
def test_unclear_pushes_are_refused(text):
    with pytest.raises(tb.ParseError):
        tb.Balls().start(0).play(text)


def layouts(rows):
    size = len(rows)
    files = "abcdefghijk"[:size]
    ranked = list(zip(range(size, 0, -1), rows, strict=True))
    yield "/".join(rows).upper()
    yield " / ".join(rows)
    yield "\n".join(rows)
    yield "\r\n".join(rows) + "\r\n"
    yield "\n" + "".join(f"    {row}\n" for row in rows) + "    "
    for gap in (" ", "\t", ",", ", ", ""):
        header = "   " + gap.join(files)
        lines = [f"{rank:2} {gap.join(row)}" for rank, row in ranked]
        yield "\n".join(gap.join(row) for row in rows)
        yield "\n".join(lines)
        yield "\n".join([header, *lines])
        yield "\n".join([*lines, header]).upper()
        yield "\n".join([header, *(gap.join(row) for row in rows)])
        framed = [f"{line} {rank}" for line, (rank, _) in zip(lines, ranked, strict=True)]
        yield "\n".join([header, *framed, header])


@some_games
def test_boards(game):
    for name in ("start", "middle", "over"):
        board = landmarks(game)[name].board
        for text in layouts(board.split("/")):
            assert game.position(text).board == board, text


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("1 wb.\n2 ...\n3 ...", id="ranks upside down"),
        pytest.param("3 wb.\n3 ...\n1 ...", id="a rank twice"),
        pytest.param("c b a\nw b .\n. . .\n. . .", id="files mirrored"),
        pytest.param("w b\n. . .\n. . .", id="a short row"),
        pytest.param("wb.\n...\n...\n...", id="a row too many"),
    ],
)
def test_unclear_boards_are_refused(text):
    with pytest.raises(tb.ParseError):
        tb.Tonga(3).position(text)
