"""What a user of Windows meets: code pages, files that are held open, and names that it forbids.

Most of it must hold everywhere, and so is tested everywhere.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tonga_balls as tb
from platforms import windows_only
from processes import PATIENCE, environment
from tonga_balls._apps.cli import main

RECORD = tb.Record(tb.Tonga(3).start(), ["a1,b2"], names=["José", "Борис"])
MATCH = ["match", "tonga", "greedy", "random", "--size=4", "--games=6"]
PEOPLE = ["play", "tonga", "--size=3", "--seats=human,human"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "Мои игри (2)").mkdir()
    monkeypatch.chdir(folder)
    return folder


def redirected(*arguments, typed="", **variables):
    return subprocess.run(
        [sys.executable, "-m", "tonga_balls", *arguments],
        input=typed.encode(),
        capture_output=True,
        env=environment() | variables,
        timeout=PATIENCE,
        check=False,
    )


def test_redirected_streams_are_utf8(folder):
    path = folder / "нова игра.txt"
    played = redirected(*PEOPLE, "--names=José,Борис", typed=f'\ufeffa1 b2\r\nsave "{path}"\r\n')
    assert list(tb.read_records(path)) == [RECORD]
    assert "Борис> ".encode() in played.stdout
    assert "José v Борис".encode() in redirected("replay", path, "--list").stdout
    assert "няма.txt".encode() in redirected("replay", "няма.txt").stderr


def test_the_user_may_choose_a_code_page_for_the_output():
    tb.write_records("game", [RECORD])
    listed = redirected("replay", "game", "--list", PYTHONIOENCODING="cp1252").stdout
    assert b"Jos\xe9 v \\u0411" in listed


@pytest.mark.parametrize("name", ["games.txt", "games.jsonl"])
def test_a_file_that_is_opened_with_no_encoding_is_utf8(name):
    tb.write_records(name, [RECORD])
    with open(name, "a") as file:
        tb.write_records(file, [RECORD])
    with open(name) as file:
        assert list(tb.read_records(file)) == list(tb.read_records(name)) == [RECORD] * 2


def test_a_file_keeps_an_encoding_that_was_chosen():
    with open("game", "w+", encoding="utf-16") as file:
        tb.write_records(file, [RECORD])
        file.seek(0)
        assert list(tb.read_records(file)) == [RECORD]
    assert "Борис" in Path("game").read_text("utf-16")


@windows_only
def test_a_file_in_a_code_page_can_still_be_read_as_text():
    Path("game").write_text("Club night\nGame: Tonga\nNames: José, Ana\n", "cp1252")
    with open("game") as file:
        assert next(tb.read_records(file, encoding="cp1252")).names == ("José", "Ana")
    with open("game", encoding="cp1252") as file:
        file.readline()
        assert next(tb.read_records(file)).names == ("José", "Ana")


@windows_only
@pytest.mark.parametrize("name", ["what?.txt", "at 12:30.txt", "new\tab.txt"])
def test_a_forbidden_name_is_refused_before_the_run(name, capsys):
    assert main([*MATCH, "--save", name]) == 1
    printed = capsys.readouterr()
    assert (printed.out, "Windows forbids" in printed.err, os.listdir()) == ("", True, [])


def test_a_name_that_is_too_long_is_refused_before_the_run(capsys):
    assert main([*MATCH, "--save", "x" * 256]) == 1
    assert (capsys.readouterr().out, os.listdir()) == ("", [])


def test_the_null_device_takes_every_output(capsys):
    line = f"tournament tonga --bots greedy,random --games 2 --save {os.devnull} --csv {os.devnull}"
    assert main([*line.split(), "--json"]) == 0
    assert (json.loads(capsys.readouterr().out)["games"], os.listdir()) == (2, [])


@pytest.fixture
def held():
    """A file that is open, as in a program that shows it."""
    Path("held.txt").write_text("old")
    with open("held.txt") as file:
        yield file


@windows_only
def test_a_file_that_is_held_open_is_kept_whole(held):
    with pytest.raises(PermissionError, match=r"'held\.txt'"):
        tb.write_records(held.name, [RECORD])
    assert (os.listdir(), held.read()) == ([held.name], "old")


@windows_only
def test_results_go_beside_a_file_that_is_held_open(held, capsys):
    assert main([*MATCH, "--save", held.name, "--force"]) == 1
    assert "The results are in held.new.txt." in capsys.readouterr().err
    assert (len(list(tb.read_records("held.new.txt"))), held.read()) == (6, "old")
