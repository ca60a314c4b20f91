"""Files as people type and save them, and the faults that they make."""

import codecs
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tonga_balls as tb

MOVES = ["a1,b2", "c1,b1", "c3,c2", "a3,b3"]
TONGA = tb.Record(tb.Tonga(3).start(), MOVES, names=["Ana", "Boris"])
HEAD = "Game: Tonga size=3\nNames: Ana, Boris\n"
TEXT = HEAD + "Moves:\n1. a1,b2 2. c1,b1\n3. c3,c2 4. a3,b3\nResult: 3-4, seat 1 wins\n"
FIELDS = {"game": "tonga", "rules": {"size": 3}, "names": ["Ana", "Boris"], "moves": MOVES}
JSONL = json.dumps(FIELDS) + "\n"
BOARD = "r.o.r/...../...../...../....."
BALLS = tb.Record(tb.Balls(size=5).position(BOARD), ["cD", "5L"])


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return list(tb.read_records(io.BytesIO(data), **options))


def jsonl(**changes):
    return json.dumps(FIELDS | changes) + "\n"


@pytest.mark.parametrize(
    "moves",
    [
        "A1 B2 C1 B1 C3 C2 A3 B3",
        "a1b2, c1b1; c3-c2\ta3/b3",
        "1.a1,b2 c1,b1\n2.c3, c2 a3 \N{EN DASH} b3",
        "1) a1,b2\n\n2: c1,b1 # hm: no\n  3 c3,c2 {so, 4. b3,a3?}\n4... a3,b3",
        "MOVES : a1,b2 c1,b1\n c3,c2\u00a0a3,b3 ",
    ],
)
def test_tonga_moves(moves):
    assert read(HEAD + moves) == [TONGA]


@pytest.mark.parametrize(
    "moves", ["cD 5L", "c down 5 left", "1. C-D 2. 5 L", "1 c d\n2 5 Left", "1. down c, 2. 5_l"]
)
@pytest.mark.parametrize(
    "board", [BOARD, "\n" + BOARD.upper().replace("/", "\n\t"), f"\n{BALLS.start}".split("\n\n")[0]]
)
def test_balls_boards_and_moves(board, moves):
    assert read(f"game: balls, size = 5\nboard: {board}\n{moves}") == [BALLS]


def test_a_row_with_its_rank_is_not_taken_for_a_push():
    (record,) = read("Game: Balls size=5\nBoard:\n5 ....r\n4 r....\n3 .....\n2 .....\n1 .....")
    assert (record.start.board, record.moves) == ("....r/r..../...../...../.....", ())


def test_a_seed_stands_for_its_deal():
    assert read("Game: Balls players=3\nSeed: 7")[0].start == tb.Balls(3).start(7)


def test_taiji_is_known_by_name():
    assert read("Game: Taiji size=7")[0].start.game == tb.Tonga.taiji(7)


@pytest.mark.parametrize(
    "result",
    ["3-4", "3 : 4", "Boris wins", "black", "Seat 1 won (3\N{EN DASH}4)", "3-4, Black wins."],
)
def test_results(result):
    assert read(f"{HEAD}{' '.join(MOVES)}\nResult: {result}") == [TONGA]


@pytest.mark.parametrize("clean", [TEXT, JSONL], ids=["text", "jsonl"])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "  \n\n# a note\n").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: f"```\n{text}```\n".encode(),
        lambda text: f"[Club night]\nDate: 3 May\n=====\n\n{text}".encode(),
        lambda text: f"Format: tonga-balls 1\nClub night\n{text}".encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: f"Café\n# Jesús\n{text}".encode("cp1252"),
    ],
)
def test_how_a_file_is_saved_does_not_matter(clean, change):
    assert read(change(clean * 300)) == [TONGA] * 300


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jesús", "cp1252"),
        ("Ян Петров", "cp1251"),
        ("Michał", "cp1250"),
        ("Ana", "utf-16-le"),
        ("Ana", "utf-16-be"),
        ("李", "utf-32"),
    ],
)
@pytest.mark.parametrize("clean", [TEXT, JSONL], ids=["text", "jsonl"])
def test_another_encoding_is_read_when_it_is_given_and_never_guessed(clean, name, encoding):
    text = clean.replace("Ana", name) * 1000
    for saved in (encoding, "utf-8-sig")[: 1 if encoding == "utf-32" else 2]:
        records = read(text.encode(saved), encoding=encoding)
        assert [record.names for record in records] == [(name, "Boris")] * 1000
    with pytest.raises(tb.ParseError, match=r"^line [12]: .*give its encoding.*save it as UTF-8"):
        read(text.encode(encoding))


