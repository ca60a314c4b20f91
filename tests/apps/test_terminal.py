"""`play`, `resume`, `replay`, `serve` and `simulate --plot`, with piped input."""

import io
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import tonga_balls as tb
from processes import PATIENCE
from tonga_balls._apps.cli import main

BOARD = "vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo"
WHOLE_GAME = ["a1,b2", "c1,b1", "c3,c2", "a3,b3"]
PEOPLE = "play tonga --size 3 --seats human,human"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command line in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)

    def run(line, *typed, status=0):
        keys = "".join(f"{words}\n" for words in typed).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys), "utf-8"))
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def saved(name):
    (record,) = tb.read_records(name)
    return record


def moves(name):
    return list(map(str, saved(name).moves))


def test_a_whole_game_through_a_real_pipe_and_an_ascii_terminal():
    command = [sys.executable, "-m", "tonga_balls", *PEOPLE.split(), "--names", "Ana,Борис"]
    done = subprocess.run(
        command,
        input=b"A1 B2\r\n\xff\nc1-b1\n\nc3c2\na3,b3",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        timeout=PATIENCE,
        check=True,
    )
    assert b"4 points to 3" in done.stdout
    record = done.stdout[done.stdout.index(b"Format:") :]
    assert saved(io.BytesIO(record)) == tb.Record(
        tb.Tonga(3).start(), WHOLE_GAME, names=["Ana", "Борис"]
    )


def test_a_mistyped_move_says_why_and_asks_again(run):
    output = run(f"{PEOPLE} --save game", "\ufeffa1", "a1 c3", "hnit", "a1 b2")
    assert output.count("White> ") == 4
    with pytest.raises(tb.IllegalMoveError) as refusal:
        tb.Tonga(3).start().play("a1 c3")
    assert str(refusal.value) in output
    assert moves("game") == ["a1,b2"]


def test_bots_alone_play_to_the_end_and_a_seed_repeats_it(run):
    line = "play balls --players 4 --claims --seats random,greedy,Random,greedy --seed 3 --save"
    assert run(f"{line} one") == run(f"{line} two")
    assert saved("one").final.is_over
    assert saved("one").start == tb.Balls(4, claims=True).start(3)
    assert saved("one").names[:2] == ("Random bot 1", "Greedy bot 2")


def test_undo_takes_back_the_bots_reply_too(run):
    line = f"play balls --board {BOARD} --seats human,greedy --save game"
    output = run(line, "undo", "4 left", "undo", "d down")
    assert "no move of yours" in output
    assert "Player 1 plays 4L and takes 3 blue and 2 green." in output
    assert moves("game")[0] == "dD"
    assert len(moves("game")) == 2


def test_redo_brings_back_what_undo_took(run):
    line = f"play balls --board {BOARD} --seats human,level@2 --save game"
    output = run(line, "redo", "4 left", "undo", "redo", "review all")
    assert "no move has been taken back" in output
    assert (moves("game")[0], len(moves("game"))) == ("4L", 2)
    assert "  1. 4L" in output.rpartition("review")[2]


def test_hints_and_the_list_of_moves(run):
    output = run(
        f"play balls --board {BOARD} --seconds 0.02", "moves", "hint", "help", "quit", "4L"
    )
    assert "4L 4R dD" in output
    assert "takes 3 blue and 2 green" in output
    assert "plays 4L" not in output


def test_saving_and_resuming_keeps_the_seats(run):
    output = run("play tonga --seats human,random --names Ana", "e5 e6", "save game.txt")
    assert "tonga-balls resume game.txt" in output
    move = saved("game.txt").final.legal_moves()[0]
    run("resume game.txt", move, "save")
    assert len(moves("game.txt")) == 4
    assert saved("game.txt").names == ("Ana", "Random bot")


def test_no_file_is_replaced_unasked_and_no_move_is_lost(run):
    Path("notes").write_text("mine")
    assert "there already" in run("play tonga --save notes", status=1)
    output = run(PEOPLE, "a1 b2", "save", "save notes", "save nowhere/game")
    assert "say where" in output
    assert "cannot save to nowhere" in output
    assert "1. a1,b2" in output.partition("in no file")[2]
    assert Path("notes").read_text() == "mine"
    run(PEOPLE, "a1 b2", "save! notes")
    assert moves("notes") == ["a1,b2"]


