"""A command's outputs are checked before its run, written however it ends, and cost no file."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tonga_balls as tb
from platforms import needs_linux_files, needs_unix_signals
from processes import HANG_UP, PATIENCE, environment, send_signal, status_after
from tonga_balls._apps.cli import main

GAME = "Game: Tonga size=3\na1,a2\n"
MATCH = "match tonga greedy random --size 4 --games 6"
TOURNAMENT = "tournament tonga --bots greedy,random --size 4 --games 6"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.txt").write_text(GAME)
    return tmp_path


def games_in(name):
    return len(list(tb.read_records(name)))


def fails_late(state, rng, calls=iter(range(10**9))):  # noqa: B008
    return state.legal_actions()[0] if next(calls) % 10 < 9 else 1 / 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{MATCH} --save old.txt", "add --force"),
        (f"{TOURNAMENT} --csv old.txt", "add --force"),
        ("simulate tonga --csv old.txt", "add --force"),
        ("study tonga --csv old.txt", "add --force"),
        ("simulate tonga --plot old", "add --force"),
        (f"{TOURNAMENT} --save x --csv ./x", "the same file"),
        ("review old --plot old", "the same file"),
        ("simulate tonga --plot x.nothing", "a picture's name"),
        ("simulate tonga --csv nowhere/x.csv", "no folder"),
        pytest.param(f"{MATCH} --save /proc/x.txt", "writing there fails", marks=needs_linux_files),
    ],
)
def test_what_would_fail_or_lose_a_file_is_refused_before_the_run(line, words, folder, capsys):
    (folder / "old").write_text(GAME)
    assert main(line.split()) == 1
    printed = capsys.readouterr()
    assert (printed.out, words in printed.err) == ("", True)
    assert {path.read_text() for path in folder.iterdir()} == {GAME}


def test_force_replaces_a_file_but_a_failed_run_does_not(folder, capsys):
    failing = f"match tonga {__name__}:fails_late greedy --size 4 --save old.txt --force --json"
    assert main(failing.split()) == 1
    assert (folder / "old.txt").read_text() == GAME
    assert games_in("old.partial.txt") == json.loads(capsys.readouterr().out)["games"] > 0
    assert main(f"{MATCH} --save old.txt --force".split()) == 0
    assert games_in("old.txt") == 6


@pytest.mark.parametrize("content", ["", "score_0,score_1\n3,4\n", "notes"])
@pytest.mark.parametrize("flag", ["--csv", "--save"])
def test_only_force_replaces_a_file_whatever_it_holds(flag, content, folder):
    (file := folder / "out").write_text(content)
    assert (main(f"{TOURNAMENT} {flag} out".split()), file.read_text()) == (1, content)
    assert main(f"{TOURNAMENT} {flag} out --force".split()) == 0
    assert "greedy" in file.read_text()


def test_a_plot_replaces_a_picture_but_nothing_else(folder):
    line = "simulate tonga --games 9 --plot a.png"
    assert main(line.split()) == main(line.split()) == 0
    (folder / "a.png").write_text(GAME)
    assert (main(line.split()), (folder / "a.png").read_text()) == (1, GAME)
    assert main([*line.split(), "--force"]) == 0


def squatter(state, rng):
    for name in ("out.txt", "out.new.txt", "out.csv"):
        Path(name).write_text("mine")
    return state.legal_actions()[0]


def test_a_file_that_appears_during_the_run_is_kept(folder, capsys):
    line = f"tournament tonga --bots {__name__}:squatter,random --size 3 --games 2"
    assert main(f"{line} --save out.txt --csv out.csv".split()) == 0
    assert {(folder / n).read_text() for n in ("out.txt", "out.new.txt", "out.csv")} == {"mine"}
    assert games_in("out.new2.txt") == 2
    assert "random" in (folder / "out.new.csv").read_text()
    assert "out.txt stays as it was. The results are in out.new2.txt." in capsys.readouterr().err


@needs_linux_files
@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"{MATCH} --save big.txt", "big.txt"),
        ("simulate tonga --games 99 --csv big.csv", "big.csv"),
        ("simulate tonga --games 99 --plot big.svg", "big.svg"),
        (f"{MATCH} --save /dev/full", "/dev/full"),
        (f"{MATCH} > /dev/full", "standard output"),
        ("replay old.txt > /dev/full", "standard output"),
    ],
)
def test_a_write_that_fails_names_its_output(line, name, folder):
    done = subprocess.run(
        f"ulimit -f 0; {sys.executable} -B -m tonga_balls {line}",
        shell=True,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert (done.returncode, name in done.stderr.splitlines()[-1]) == (1, True)
    assert [path.name for path in folder.iterdir()] == ["old.txt"]


@needs_linux_files
def test_one_outputs_failure_costs_no_other(folder):
    assert main(f"{TOURNAMENT} --csv /dev/full --save a.txt".split()) == 1
    assert main(f"{TOURNAMENT} --csv a.csv --save /dev/full".split()) == 1
    assert (games_in("a.txt"), len((folder / "a.csv").read_text().splitlines())) == (6, 3)


def test_a_reader_that_has_gone_costs_no_file(folder):
    reader, writer = os.pipe()
    os.close(reader)
    line = [sys.executable, "-m", "tonga_balls", *f"{TOURNAMENT} --save b.txt --csv b.csv".split()]
    subprocess.run(line, stdout=writer, env=environment(), timeout=PATIENCE, check=False)
    os.close(writer)
    assert (games_in("b.txt"), len((folder / "b.csv").read_text().splitlines())) == (6, 3)


@pytest.mark.parametrize(
    ("line", "number"),
    [
        pytest.param(
            "simulate tonga --bots expert@20 --csv out", signal.SIGTERM, marks=needs_unix_signals
        ),
        ("match tonga expert@20 greedy --save out", signal.SIGINT),
        ("tournament tonga --bots expert@20,greedy --save out", HANG_UP),
        ("study tonga --bots expert@20 --csv out", signal.SIGINT),
    ],
)
def test_a_signal_prints_and_saves_what_is_finished(line, number, folder):
    command = [
        sys.executable,
        "-m",
        "tonga_balls",
        *f"{line} --games 5e3 --json --progress".split(),
    ]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, env=environment()) as process:
        seen = b""
        while not re.search(rb" [1-9]\d+/5000", seen) and (more := process.stderr.read1()):
            seen += more
        send_signal(process.pid, number)
        output, _ = process.communicate(timeout=PATIENCE)
    assert process.returncode == status_after(number)
    games, rows = json.loads(output)["games"], len((folder / "out").read_text().splitlines()) - 1
    if "study" in line:
        assert (len(games), games[0] > 0) == (rows, True)
    else:
        assert games == (games_in("out") if "--save" in line else rows) > 0


def test_first_game_goes_on_from_an_earlier_run(folder):
    for name, flags in (("all", "--games 9"), ("rest", "--games 4 --first-game 5")):
        assert main(f"simulate balls --seed 1 {flags} --csv {name}".split()) == 0
    whole, rest = ((folder / name).read_text().splitlines() for name in ("all", "rest"))
    assert rest[1:] == whole[6:]
