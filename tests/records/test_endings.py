"""Early ends and tags: in a record, and as people type them."""

import pickle
from collections import Counter

import numpy as np
import pytest

import tonga_balls as tb
from samples import erratic

BEGUN = tb.Record(tb.Tonga(7).start(), ["d4,d5"], names=["Ana", "Bo"])


@pytest.mark.parametrize("reason", ["resignation", "time", "forfeit"])
def test_the_seat_that_leaves_loses_whatever_the_score(reason):
    ahead = tb.Record(tb.Tonga(7, head_start=(9, 0)).start(), ["d4,d5"])
    assert ahead.end(reason, 0).outcome == tb.Outcome((10, 1), (1,), reason, 0, (-1.0, 1.0))
    assert ahead.end(reason).ending == (reason, 1)
    assert ahead.outcome is None


@pytest.mark.parametrize(
    ("head_start", "winners"), [((5, 1, 2), (2,)), ((0, 3, 2), (1,)), ((5, 2, 2), (1, 2))]
)
def test_the_rules_rank_the_others(head_start, winners):
    record = tb.Record(tb.Balls(3, head_start=head_start).start(1), []).end("time", 0)
    assert record.outcome.winners == winners
    assert sum(record.outcome.returns) == pytest.approx(0)


@pytest.mark.parametrize("seats", [(0, 2), [2, 0], {0, 2}, range(0, 4, 2), np.array([2, 0, 2])])
def test_several_seats_leave_together(seats):
    begun = tb.Record(tb.Balls(4, head_start=(9, 1, 9, 2)).start(1), [])
    ended = begun.end("forfeit", seats)
    assert (ended.ending, ended.outcome.winners) == (("forfeit", (0, 2)), (3,))
    assert pickle.loads(pickle.dumps(ended)) == begun.end(*ended.ending) == ended
    assert begun.end("time", [1]).ending == ("time", 1)


@pytest.mark.parametrize(("seat", "version"), [(None, 1), (1, 2), ((0, 2), 3)])
def test_a_record_has_the_lowest_version_that_holds_it(seat, version):
    record = tb.Record(tb.Balls(3).start(1), [])
    record = record if seat is None else record.end("time", seat)
    assert record.to_text().startswith(f"Format: tonga-balls {version}\n")


def test_an_agreed_draw():
    assert BEGUN.end("agreement").outcome == tb.Outcome((1, 1), (0, 1), "agreement", 0, (0.0, 0.0))


def test_an_ended_record_refuses_to_go_on_until_the_ending_is_undone():
    ended = BEGUN.end("resignation")
    for go_on in (lambda: ended.play("a1,a2"), lambda: ended.end("time")):
        with pytest.raises(tb.IllegalMoveError, match="the game is over") as caught:
            go_on()
        assert caught.value.code == "game_over"
    assert (ended.undo(0), ended.undo(), ended.undo(2)) == (ended, BEGUN, BEGUN.undo())
    assert ended != BEGUN
    assert pickle.loads(pickle.dumps(ended)) == ended


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("boredom",), "'resignation', 'time'"),
        (("time", 2), "0 to 1"),
        (("agreement", 0), "None"),
        (("time", (0, 2)), "0 to 1"),
        (("time", ()), "one seat must leave"),
        (("time", (0, 1)), "one stay"),
    ],
)
def test_a_wrong_ending_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        BEGUN.end(*arguments)


def test_tags_are_a_read_only_copy_that_every_step_keeps():
    tags = {"Date": "today"}
    record = tb.Record(BEGUN.start, [], tags=tags)
    tags.clear()
    later = pickle.loads(pickle.dumps(record.play("d4,d5").end("time").undo(2)))
    assert later.tags == {"Date": "today"}
    with pytest.raises(TypeError):
        record.tags["Date"] = "never"
    with pytest.raises(TypeError, match="strings to strings"):
        tb.Record(BEGUN.start, [], tags={"Round": 1})


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("2. resign\nResult: Ana wins", ("resignation", 1)),
        ("2. Resigns", ("resignation", 1)),
        ("resign\nResult: Bo wins", ("resignation", 0)),
        ("2. resign 1-0", ("resignation", 1)),
        ("Ana resigns", ("resignation", 0)),
        ("Result: White resigned", ("resignation", 0)),
        ("Result: Bo wins by resignation", ("resignation", 0)),
        ("Result: Ana wins on time", ("time", 1)),
        ("Result: Ana loses on time", ("time", 0)),
        ("Result: 0-1 (forfeit)", ("forfeit", 0)),
        ("Bo abandons", ("forfeit", 1)),
        ("abandoned\nResult: Bo wins", ("forfeit", 0)),
        ("draw agreed", ("agreement", None)),
        ("Result: draw by agreement", ("agreement", None)),
    ],
)
def test_typed_endings(words, ending):
    record = tb.Record.from_text(f"Game: Tonga size=7\nNames: Ana, Bo\n1. d4,d5\n{words}\n")
    assert record == BEGUN.end(*ending)


@pytest.mark.parametrize("words", ["abandoned", "Result: abandoned", "abandoned\nResult: *"])
def test_a_game_that_nobody_is_said_to_have_abandoned_stays_unfinished(words):
    assert tb.Record.from_text(f"Game: Tonga size=7\nNames: Ana, Bo\n1. d4,d5\n{words}\n") == BEGUN


@pytest.mark.parametrize(
    "words", ["Ana resigns\nResult: Ana wins", "resign\nResult: draw", "resign\n2. a1,a2"]
)
def test_a_typed_ending_that_contradicts_the_rest_is_refused(words):
    with pytest.raises(ValueError, match="line 5"):
        tb.Record.from_text(f"Game: Tonga size=7\nNames: Ana, Bo\n1. d4,d5\n{words}\n")


def test_remarks_become_tags():
    text = '[Event "Cup #3"]\nGame: Tonga\nDate: 3 May  # or so\nTag: Board = oak\ne5,e6'
    assert tb.Record.from_text(text).tags == {"Event": "Cup #3", "Date": "3 May", "Board": "oak"}


def test_a_forfeit_in_a_match_ends_its_record():
    result = tb.match(tb.Tonga(5), tb.bots.Greedy(), erratic, 20, on_error="forfeit", seed=1)
    records = list(result.iter_records())
    forfeits = [record for record in records if record.ending]
    assert len(forfeits) == result.forfeits[1] > 0
    assert all(record.names[record.ending[1]] == "erratic" for record in forfeits)
    assert all(record.outcome for record in records)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_records_of_a_match_have_its_winners(players):
    game, greedy = tb.Balls(players, size=5), tb.bots.Greedy()
    result = tb.match(game, erratic, greedy, 60, on_error="forfeit", seed=1)
    records = result.records()
    sides = Counter(frozenset(r.names[seat] for seat in r.outcome.winners) for r in records)
    assert tuple(sides[frozenset([name])] for name in result.names) == result.wins
    assert sum(record.ending is not None for record in records) == result.forfeits[0] > 0
