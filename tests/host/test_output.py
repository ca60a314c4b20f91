"""What was written is whole or there is an error, and decoration never costs a result."""

import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import tonga_balls as tb
from platforms import WINDOWS, needs_linux_files, needs_unix_shell, needs_unix_signals
from processes import HANG_UP, PATIENCE, environment, send_signal, status_after

RECORD = tb.Record(tb.Tonga(3).start(), ["a1,b2", "c1,b1"])
COMMAND = f"{sys.executable} -m tonga_balls"
PEOPLE = "play tonga --size 3 --seats human,human"


def shell(line, folder):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE}
    return subprocess.run(line, shell=True, cwd=folder, env=environment(), check=False, **options)


@needs_linux_files
@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"])
def test_a_log_behind_standard_output_is_appended_to(path, tmp_path):
    (tmp_path / "log.txt").write_text("before\n")
    code = f"import tonga_balls as t; t.write_records('{path}', [t.Record(t.Tonga().start(), [])])"
    shell(f'{sys.executable} -c "{code}" >> log.txt', tmp_path)
    assert (tmp_path / "log.txt").read_text().startswith("before\n")
    assert len(list(tb.read_records(tmp_path / "log.txt"))) == 1


class Disk(io.RawIOBase):
    """Takes a few bytes at a time, until it is full."""

    def __init__(self, room):
        self.room, self.held = room, b""

    def writable(self):
        return True

    def write(self, data):
        if len(self.held) >= self.room:
            raise OSError("No space left on device")
        self.held += bytes(data[:7])
        return len(data[:7])


@pytest.mark.parametrize("wrap", [lambda raw: raw, io.BufferedWriter, io.TextIOWrapper])
def test_a_record_is_written_whole_or_raises(wrap):
    file = wrap(roomy := Disk(10**6))
    tb.write_records(file, [RECORD])
    assert list(tb.read_records(io.BytesIO(roomy.held))) == [RECORD]
    file = wrap(full := Disk(len(roomy.held) - 14))
    with pytest.raises(OSError, match="No space"):
        tb.write_records(file, [RECORD])
    full.room = 10**6


@pytest.mark.parametrize(
    "errors",
    [
        pytest.param("2>/dev/full", marks=needs_linux_files),
        pytest.param("2>&-", marks=needs_unix_shell),
        "2>errors.txt",
        f"2>{os.devnull}",
    ],
)
@pytest.mark.parametrize("flag", ["", "--progress"])
def test_results_arrive_whatever_becomes_of_the_bar(errors, flag, tmp_path):
    done = shell(f"{COMMAND} simulate tonga --games 1000 {flag} {errors}", tmp_path)
    assert (done.returncode, "1,000 games" in done.stdout) == (0, True)
    assert flag or not any("%|" in path.read_text() for path in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        pytest.param("replay - <&-", "standard input is closed", marks=needs_unix_shell),
        pytest.param(
            "simulate tonga --games 10 >&-", "standard output is closed", marks=needs_unix_shell
        ),
        pytest.param(
            "simulate tonga --games 10 >/dev/full", "No space left", marks=needs_linux_files
        ),
        pytest.param(f"{PEOPLE} <&-", "", marks=needs_unix_shell),
        (f"{PEOPLE} --save {os.devnull} <{os.devnull} >{os.devnull}", ""),
    ],
)
def test_a_command_without_a_stream_works_or_says_why_not(line, cause, tmp_path):
    done = shell(f"{COMMAND} {line}", tmp_path)
    assert (done.returncode != 0, cause in done.stderr) == (bool(cause), True)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=needs_unix_signals), HANG_UP]
)
def test_a_signal_does_not_lose_the_game_in_play(number, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command, variables = f"{COMMAND} {PEOPLE}".split(), environment() | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, cwd=tmp_path, env=variables, **pipes) as process:
        process.stdin.write(b"a1,b2\nc1,b1\nhelp\n")
        next(line for line in process.stdout if b"undo" in line and b"ake back" in line)
        # `input` swallows an exception that comes while it flushes, so let it begin to read.
        while not WINDOWS and psutil.Process(process.pid).status() != psutil.STATUS_SLEEPING:
            time.sleep(0.01)
        send_signal(process.pid, number)
        if WINDOWS:  # There, a signal ends a read from a console, but not from a pipe.
            process.stdin.close()
        printed = process.stdout.read()
    assert process.returncode == status_after(number)
    kept = [Path.read_bytes(path) for path in tmp_path.iterdir()]
    (record,) = tb.read_records(io.BytesIO(kept[0] if kept else printed[printed.find(b"Format") :]))
    assert record.moves == RECORD.moves