def test_bytes_that_are_no_text_may_lie_in_what_is_skipped():
    text = TEXT.replace("Boris", "Boris # olé").replace("c1,b1", "c1,b1 {¡sí!}")
    assert read(text.encode("cp1252")) == [TONGA]


@pytest.mark.parametrize("format", ["text", "jsonl"])
@pytest.mark.parametrize("length", [255, 65_500, 70_000])
def test_a_long_name_comes_back(format, length):
    record, file = tb.Record(TONGA.start, [], names=["a" * length + "é" * 50, "é"]), io.BytesIO()
    tb.write_records(file, [record], format=format)
    assert read(file.getvalue()) == [record]


def test_indented_json_and_arrays():
    assert read(json.dumps(FIELDS, indent=2) * 2) == [TONGA] * 2
    assert read(json.dumps([FIELDS] * 2, indent=2)) == [TONGA] * 2
    assert read("[]") == read("") == read("# nothing yet\n") == []


FAULTS = [
    (TEXT.replace("c3,c2", "a1,c2"), tb.IllegalMoveError, 5, "move 3"),
    (TEXT.replace("c3,c2", "c1"), tb.ParseError, 5, "move 3"),
    (TEXT.replace("c1,b1", "c1,b1 oops"), tb.ParseError, 4, "oops"),
    (TEXT.replace("c1,b1", "c1,b1 7"), tb.ParseError, 4, "'7'"),
    (TEXT + "c3,c2", tb.IllegalMoveError, 7, "move 5"),
    (TEXT.replace("seat 1", "seat 0"), tb.ParseError, 6, "give '3-4, seat 1 wins'"),
    (TEXT.replace("3-4", "5-4"), tb.ParseError, 6, "5-4"),
    (TEXT.replace(" 4. a3,b3", ""), tb.ParseError, 6, "give 'unfinished'"),
    (TEXT.replace("3-4, seat 1 wins", "unfinished"), tb.ParseError, 6, "'unfinished', but"),
    (TEXT.replace("3-4, seat 1 wins", "draw"), tb.ParseError, 6, "draw"),
    (TEXT.replace("seat 1 wins", "Carl wins"), tb.ParseError, 6, "cannot read the result"),
    (TEXT.replace("Ana", "Black").replace("seat 1", "Black"), tb.ParseError, 6, "more than one"),
    (TEXT.replace("Ana, ", ""), tb.ParseError, 2, "names"),
    (TEXT.replace("Ana", '"Ana'), tb.ParseError, 2, "quotes"),
    (TEXT.replace("Names", "Nmaes"), tb.ParseError, 2, "unknown field 'nmaes'"),
    (TEXT.replace("size=3", "size=30"), tb.ParseError, 1, "size"),
    (TEXT.replace("size=3", "size=big"), tb.ParseError, 1, "size"),
    (TEXT.replace("size=3", "sise=3"), tb.ParseError, 1, "no option 'sise'"),
    (TEXT.replace("size=3", "size=3 size=4"), tb.ParseError, 1, "twice"),
    (TEXT.replace("Tonga", "Chess"), tb.ParseError, 1, "unknown game"),
    (TEXT.replace("Game", "Gmae"), tb.ParseError, 2, "must come after"),
    (TEXT + TEXT.partition("\n")[2], tb.ParseError, 7, "on line 2 already"),
    ("e5,e6\n" + TEXT, tb.ParseError, 1, "must come after"),
    ("Format: tonga-balls 4\n" + TEXT, tb.ParseError, 1, "up to version 3"),
    ("\nDear diary\n", tb.ParseError, 2, "found no game"),
    ("Game: Balls\n4L", tb.ParseError, 1, "give its board"),
    (f"Game: Balls size=5\nBoard: {BOARD}\ncD\n5", tb.ParseError, 4, "'5'"),
    (f"Game: Balls size=5\nSeed: 1\nBoard: {BOARD}", tb.ParseError, 3, "keep one"),
    ("Game: Tonga size=3\n\nBoard: ww./.../...", tb.InvalidPositionError, 3, "white"),
    (f"Game: Balls\nState: {tb.dumps(TONGA.start)}", tb.ParseError, 2, "not of Balls"),
    (JSONL + jsonl(moves=["a1,b2", "a1,b2"]), tb.IllegalMoveError, 2, "move 2"),
    (json.dumps(FIELDS | {"moves": ["a1,b2"] * 3}, indent=1), tb.IllegalMoveError, 12, "move 2"),
    (JSONL + jsonl(result={"winners": [0]}), tb.ParseError, 2, "seat 0 wins"),
    (JSONL + jsonl(result=None), tb.ParseError, 2, "'unfinished', but"),
    (JSONL + JSONL[:-9] + "\n" + JSONL, tb.ParseError, 2, "not valid JSON"),
    (JSONL + JSONL[:-2], tb.ParseError, 2, "not valid JSON"),
    (JSONL[1:] + JSONL, tb.ParseError, 1, "starts with '{'"),
    (JSONL + "12\n", tb.ParseError, 2, "JSON object"),
    ("[\n" + JSONL, tb.ParseError, 1, "cut short"),
    (jsonl(moves=[1]), tb.ParseError, 1, "moves[0]: invalid type: integer `1`"),
    (jsonl(name="Ana"), tb.ParseError, 1, "unknown field `name`"),
    (jsonl(version=4, name="Ana"), tb.ParseError, 1, "up to version 3"),
    (jsonl(start={"seed": -1}), tb.ParseError, 1, "seed"),
    ('{"game": "tonga"}', tb.ParseError, 1, "missing field `moves`"),
    ('{"moves": [], "moves": []}', tb.ParseError, 1, "duplicate field `moves`"),
    ('{"tags": {"a": "", "a": ""}}', tb.ParseError, 1, "'a' is given twice"),
    ('{"a": ' + "[" * 100_000, tb.ParseError, 1, "nested"),
    ('{"start": {"seed": ' + "9" * 5000 + "}}", tb.ParseError, 1, "out of range"),
    (TEXT.replace("c3,c2", "c3\N{EN DASH}c2").encode("cp1252"), tb.ParseError, 5, "cannot decode"),
    (TEXT.replace("seat 1", "Jesús").encode("cp1252"), tb.ParseError, 6, "cannot decode"),
    (TEXT.replace("a size", "a\xa0size").encode("cp1252"), tb.ParseError, 1, "cannot decode"),
    (HEAD.encode("utf-16")[:-2] + b"\x00\xdc" * 2, tb.ParseError, 2, "cannot decode"),
]


