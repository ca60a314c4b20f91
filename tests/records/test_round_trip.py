"""What is written is read back, and a failed write harms nothing."""

import io
import json
import os
import stat
import tempfile
import tracemalloc
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tonga_balls as tb
from endless import Endless
from platforms import needs_unix_files
from samples import whole_records

FORMATS = pytest.mark.parametrize("format", ["text", "jsonl"])
GAMES = [
    tb.Tonga(),
    tb.Tonga.taiji(11),
    tb.Tonga(3, islands=1, scoring="product", ties="draw"),
    tb.Balls(),
    tb.Balls(4, size=5, colors=4, claims=True),
    tb.Balls(3, size=9, claims=True),
]


def played(game, count):
    results = tb.simulate(game, count, seed=5)
    return [results.replay(index) for index in range(count)]


def written(records, format):
    file = io.BytesIO()
    tb.write_records(file, records, format=format)
    return file.getvalue()


def read(data):
    return list(tb.read_records(io.BytesIO(data)))


@FORMATS
def test_whole_games_of_all_rules_share_a_file(format):
    records = [record for game in GAMES for record in played(game, 30)]
    assert read(written(records, format)) == records


@FORMATS
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_record_may_start_and_stop_anywhere(game, format):
    (whole,) = played(game, 1)
    records = [tb.Record(state, whole.moves[n : n + 3]) for n, state in enumerate(whole.states())]
    assert read(written(records, format)) == records


@FORMATS
@settings(max_examples=150, deadline=None)
@given(
    st.lists(st.text(st.characters() | st.sampled_from(' ,;#"\\\n\ufeff')), min_size=2, max_size=2)
)
def test_names_stay_text(format, names):
    record = tb.Record(tb.Tonga().start(), ["e5,e6"], names=names)
    assert read(written([record], format)) == [record]


TEXT = st.text(st.characters() | st.sampled_from(' ,;#="\\\n{}\ufeff'))


@FORMATS
@settings(max_examples=150, deadline=None)
@given(st.dictionaries(TEXT, TEXT, max_size=3))
def test_tags_stay_text(format, tags):
    record = tb.Record(tb.Tonga().start(), ["e5,e6"], tags=tags)
    assert read(written([record, record], format)) == [record, record]


@FORMATS
def test_games_of_both_versions_share_a_file(format):
    plain = tb.Record(tb.Balls(3).start(1), [], names=["time", "Bo resigns", "Cy"])
    ended = [
        plain.end(why, seat) for why in ("resignation", "time", "forfeit") for seat in range(3)
    ]
    records = [plain, *ended, plain, plain.end("agreement"), *whole_records(), plain]
    assert read(written(records, format)) == records


@FORMATS
def test_no_games_and_joined_files(format):
    records = played(tb.Balls(), 2)
    assert read(written([], format)) == []
    assert (
        read(written(records, format) + b"\xef\xbb\xbf" + written(records, format)) == records * 2
    )


@pytest.mark.parametrize(("name", "start"), [("a.jsonl", "{"), ("A.JSONL", "{"), ("игра 1", "F")])
def test_the_name_picks_the_form_to_write_but_not_to_read(tmp_path, name, start):
    records = played(tb.Tonga(), 2)
    tb.write_records(tmp_path / name, records)
    assert (tmp_path / name).read_text().startswith(start)
    assert list(tb.read_records(str((tmp_path / name).rename(tmp_path / "x.png")))) == records


@pytest.mark.parametrize("mode", ["w+", "w+b"])
@pytest.mark.parametrize("opener", [tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile])
def test_open_files_are_used_and_left_open(opener, mode):
    records = played(tb.Balls(), 2)
    with opener(mode=mode) as file:
        tb.write_records(file, records)
        file.seek(0)
        assert list(tb.read_records(file)) == records
        assert not file.closed


def test_json_lines_are_plain_json():
    record = tb.Record(tb.Tonga(3).start(), ["a1,b2", "c1,b1", "c3,c2", "a3,b3"], names=["A", "Б"])
    assert json.loads(written([record], "jsonl")) == {
        "version": 1,
        "game": "tonga",
        "rules": tb.Tonga(3).options,
        "start": {},
        "names": ["A", "Б"],
        "moves": ["a1,b2", "c1,b1", "c3,c2", "a3,b3"],
        "result": {"scores": [3, 4], "winners": [1]},
    }


@pytest.mark.parametrize("failure", [RuntimeError, KeyboardInterrupt])
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, failure):
    def records():
        yield from played(tb.Tonga(), 50)
        raise failure

    (tmp_path / "games").write_text("old")
    with pytest.raises(failure):
        tb.write_records(tmp_path / "games", records())
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"games": "old"}


def test_a_file_can_be_rewritten_from_itself(tmp_path):
    records = played(tb.Tonga(), 200)
    tb.write_records(tmp_path / "games", records)
    tb.write_records(tmp_path / "games", tb.read_records(tmp_path / "games"), format="jsonl")
    assert list(tb.read_records(tmp_path / "games")) == records


@needs_unix_files
def test_links_modes_and_devices_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    records = played(tb.Tonga(), 1)
    tb.write_records(link, records)
    assert link.is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert list(tb.read_records(target)) == records

    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        tb.write_records(pipe, records)
        assert list(tb.read_records(reader)) == records
    assert pipe.is_fifo()


def test_bad_arguments_are_named(tmp_path):
    (record,) = played(tb.Tonga(), 1)
    with pytest.raises(ValueError, match="'text' or 'jsonl'"):
        tb.write_records(tmp_path / "a", [record], format="pgn")
    with pytest.raises(TypeError, match=r"\[record\]"):
        tb.write_records(tmp_path / "a", record)
    with pytest.raises(TypeError, match=r"records\[1\] is a str"):
        tb.write_records(tmp_path / "a", [record, "e5,e6"])
    with pytest.raises(FileNotFoundError, match=r"games\.txt"):
        tb.write_records(tmp_path / "missing" / "games.txt", [record])
    with pytest.raises(TypeError, match="a path or an open file"):
        tb.read_records(3)
    with pytest.raises(ValueError, match="unknown encoding"):
        tb.read_records(tmp_path / "a", encoding="klingon")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("format", ["text", "jsonl", "array"])
def test_an_endless_file_is_read_in_constant_memory(format):
    record = tb.Record(tb.Tonga().start(), ["e5,e6"], names=["A" * 100, "B" * 100])
    one = written([record], "text" if format == "text" else "jsonl")
    stream = Endless(b"[", one.replace(b"\n", b",")) if format == "array" else Endless(b"", one)
    records = tb.read_records(io.BufferedReader(stream))
    assert all(found == record for found in islice(records, 500))
    tracemalloc.start()
    try:
        assert all(found == record for found in islice(records, 4000))
        assert tracemalloc.get_traced_memory()[1] < 1_000_000 < 4000 * len(one)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("head", "repeated"),
    [
        (b"", b"x"),
        (b"Game: Tonga\n", b"e5,e6 " * 99 + b"\n"),
        (b"Game: Tonga\n", b"-\n"),
        (b'{"game": "', b"x"),
        (b'{"a": [', b"1,\n"),
    ],
)
def test_an_endless_record_is_refused(head, repeated):
    with pytest.raises(tb.ParseError, match=r"^line \d+: a record is limited to") as refusal:
        next(tb.read_records(io.BufferedReader(Endless(head, repeated))))
    assert len(str(refusal.value)) < 250
