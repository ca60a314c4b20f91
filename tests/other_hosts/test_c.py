"""The C library: its examples, bad input, threads, and a host that is short of everything."""

import json
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import tonga_balls as tb
from other_hosts.built import HERE, ROOT, C, call_c, in_c, library, output_of
from tonga_balls import _native

START = tb.dumps(tb.Tonga().start())
SMALL_STACK = 32 << 10


def compiled(source, folder):
    flags = ["-Wall", "-Wextra", "-Werror", "-pthread", f"-I{C}", f"-L{C}", f"-Wl,-rpath,{C}"]
    output_of("cc", source, "-o", folder / "program", *flags, "-ltonga_balls")
    return folder / "program"


def assert_is_a_whole_game(printed, start):
    moves, headline = printed.splitlines()
    assert tb.view(tb.Record(start, moves.split()))["outcome"]["headline"] == headline


def test_the_c_example_plays_a_game_and_is_clean_under_valgrind(tmp_path):
    program = compiled(ROOT / "examples" / "game.c", tmp_path)
    printed = output_of("valgrind", "--quiet", "--error-exitcode=1", "--leak-check=full", program)
    assert_is_a_whole_game(printed, tb.Balls().start(7))


def test_the_c_sharp_example_plays_a_game(tmp_path):
    output_of("mcs", "-warnaserror", f"-out:{tmp_path}/game.exe", ROOT / "examples" / "Game.cs")
    printed = output_of("mono", tmp_path / "game.exe", env=os.environ | {"LD_LIBRARY_PATH": str(C)})
    assert_is_a_whole_game(printed, tb.Tonga().start())


@pytest.mark.parametrize(
    ("route", "request_", "length", "cause"),
    [
        (None, b"{}", 2, "the route is a null pointer"),
        (b"", b"{}", 2, "unknown route ''"),
        (b"vi\xffew", b"{}", 2, "unknown route 'vi\ufffdew'"),
        (b"v" * 10**7, b"{}", 2, "unknown route 'vvv"),
        (b"view", None, 2, "the request is a null pointer"),
        (b"view", None, 0, "lacks the key 'start'"),
        (b"view", b"{}", -1, "limited to 1,000,000 bytes"),
        (b"view", b"{}", 1, "not valid JSON"),
        (b"view", b"{}\0", 3, "not valid JSON"),
        (b"view", b'{"start": "\xff"}', 14, "not valid JSON"),
        (b"view", b'{"start": "\\u0000"}', 19, "cannot read the dump"),
        (b"view", b"[" * 10**6, 10**6, "nested at most 32"),
        (b"import", None, 0, "holds no game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_an_error(route, request_, length, cause):
    [(key, message)] = call_c(route, request_, length).items()
    assert key == "error"
    assert cause in message
    assert len(message) < 300


def test_damaged_requests_get_an_answer_or_a_refusal():
    rng = random.Random(1)
    request = {"start": START, "moves": ["e5,e6"], "ending": {"reason": "time", "seat": [1]}}
    whole = json.dumps(request).encode()
    for _ in range(3000):
        at = rng.randrange(len(whole))
        damaged = whole[:at] + rng.randbytes(rng.randrange(3)) + whole[at + rng.randrange(3) :]
        answer = in_c(rng.choice(_native.route_names()), damaged)
        assert "has a bug" not in answer.get("error", "")


def test_only_the_length_ends_a_request_and_null_can_be_freed():
    assert call_c(b"new", b'{"game": "tonga"} and more', 17) == {"start": START}
    library().tonga_balls_free(None)


def test_without_a_seed_a_deal_is_fresh_and_a_puzzle_is_the_days():
    assert in_c("new", {"game": "balls"}) != in_c("new", {"game": "balls"})
    before = time.strftime("%Y%m%d")
    found = in_c("puzzle", {"game": "balls", "rules": {"size": 5}, "difficulty": 1})
    assert str(found["seed"]) in (before, time.strftime("%Y%m%d"))


def test_many_threads_get_the_answers_of_one():
    calls = [("hint", {"state": START, "simulations": 100, "seed": seed}) for seed in range(64)]
    with ThreadPoolExecutor(16) as threads:
        answers = list(threads.map(in_c, *zip(*calls, strict=True)))
    assert answers == [tb.handle(*call) for call in calls]


def demanding_requests():
    for game in (tb.Tonga(11), tb.Tonga(), tb.Balls(), tb.Balls(4, size=9, claims=True)):
        whole = tb.simulate(game, 1, seed=1).replay(0)
        record = {"start": tb.dumps(whole.start), "moves": list(map(str, whole.moves))}
        yield "view", record | {"names": ["&" * (990_000 // game.players)] * game.players}
        yield (
            "review",
            record | {"simulations": 50, "names": ["a" * 990_000] + [""] * (game.players - 1)},
        )
        yield "review", record | {"simulations": 50}
        for back in (len(whole.moves), len(whole.moves) // 3):
            state = tb.dumps(whole.undo(back).final)
            yield "hint", {"state": state, "simulations": 5000}
            yield "bot", {"state": state, "bot": "mcts@1000"}
    yield "view", {"start": START, "moves": [""] * 240_000}
    yield "export", {"start": START, "tags": {str(number): "" for number in range(70_000)}}
    yield "new", {"game": "tonga", "rules": {"size": [{"": 0}] * 100_000}}
    yield "import", {"game": "tonga", "moves": [0] * 300_000}
    yield from (("puzzle", {"game": game, "seed": 1}) for game in ("tonga", "balls"))


@pytest.mark.parametrize("spare_mb", [0, 5, 100, 141, 150, 205, 700, 10_000])
def test_a_small_stack_and_a_lack_of_memory_abort_nothing(tmp_path, spare_mb):
    requests = list(demanding_requests())
    lines = "".join(f"{route}\n{json.dumps(request)}\n" for route, request in requests)
    command = compiled(HERE / "strain.c", tmp_path), str(SMALL_STACK), str(spare_mb << 20)
    answers = output_of(*command, input=lines)
    assert len(answers.splitlines()) == len(requests)
    assert "has a bug" not in answers
    if spare_mb in (0, 10_000):
        assert answers.count("not enough memory") == (0 if spare_mb else len(requests))


@pytest.mark.parametrize("variable", ["TONGA_BALLS_KERNEL", "TONGA_BALLS_WEIGHTS"])
def test_a_bad_variable_gets_an_error(tmp_path, variable):
    command = compiled(HERE / "strain.c", tmp_path), str(SMALL_STACK), str(10**10)
    answer = output_of(*command, input="setup\n{}\n", env=os.environ | {variable: "nonsense"})
    assert answer.startswith(f'{{"error":"{variable}')
