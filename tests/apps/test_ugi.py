"""`tonga-balls engine`: our side of UGI."""

import io
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tonga_balls as tb
from evaluators import Flat
from playthroughs import landmarks
from processes import PATIENCE, environment
from tonga_balls._apps.ugi.clock import budgeted, limits_in, seconds_for
from tonga_balls._apps.ugi.session import Session
from tonga_balls._native import read_fen, write_fen
from variants import SOME_GAMES, label

SMALL, QUICK = tb.Tonga(3), tb.bots.Expert(simulations=20)


def replies(script, game=SMALL, bot=QUICK):
    output = io.BytesIO()
    Session(game, bot, 0, output).run(
        io.BytesIO(script.encode() if type(script) is str else script)
    )
    return output.getvalue().decode().splitlines()


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_every_kind_of_state_survives_as_a_fen_and_answers_queries(game):
    for state in landmarks(game).values():
        assert read_fen(write_fen(state), SMALL.start()) == state
        questions = ("p1turn", "turn", "gameover", "result", "moves", "scores")
        script = f"position fen {write_fen(state)}\n" + "".join(f"query {q}\n" for q in questions)
        winners = state.outcome.winners if state.is_over else ()
        assert [line.removeprefix("response ") for line in replies(script)] == [
            "true" if state.to_move == 0 else "false",
            f"p{state.to_move + 1}",
            "true" if state.is_over else "false",
            {0: "none", 1: f"p{sum(winners) + 1}win"}.get(len(winners), "draw"),
            " ".join(map(str, state.legal_moves())) or "none",
            " ".join(map(str, state.scores)),
        ]


@pytest.mark.parametrize(
    "position",
    [
        "position startpos moves a1,a2 c3,b3",
        "position fen .../b../w.. moves c3,b3",
        "POSITION  FEN .bw/b../w.. P1\r",
        "\ufeffposition fen .bw b.. w..",
        f"position fen {tb.dumps(SMALL.position('.bw/b../w..'))}",
    ],
)
def test_a_position_may_be_given_in_many_ways(position):
    (reply,) = replies(f"{position}\nquery fen")
    assert reply.startswith("response .bw/b../w.. p1 game=tonga size=3 diagonal=true")


def test_the_options_pick_the_deal_and_the_moves():
    (reply,) = replies("setoption name Deal value 7\nuginewgame\nquery fen", tb.Balls())
    assert reply.split()[1] == tb.Balls().start(7).board
    script = "".join(f"setoption name Seed value {seed}\ngo\n" for seed in (1, 2, 1))
    one, two, again = replies(script, tb.Tonga(), tb.bots.Random())[1::2]
    assert one == again != two


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hello", "unknown command 'hello'"),
        ("go movetime soon", "movetime must be a whole number"),
        ("query weather", "unknown query"),
        ("setoption name Hash value 1", "Seed and Deal"),
        pytest.param("x" * 300_000, "at most 100,000 bytes", id="long"),
    ],
)
def test_a_bad_line_is_answered_and_changes_nothing(line, words):
    complaint, reply = replies(f"position startpos moves a1,a2\n{line}\nquery turn")
    assert complaint.startswith("info string error: ")
    assert words in complaint
    assert reply == "response p2"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("position startpos moves a1,c3", "is illegal"),
        ("position startpos moves a1,a2 none", "cannot read the move 'none'"),
        ("position fen ..../..../..../....", "it has 4 rows"),
        ("position fen .../.../... colour=red", "no option 'colour'"),
        ("position fen .../.../... phase=claim", "no option 'phase'"),
        ("position fen .../.../... size=big", "size cannot be 'big'"),
        ("position fen .../.../... p2", "seat 0's turn"),
        ("position", "startpos, or fen"),
    ],
)
def test_a_refused_position_ends_the_game_visibly(line, words, capsys):
    script = f"position startpos moves a1,a2\n{line}\nquery gameover\nquery result\nquery moves\ngo"
    complaint, *answers, _, move = replies(script)
    assert words in complaint
    assert words in capsys.readouterr().err
    assert [*answers, move] == ["response true", "response none", "response none", "bestmove none"]
    assert replies(f"{line}\nuginewgame\nquery gameover")[-1] == "response false"


