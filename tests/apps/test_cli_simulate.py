"""`tonga-balls simulate`, run as a user runs it."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import tonga_balls as tb
from platforms import needs_unix_files
from processes import PATIENCE, environment, run_python
from tonga_balls._apps.cli.simulate import _rate


def first_move(state, rng):
    return state.legal_moves()[0]


def simulate(line, kernel=None):
    return run_python("-m", "tonga_balls", "simulate", *line.split(), kernel=kernel)


def assert_reports(process, results):
    assert process.returncode == 0, process.stderr
    report = json.loads(process.stdout)
    assert (report["games"], report["seed"]) == (results.games, results.seed)
    assert (report["wins"], report["draws"]) == (list(results.wins), results.draws)


def test_the_installed_command_prints_the_table():
    command = Path(sysconfig.get_path("scripts"), "tonga-balls")
    line = [command, "simulate", "tonga", "--games", "500", "--seed", "1"]
    output = subprocess.check_output(line, encoding="utf-8", timeout=PATIENCE)
    assert str(tb.simulate(tb.Tonga(), 500, seed=1)) in output


def test_the_rate_of_slow_games_is_not_rounded_to_none():
    rates = [_rate(rate) for rate in (0.0314, 0.26, 9.99, 1234567.8)]
    assert rates == ["0.031", "0.26", "10", "1,234,568"]


@pytest.mark.parametrize(
    ("line", "game"),
    [
        (
            "tonga --size 5 --no-diagonal --islands 2 --scoring product --ties draw",
            tb.Tonga(5, diagonal=False, islands=2, scoring="product", ties="draw"),
        ),
        ("balls", tb.Balls()),
        (
            "balls --players 3 --size 9 --colors 5 --claims",
            tb.Balls(3, size=9, colors=5, claims=True),
        ),
    ],
)
def test_each_option_is_a_flag(line, game):
    process = simulate(f"{line} --games 2000 --seed {2**64 - 1} --json")
    assert_reports(process, tb.simulate(game, 2000, seed=2**64 - 1))


def test_the_seed_that_was_picked_is_reported():
    process = simulate("balls --games 500 --json")
    assert_reports(process, tb.simulate(tb.Balls(), 500, seed=json.loads(process.stdout)["seed"]))


def test_bots_are_named_or_imported():
    process = simulate(f"tonga --games 50 --seed 1 --json --bots random,{__name__}:first_move")
    assert_reports(process, tb.simulate(tb.Tonga(), 50, [tb.bots.Random(), first_move], seed=1))


@pytest.mark.parametrize(
    ("line", "culprit"),
    [
        ("chess", "chess"),
        ("tonga --size 12", "12"),
        ("tonga --scoring cubes", "cubes"),
        ("tonga --claims", "--claims"),
        ("balls --colors 5", "5"),
        ("tonga --games many", "many"),
        ("tonga --games -5", "-5"),
        (f"tonga --seed {2**64}", "seed"),
        ("tonga --bots nobody", "nobody"),
        ("tonga --bots no_such_module:bot", "no_such_module"),
        ("tonga --bots json:no_such_bot", "no_such_bot"),
        ("tonga --bots random,random,random", "3"),
    ],
)
def test_a_mistake_gets_one_clear_message(line, culprit):
    process = simulate(line)
    assert process.returncode > 0
    assert process.stdout == ""
    assert culprit in process.stderr
    assert "Traceback" not in process.stderr


def test_an_unknown_kernel_gets_one_clear_message():
    process = simulate("tonga --games 10", kernel="abacus")
    assert process.returncode > 0
    assert "abacus" in process.stderr
    assert "Traceback" not in process.stderr


@needs_unix_files
def test_a_terminal_shows_progress_until_ctrl_c():
    import select
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    line = [sys.executable, "-m", "tonga_balls", "simulate", "tonga", "--games", str(10**12)]
    with subprocess.Popen(
        line,
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=terminal,
        # A shell's background jobs ignore Ctrl-C, and their children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            shown = b""
            while shown.count(b"%") < 2 and select.select([screen], [], [], PATIENCE)[0]:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=PATIENCE)
            while select.select([screen], [], [], 0)[0]:
                shown += os.read(screen, 4096)
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
    assert b"%" in shown
    assert b"Traceback" not in shown
    assert (b"win rate" in output, process.returncode) == (True, -signal.SIGINT)
