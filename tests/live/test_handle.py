"""`handle`: the routes without HTTP. The server's tests cover each route's keys."""

import time
from concurrent.futures import CancelledError
from functools import reduce

import pytest

import tonga_balls as tb
from processes import PATIENCE
from samples import sample_records, whole_records

STATE = tb.Tonga(6).start().play("c3,c4")
DUMP = tb.dumps(STATE)
GAME = tb.simulate(tb.Balls(3, size=5), 1, seed=1).replay(0)


def request_for(record):
    ending = record.ending and {"reason": record.ending[0], "seat": record.ending[1]}
    moves = list(map(str, record.moves))
    fields = {"names": record.names, "tags": dict(record.tags), "ending": ending}
    return {"start": tb.dumps(record.start), "moves": moves, **fields}


@pytest.mark.parametrize(
    "record",
    [*sample_records(), *whole_records(), GAME.undo(3).end("forfeit", (0, 2))],
    ids=lambda _: "",
)
def test_the_routes_give_what_the_library_gives(record):
    request = request_for(record)
    assert tb.handle("view", request) == tb.view(record)
    assert tb.handle("export", request) == {"text": record.to_text()}
    (saved,) = tb.handle("import", record.to_text().encode())["games"]
    assert tb.handle("view", saved) == tb.view(record)
    assert "text" in tb.handle("export", saved)
    assert len(tb.handle("review", saved | {"simulations": 1})["moves"]) == len(record.moves)


def test_a_lone_surrogate_is_kept_in_a_file_and_replaced_where_it_is_shown():
    record = tb.Record(STATE, [], names=["a\udc80", "b"])
    assert tb.Record.from_text(tb.handle("export", request_for(record))["text"]) == record
    assert tb.handle("view", request_for(record))["names"] == ["a\ufffd", "b"]


def test_a_seeded_hint_and_review_are_the_librarys():
    budget = {"simulations": 300, "seed": 5}
    hints = tb.handle("hint", {"state": DUMP, **budget})["moves"]
    assert hints == [
        vars(hint)
        | {"move": str(hint.move), "line": list(map(str, hint.line)), "facts": list(hint.facts)}
        for hint in tb.hint(STATE, **budget)
    ]
    answer, review = tb.handle("review", request_for(GAME) | budget), tb.review(GAME, **budget)
    moments = [
        move for seat in range(GAME.start.game.players) for move in review.key_moments(seat=seat)
    ]
    assert answer["key_moments"] == sorted(map(review.moves.index, moments)) != []
    for found, judged in zip(answer["moves"], review.moves, strict=True):
        assert found == vars(judged) | {"move": str(judged.move), "best": str(judged.best)}


@pytest.mark.parametrize(
    "fields",
    [
        {"bot": "random"},
        {"bot": "level@2.5"},
        {"bot": "mcts@50"},
        {"bot": "mcts", "simulations": 50},
    ],
)
def test_a_seed_repeats_a_bots_move(fields):
    def moves():
        return [tb.handle("bot", {"state": DUMP, "seed": n, **fields})["move"] for n in range(20)]

    assert moves() == moves()
    assert len(set(moves())) > 3


def test_a_budget_in_the_request_is_the_same_as_one_in_the_name():
    named, apart = {"bot": "mcts@200"}, {"bot": "mcts", "simulations": 200}
    for seed in range(10):
        request = {"state": DUMP, "seed": seed}
        assert tb.handle("bot", request | named) == tb.handle("bot", request | apart)


def test_without_a_seed_a_deal_is_fresh_and_a_puzzle_is_the_days():
    assert tb.handle("new", {"game": "balls"}) != tb.handle("new", {"game": "balls"})
    days = [int(time.strftime("%Y%m%d"))]
    found = tb.handle("puzzle", {"game": "balls", "rules": {"size": 5}, "difficulty": 1})
    assert found["seed"] in [*days, int(time.strftime("%Y%m%d"))]
    puzzle = tb.puzzle(tb.Balls(size=5), seed=found["seed"], difficulty=1)
    assert tb.loads(found["start"]) == puzzle.state


def nested(depth):
    return reduce(lambda inner, _: [inner], range(depth), [])


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("look", None, "unknown route 'look': the routes are setup, new"),
        ("view", None, "lacks the key 'start'"),
        ("view", [DUMP], "must be a dict"),
        ("view", {"start": STATE}, "not JSON"),
        ("view", {"start": DUMP, "bot": "greedy"}, "unknown key 'bot'"),
        ("view", {"start": DUMP, "lang": "tlh"}, "lang must be one of 'en'"),
        ("view", {"start": DUMP, "moves": nested(40)}, "nested at most 32"),
        ("view", {"start": DUMP, "moves": nested(100_000)}, "nested"),
        ("view", {"start": DUMP, "names": ["a" * 1_000_000, "b"]}, "1,000,000 bytes"),
        ("view", {"start": DUMP, "ending": {"reason": "time", "seat": [0, 1]}}, "one stay"),
        ("import", b" " * 1_000_001, "1,000,000 bytes"),
        ("hint", {"state": DUMP, "simulations": 0}, "simulations must be from 1"),
        ("hint", {"state": DUMP, "seconds": 1e300}, "seconds must be above 0"),
        ("hint", {"state": DUMP, "seed": -1}, "seed"),
        ("hint", {"state": DUMP, "seed": True}, "seed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_a_value_error_with_its_cause(route, fields, cause):
    with pytest.raises(ValueError, match=cause):
        tb.handle(route, fields)


def test_a_refused_move_has_its_code_and_its_cell():
    with pytest.raises(tb.IllegalMoveError, match=r"move 2: .*c3 is not empty") as caught:
        tb.handle("view", {"start": DUMP, "moves": ["a1,a2", "c3,c2"]})
    assert (caught.value.code, caught.value.cell) == ("occupied", "c3")


def endless(route, request):
    search = tb.submit(tb.handle, route, request | {"simulations": 10**15, "seed": 1})
    while not search.running():
        time.sleep(0.001)
    return search


@pytest.mark.parametrize(("route", "fields"), [("bot", {"bot": "expert"}), ("hint", {})])
def test_a_search_that_is_stopped_answers(route, fields):
    search = endless(route, {"state": tb.dumps(tb.Tonga().start()), **fields})
    search.stop()
    assert list(search.result(PATIENCE).values()) != [[]]


def test_a_review_that_is_stopped_is_cancelled():
    search = endless("review", {"start": tb.dumps(tb.Tonga().start()), "moves": ["e5,e6"]})
    search.stop()
    with pytest.raises(CancelledError):
        search.result(PATIENCE)