def test_a_file_cannot_seat_an_imported_bot_or_steer_the_terminal(run):
    names = ["random:choice", "\x1b[2J"]
    tb.write_records("game", [tb.Record(tb.Tonga().start(), [], names=names)])
    output = run("resume game", "e5 e6") + run("replay game")
    assert "random:choice> e5 e6" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("variables", "colored"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
@pytest.mark.parametrize("game", ["tonga", "balls"])
def test_colour_is_only_where_it_is_welcome(run, monkeypatch, game, variables, colored):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in run(f"play {game}")) == colored


@pytest.fixture
def two_games(tmp_path):
    first = tb.Record(tb.Tonga(3).start(), WHOLE_GAME, names=["Ana", "Boris"])
    tb.write_records(tmp_path / "two", [first, tb.Record(tb.Balls().position(BOARD), ["4L"])])


@pytest.mark.usefixtures("two_games")
def test_replay(run):
    output = run("replay two")
    assert "4. Boris plays a3,b3." in output
    assert "Boris wins." in output
    assert "Unfinished: Player 2 is to move." in output
    assert run("replay two --step", "") == output
    assert run("replay - --final --game 1", Path("two").read_text()).count("plays") == 1
    assert run("replay two --list").splitlines() == [
        "1. Tonga, Ana v Boris, 4 moves: 3-4. Boris wins.",
        "2. Balls, Player 1 v Player 2, 1 move: 1-0. Unfinished.",
    ]


@pytest.mark.usefixtures("two_games")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play tonga --seats human", "2 players"),
        ("play tonga --seats human,wizard", "unknown bot 'wizard'"),
        ("play tonga --names A,B,C", "--names has 3"),
        ("play tonga --seconds nan", "--seconds"),
        ("play tonga --save nowhere/game", "nowhere"),
        ("resume two", "--game N"),
        ("resume two --game 2 --save two", "there already"),
        ("replay two --game 3", "has 2 games"),
        ("replay missing", "missing"),
        ("replay -", "holds no game"),
        ("serve --port 70000", "--port"),
        ("simulate tonga --games 1e15 --plot scores.doc", "scores.png"),
        ("simulate tonga --games 1e15 --plot nowhere/scores.png", "no folder"),
    ],
)
def test_a_mistake_gets_one_line(run, line, cause):
    (message,) = run(line, status=1).splitlines()
    assert cause in message


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in run(f"serve --port {taken.getsockname()[1]}", status=1)


@pytest.mark.parametrize(
    ("module", "line", "extra"),
    [("uvicorn", "serve", "[web]"), ("matplotlib", "simulate tonga --plot a.png", "[plot]")],
)
def test_a_missing_extra_is_named(run, monkeypatch, module, line, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "matplotlib.figure", raising=False)
    assert extra in run(line, status=1)


def test_simulate_saves_its_plot(run):
    assert "500 games" in run("simulate balls --games 500 --plot scores.svg")
    assert "<svg" in Path("scores.svg").read_text()


def test_a_slip_in_one_game_hides_no_other(run):
    Path("games.txt").write_text("Game: Tonga\ne5,e6\nGame: Tonga\ne5,e5\nGame: Tonga\nd4,d5")
    assert "d4,d5" in run("replay games.txt --game 3")
    assert "line 4" in run("replay games.txt --game 2", status=1)
    assert "1 game could not be read" in run("replay games.txt --list", status=1)


def test_a_resignation_is_saved_and_can_be_undone(run):
    Path("g.txt").write_text("Game: Tonga size=3 head_start=0,2\nDate: today\na1,b2")
    assert "White wins.\nBlack resigned." in run("resume g.txt --save g.txt", "resign", "c1,b1")
    assert (saved("g.txt").ending, moves("g.txt")) == (("resignation", 1), ["a1,b2"])
    assert "White wins by resignation" in run("replay g.txt --list")
    run("resume g.txt --save g.txt", "undo", "c1,b1")
    assert (saved("g.txt").tags, moves("g.txt")) == ({"Date": "today"}, ["a1,b2", "c1,b1"])


def test_a_puzzles_hint_gives_half_of_the_move(run):
    key = tb.puzzle(tb.Tonga(5), seed=1).solution[0]
    assert "goes on" not in run("puzzle tonga --size 5 --seed 1", "help")
    printed = run("puzzle tonga --size 5 --seed 1", "hint")
    assert f"The white stone goes on {key.white}." in printed
    assert str(key) not in printed


