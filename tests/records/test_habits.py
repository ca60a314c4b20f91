"""Habits from spreadsheets and chess records, files with faults, and pipes."""

import io
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import tonga_balls as tb
from endless import Endless
from processes import PATIENCE

MOVES = ["a1,b2", "c1,b1", "c3,c2", "a3,b3"]
WHOLE = tb.Record(tb.Tonga(3).start(), MOVES)
HEAD = "Game: Tonga size=3\n"
TEXT = HEAD + " ".join(MOVES) + "\nResult: 3-4\n"
JSONL = json.dumps({"game": "tonga", "rules": {"size": 3}, "moves": MOVES}) + "\n"


def read(text, **options):
    return list(tb.read_records(io.BytesIO(text.encode()), **options))


@pytest.mark.parametrize("header", [[], [["Move", "White", "Black"]], [["No.", "white", "black"]]])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("padding", [0, 2])
def test_a_sheet(header, delimiter, padding):
    rows = [[str(number), *move.split(",")] for number, move in enumerate(MOVES, 1)]
    lines = [[HEAD.strip(), "", ""], *header, *rows]
    assert read("\r\n".join(delimiter.join(row + [""] * padding) for row in lines)) == [WHOLE]


@pytest.mark.parametrize(
    "text",
    [
        HEAD + '1,"a1,b2"\n2,"c1,b1"\n3,"c3,c2"\n4,"a3,b3"',
        HEAD + "Date: 2026.01.02\nEvent: Club night\n1. a1,b2! c1,b1?! 2. c3,c2 a3,b3??",
        '[Event "Club"]\n[Game "Tonga size=3"]\n[Date "2026.01.02"]\n\na1,b2 c1,b1 c3,c2 a3,b3 0-1',
        HEAD + "a1,b2 {see #3: c1,c2} c1,b1 {two\nGame: lines} c3,c2 a3,b3",
    ],
)
def test_habits_change_nothing(text):
    assert [tb.Record(record.start, record.moves) for record in read(text)] == [WHOLE]


@pytest.mark.parametrize("word", ["3. resign", "resigns", "Resign"])
def test_a_resignation_ends_the_game(word):
    assert read(f"{HEAD}1. a1,b2 2. c1,b1 {word}") == [WHOLE.undo(2).end("resignation")]


@pytest.mark.parametrize(
    "board",
    [
        "w,b,\n,,\n,,",
        "w;b;\r\n;;\r\n;;\r\n",
        "w\tb\t\n\t\t\n\t\t\n",
        "| w | b |   |\n|   |   |   |\n|   |   |   |",
        "|   | a | b | c |\n|---|:-:|---|---|\n| 3 | w | b |   |\n| 2 | | | |\n| 1 | | | |",
    ],
)
def test_a_board_from_a_sheet(board):
    assert tb.Tonga(3).position(board).board == "wb./.../..."


def test_collecto_is_balls():
    assert read("Game: Collecto\nSeed: 1")[0].start == tb.Balls().start(1)


def test_any_path_like_picks_the_form_by_its_ending(tmp_path):
    class Place:
        def __fspath__(self):
            return str(tmp_path / "p.jsonl")

    tb.write_records(Place(), [WHOLE])
    assert json.loads((tmp_path / "p.jsonl").read_text())["moves"] == MOVES


@pytest.mark.parametrize("game", [TEXT, JSONL])
def test_a_game_from_a_pipe_comes_as_soon_as_it_is_whole(game):
    out, into = os.pipe()
    with ThreadPoolExecutor(1) as pool, open(out, "rb") as reader, open(into, "wb", 0) as writer:
        games = tb.read_records(reader)
        for _ in range(2):
            writer.write(game.encode())
            assert pool.submit(next, games).result(PATIENCE) == WHOLE


@pytest.mark.parametrize("game", [TEXT, JSONL])
@pytest.mark.parametrize(
    ("right", "wrong", "kind"),
    [
        ("c1,b1", "a1,b1", tb.IllegalMoveError),
        ("c1,b1", "what", tb.ParseError),
        ("onga", "ango", tb.ParseError),
        ("c1,b1", 'c1,b1" {[', tb.ParseError),
    ],
)
def test_a_fault_hides_no_other_game(game, right, wrong, kind):
    faults, text = [], game + game.replace(right, wrong) + game
    assert read(text, on_error=faults.append) == [WHOLE, WHOLE]
    assert list(map(type, faults)) == [kind]
    with pytest.raises(kind):
        read(text)


@pytest.mark.parametrize("header", ["Game Tonga", "Gmae: Tonga", "Game; Tonga size=3", "Tonga"])
@pytest.mark.parametrize("before", [TEXT, HEAD + " ".join(MOVES) + "\n", HEAD + "a1,b2\n"])
def test_a_damaged_header_costs_only_its_own_game(before, header):
    faults, (expected,) = [], read(before)
    assert read(f"{before}{header}\na1,b2\n{TEXT}", on_error=faults.append) == [expected, WHOLE]
    assert len(faults) == 1


@pytest.mark.parametrize("before", [TEXT, HEAD + " ".join(MOVES) + "\n"])
@pytest.mark.parametrize("stray", ["Round two", "Speil: 2"])
def test_stray_words_after_a_whole_game_do_not_cost_it(before, stray):
    faults = []
    assert read(f"{before}{stray}\n{TEXT}", on_error=faults.append) == [WHOLE, WHOLE]
    assert len(faults) == 1


def test_a_sheets_error_cell_hides_no_move():
    with pytest.raises(tb.ParseError, match=r"line 3: .* spreadsheet's error, #REF!"):
        read(HEAD + "1,a1,b2\n#REF!,c1,b1\n3,c3,c2")


@pytest.mark.parametrize("other", ["null", "12", '"a game"', "[1, {}]"])
@pytest.mark.parametrize("comma", [",", ",\n"])
def test_a_value_that_is_no_game_hides_no_other_in_its_array(other, comma):
    faults, game = [], JSONL.strip()
    assert read(f"[{comma.join([game, other, game])}]", on_error=faults.append) == [WHOLE] * 2
    assert ["expected a game as a JSON object" in str(fault) for fault in faults] == [True]


def test_a_broken_object_is_not_followed_to_the_end_of_an_endless_file():
    faults = []

    def stop_at_many(fault):
        faults.append(fault)
        if len(faults) == 100:
            raise fault

    with pytest.raises(tb.ParseError, match="line 100: JSON may be nested"):
        next(tb.read_records(io.BufferedReader(Endless(b"", b'{"game":\n')), on_error=stop_at_many))