def test_the_seed_is_the_one_that_it_declares():
    scripts = ("go", "go", "setoption name seed value 0\ngo")
    assert len({replies(script, tb.Tonga(), tb.bots.Random())[1] for script in scripts}) == 1


def test_the_clock_stops_a_bot_that_has_none():
    def endless(state, rng):
        return tb.bots.MCTS(seconds=10**6)(state, rng)

    _, move = replies("go movetime 20", tb.Tonga(), endless)[-1].split()
    assert move in tb.Tonga().start().legal_moves()


WORDS = """ugi go stop query position fen startpos moves setoption name Seed value nodes depth
p1time infinite 0 -1 99999999999999999999
² a1,a2 pass 1L .../.../... p2 p9 game=balls size=5 size= =
...../...../...../...../..... trays=1,x trays=/ phase=forced turn=p3 claims=true balls1-AA"""
lines = st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join).map(str.encode)
fens = lines.map(b"position fen ...../...../...../...../..... ".__add__)


@settings(max_examples=300, deadline=None)
@given(st.lists(lines | fens | st.binary(), max_size=5))
def test_no_line_but_quit_ends_the_engine(lines):
    assume(not any(b"quit" in line.lower() for line in lines))
    assert "readyok" in replies(b"\n".join([*lines, b"isready"]))


def test_a_finished_game_and_a_failing_bot_give_no_move():
    assert replies("position fen wbw/bwb/wb.\ngo")[-1] == "bestmove none"
    assert replies("go", bot=lambda state, rng: 1 / 0) == [
        "info string error: division by zero",
        "bestmove none",
    ]


@pytest.mark.parametrize("game", [tb.Tonga(11), tb.Balls(4, claims=True)], ids=label)
@pytest.mark.parametrize(("start", "increment"), [(1000, 0), (300, 20), (60_000, 1000)])
def test_a_whole_game_fits_the_clock_and_uses_most_of_it(game, start, increment):
    record, left, given = tb.simulate(game, 1, seed=1).replay(0), start, start
    for state in record.states()[:-1]:
        if state.to_move == 1:
            limits = limits_in(f"p1time 5 p2time {left:.0f} p2inc {increment}".split())
            left -= 1000 * seconds_for(state, limits) + 2
            assert left > 0
            left, given = left + increment, given + increment
    assert left < given / 2


def test_it_answers_while_it_thinks_and_moves_when_told():
    with subprocess.Popen(
        [sys.executable, "-m", "tonga_balls", "engine", "tonga"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment(),
        text=True,
        bufsize=1,
    ) as engine:
        print("ugi\ngo infinite\nisready\nquery gameover", file=engine.stdin)
        lines = list(iter(engine.stdout.readline, "response false\n"))
        assert lines[-2:] == ["ugiok\n", "readyok\n"]
        print("stop", file=engine.stdin)
        assert engine.stdout.readline().startswith("info time")
        word, move = engine.stdout.readline().split()
        assert (word, move in tb.Tonga().start().legal_moves()) == ("bestmove", True)
        print("go movetime 999999\nquit", file=engine.stdin)
        assert engine.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("go", "most"), [("nodes 10", 10), ("depth 1 nodes 99", 32), ("nodes 999", 50)]
)
def test_the_first_limit_reached_ends_a_search_of_puct(go, most):
    rows, game = [], tb.Tonga(5)

    def evaluate(observations, masks):
        rows.append(len(masks))
        return Flat(game)(observations, masks)

    assert replies(f"go {go}", game, tb.bots.PUCT(evaluate, simulations=50))[-1] != "bestmove none"
    assert sum(rows) == most + 1


def test_a_limit_of_nodes_holds_for_the_levels_that_search():
    game, levels = tb.Tonga(), [tb.bots.Level(n) for n in (7, 8, 9, 10)]
    found = [budgeted(level, game, limits_in(["nodes", "100"]), None) for level in levels]
    assert found == [*levels[:2], *[tb.bots.Expert(simulations=100)] * 2]