@pytest.mark.parametrize(
    ("flags", "typed"), [("--save club.txt", []), ("", ["save"]), ("", ["save! ./club.txt"])]
)
def test_what_a_record_cannot_hold_is_kept_in_a_copy(run, flags, typed):
    text, file = "Club night\nGame: Tonga size=3\na1,b2  # a bold start\n", Path("club.txt")
    file.write_text(text)
    run(f"resume club.txt {flags}", "board", "quit")
    assert (os.listdir(), file.read_text()) == (["club.txt"], text)
    assert "kept as club.original.txt" in run(f"resume club.txt {flags}", "c1,b1", *typed)
    assert (Path("club.original.txt").read_text(), len(moves(file))) == (text, 2)
    assert "kept as" not in run(f"resume club.txt {flags}", "c3,c2", *typed)
    assert (sorted(os.listdir()), len(moves(file))) == (["club.original.txt", "club.txt"], 3)


def appender(state, rng):
    with open("game.txt", "a") as file:
        file.write("# a note from another program\n")
    return state.legal_actions()[0]


def test_what_another_program_adds_to_the_file_is_kept(run):
    run(f"play tonga --size 3 --seats {__name__}:appender,human --save game.txt")
    assert "a note from another program" in Path("game.original.txt").read_text()


def test_a_review_leads_with_the_key_moments_of_the_people(run):
    line = "play tonga --size 5 --seats human,random --names Ana --seed 1"
    output = run(line, "c3 c2", "review", "review all")
    moments, course = output.split("Ana> review\n")[1].split("Ana> review all\n")
    assert "Ana plays c3,c2." in moments
    assert "Random bot" not in moments
    assert "review all" in moments
    assert "  2. " in course


@pytest.mark.parametrize(
    ("lang", "typed", "read"),
    [
        (
            "es",
            "ayuda, pista, jugadas, 4 arriba, 4 izquierda, deshacer, rehacer, repasar,"
            " repasar todo, guardar! game, rendirse, pista, Deshacer, salir",
            [
                "Jugador 1 juega 4L y recoge 3 bolas azules y 2 bolas verdes.",
                "Gana Bot voraz.",
                "4 arriba': una",
            ],
        ),
        (
            "bg",
            "помощ, съвет, ходове, 4 нагоре, 4 наляво, назад, напред, разбор, разбор всичко,"
            " запази! game, Предавам  се, съвет, Назад, изход",
            ["Играч 1 играе 4L и взема 3 сини и 2 зелени.", "Лаком бот печели.", "4 нагоре': ред"],
        ),
    ],
)
def test_a_game_in_another_language(run, lang, typed, read):
    line = f"play balls --board {BOARD} --seats human,greedy --seconds 0.02 --lang {lang}"
    output = run(line, *typed.split(", "))
    assert [text for text in read if text not in output] == []
    assert not re.search(r"\b(the|move|Player|is|to)\b", output)
    assert ("g=verde" if lang == "es" else "g=зелено") in output
    assert max(map(len, output.splitlines())) < 80
    assert f"tonga-balls resume game --lang {lang}" in output
    assert (saved("game").names, len(moves("game"))) == (("Player 1", "Greedy bot"), 2)
    assert "Player" not in run(f"resume game --lang {lang}") + run(f"review game --lang {lang}")


def test_a_puzzle_in_another_language(run):
    key = tb.puzzle(tb.Tonga(5), seed=1).solution[0]
    printed = run("puzzle tonga --size 5 --seed 1 --lang es-AR", "pista", "a1 a1", "solucion")
    assert f"La ficha blanca va en {key.white}." in printed
    assert "no vale" in printed
    assert f"{key} gana." in printed


@pytest.mark.parametrize("columns", [40, 80])
def test_a_hint_is_wrapped_and_has_one_figure(run, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    hints = run("play tonga --size 5 --seconds 0.02", "hint").partition("first:\n")[2]
    lines = hints.partition("White>")[0].splitlines()
    assert len(lines) > sum(line[2] != " " for line in lines) == 3
    assert max(map(len, lines)) < columns
    assert not re.search(r"\d\.\d", hints)
