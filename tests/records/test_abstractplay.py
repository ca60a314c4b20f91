"""Records in the shape that AbstractPlay publishes. The games themselves are made here."""

import io
import json
import re

import pytest

import tonga_balls as tb

THEIR_TAIJI = {"size": 9, "diagonal": False, "islands": 2, "scoring": "sum", "ties": "draw"}
UUID = "00000000-0000-4000-8000-000000000000"
DATE = "2024-05-01T12:00:00.000Z"
TAGS = {"Site": "Abstract Play", "GameId": f"taiji#{UUID}", "Date": DATE, "EndDate": DATE}


def game_with(**options):
    record = tb.simulate(tb.Tonga(**THEIR_TAIJI | options), 1, seed=2).replay(0)
    return tb.Record(record.start, record.moves, names=["Ana", "Boris"], tags=TAGS)


def published(record, variants=(), gameid=f"taiji#{UUID}", ending=()):
    moves = [*map(str, record.moves), *ending]
    winners = record.final.outcome.winners if record.final.is_over else (0,)
    players = [
        {"name": name, "userid": name, "score": score, "result": int(seat in winners)}
        for seat, (name, score) in enumerate(zip(record.names, record.final.scores, strict=True))
    ]
    header = {
        "game": {"name": "Taiji", "variants": list(variants)},
        "site": {"name": "Abstract Play", "gameid": gameid},
        **dict.fromkeys(["date-start", "date-end", "date-generated"], DATE),
        "players": players,
        "turn-model": "sequential",
    }
    return {"header": header, "moves": [moves[n : n + 2] for n in range(0, len(moves), 2)]}


def read(value, **layout):
    return list(tb.read_records(io.StringIO(json.dumps(value, **layout))))


@pytest.mark.parametrize(
    ("variants", "options"),
    [
        ([], {}),
        (["Default board: 9x9", "Scoring: Largest two groups", "Simple sum", "No pie"], {}),
        (["tonga", "threegroups"], {"diagonal": True, "islands": 3}),
        (["Tonga (Diagonal Placement)", "Smaller board: 7x7"], {"diagonal": True, "size": 7}),
        (["11x11", "Sum of Squares"], {"size": 11, "scoring": "squares"}),
        (["Scoring: Single largest group", "products"], {"islands": 1, "scoring": "product"}),
    ],
)
def test_variants_by_code_and_by_label(variants, options):
    record = game_with(**options)
    assert read(published(record, variants), indent=2) == [record]


def test_the_codes_in_the_id_outrank_the_labels():
    record = game_with(size=7, diagonal=True)
    (found,) = read(published(record, ["Kleines Brett"], f"{UUID}#taiji:7x7|tonga"))
    assert found.final == record.final


def test_an_array_on_one_long_line():
    record = game_with()
    assert read([published(record)] * 1500) == [record] * 1500


def test_moves_as_objects_and_null_seats():
    record = game_with()
    value = published(record)
    value["moves"] = [
        [{"move": move, "result": [{"type": "place", "where": move[:2]}]} for move in round_]
        for round_ in value["moves"]
    ] + [[None, None]]
    assert read(value) == [record]


@pytest.mark.parametrize(
    ("word", "ending"),
    [
        ("resign", ("resignation", 1)),
        ("timeout", ("time", 1)),
        ("draw", ("agreement",)),
        ("abandoned", ("forfeit", 1)),
    ],
)
def test_an_early_end_is_the_losers_whoever_is_to_move(word, ending):
    record = game_with().undo(10)
    for begun in (record, record.undo()):
        assert read(published(begun, ending=[word])) == [begun.end(*ending)]


@pytest.mark.parametrize(
    ("damage", "landmark", "cause"),
    [
        (lambda v: v["header"]["game"].update(name="Go"), '"Go"', "only Taiji"),
        (lambda v: v["header"]["game"].update(variants=["swap-2"]), "swap-2", "not supported"),
        (lambda v: v["header"]["game"].update(variants=["7x7", "11x11"]), "11x11", "contradicts"),
        (lambda v: v["header"].pop("site"), '"header"', "missing field `site`"),
        (lambda v: v["header"]["players"][0].update(result="won"), '"won"', "expected a number"),
        (lambda v: v["header"]["players"][0].update(score=99), '"players"', "stated result"),
        (lambda v: v["header"].update(players=[]), '"players"', "names"),
        (lambda v: v["moves"].pop(), '"players"', "give 'unfinished'"),
        (lambda v: v["moves"][3].insert(0, "a1,i9"), "a1,i9", "move 7"),
        (lambda v: v["moves"][3].insert(0, "resign"), "resign", "move 7"),
    ],
)
def test_a_fault_names_its_line(damage, landmark, cause):
    value = published(game_with())
    damage(value)
    line = json.dumps(value, indent=2).partition(landmark)[0].count("\n") + 1
    with pytest.raises(ValueError, match=f"^line {line}: .*{re.escape(cause)}"):
        read(value, indent=2)


@pytest.mark.parametrize("number", [12345, 12345.0, 10**30])
def test_a_number_becomes_a_tag_as_its_digits(number):
    value = published(game_with(), gameid=number)
    value["header"]["round"] = number
    (record,) = read(value)
    assert record.tags["GameId"] == record.tags["Round"] == str(int(number))


def test_keys_that_they_add_are_ignored():
    record = game_with()
    theirs = published(record) | {"later": 1}
    theirs["header"]["site"] |= {"playMode": "arena", "later": [1]}
    assert list(tb.read_records(io.StringIO(json.dumps(theirs)))) == [record]
