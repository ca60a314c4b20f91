"""`view`. The server's tests cover the keys that the page reads."""

import json

import pytest

import tonga_balls as tb
from samples import sample_records, whole_records


@pytest.mark.parametrize("record", [*sample_records(), *whole_records()], ids=lambda _: "")
def test_a_view_is_plain_json(record):
    view = tb.view(record)
    assert json.loads(json.dumps(view)) == view
    assert (view["scores"], view["tags"]) == (list(record.final.scores), record.tags)
    assert bool(view["legal"]) == bool(view["task"]) == (record.outcome is None)


@pytest.mark.parametrize(
    ("ending", "headline", "reason"),
    [
        (("resignation", 1), "Ana wins", "Bo resigned."),
        (("time", 0), "Bo wins", "Ana ran out of time."),
        (("agreement",), "A draw", "The players agreed to it."),
    ],
)
def test_an_early_end_in_words(ending, headline, reason):
    view = tb.view(tb.Record(tb.Tonga().start(), [], names=["Ana", "Bo"]).end(*ending))
    assert (view["outcome"]["headline"], view["outcome"]["reason"]) == (headline, reason)
    assert "to move" not in view["picture"]


def test_trays_and_head_starts_in_words():
    game = tb.Balls(head_start=(0, 2))
    start = game.position("vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo")
    view = tb.view(tb.Record(start, ["4L"]))
    assert view["trays"] == ["3 blue and 2 green", ""]
    assert view["details"] == ["5 balls", "0 balls, plus 2"]


def test_undo_goes_back_to_a_persons_last_move():
    record = tb.Record(tb.Tonga().start(), ["e5,e6", "d4,d5"])
    seats = (None, ["human", "greedy"], ("level@3", "human"), ["greedy"] * 2)
    assert [tb.view(record, seats=each)["undo"] for each in seats] == [1, 2, 1, 0]
    assert tb.view(record.end("time"), seats=["greedy"] * 2)["undo"] == 1
    with pytest.raises(TypeError, match="seats must be a sequence of strings"):
        tb.view(record, seats="human")


def test_a_language_may_have_a_region():
    record = tb.Record(tb.Tonga().start(), [])
    assert tb.view(record, lang="en-GB") == tb.view(record)