@pytest.mark.parametrize(("content", "kind", "line", "cause"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_fault_names_its_line_and_cause(content, kind, line, cause):
    with pytest.raises(kind, match=f"^line {line}: .*{re.escape(cause)}"):
        read(content)


def test_good_games_come_before_the_fault_which_names_the_file(tmp_path):
    (tmp_path / "club").write_text(TEXT * 2000 + "Game: Tonga\nz9,z8")
    found = []
    with pytest.raises(ValueError, match="club, line 12002: "):
        found.extend(tb.read_records(tmp_path / "club"))
    assert len(found) == 2000


def samples():
    start = tb.Balls(3, size=5, claims=True).start(1)
    move = start.legal_moves()[0]
    records = [TONGA, tb.Record(start.play(move), []), tb.Record(start.play("pass"), [move])]
    for format in ("text", "jsonl"):
        file = io.BytesIO()
        tb.write_records(file, records, format=format)
        yield file.getvalue()


SCRAPS = [b"", b"\n", b'"', b"-1", b"9" * 25, b"null", b"true", b"[]", b"{}", b"1e999", b"\xd9\xa3"]


@settings(max_examples=400, deadline=None)
@given(st.sampled_from(list(samples())), st.data())
def test_a_damaged_file_is_read_or_refused_by_line(sample, data):
    parts = re.split(rb"(\w+)", sample)
    for _ in range(data.draw(st.integers(1, 3))):
        scrap = data.draw(st.sampled_from(SCRAPS + parts) | st.binary(max_size=3))
        parts[data.draw(st.integers(0, len(parts) - 1))] = scrap
    try:
        verdict = [type(record) for record in read(b"".join(parts))]
    except (tb.ParseError, tb.IllegalMoveError, tb.InvalidPositionError) as error:
        verdict = str(error)
    assert (
        re.match(r"line \d+: ", verdict)
        if isinstance(verdict, str)
        else set(verdict) <= {tb.Record}
    )
