"""Every public call, while the interpreter exits, handles a signal or forks."""

import faulthandler
import os
import signal
import sys
import sysconfig
import threading
import time

import pytest

import tonga_balls as tb
from calls import calls_for, every_call
from platforms import needs_fork, needs_unix_signals
from processes import run_python


def on_daemon_threads(calls):
    def loop(share):
        while True:
            for call in share:
                call()

    # Without the GIL they all run at once, and many would starve the main thread.
    threads = 6 if sysconfig.get_config_var("Py_GIL_DISABLED") else 64
    shares = [calls[first::threads] for first in range(threads)]
    for share in shares:
        threading.Thread(target=loop, args=[share], daemon=True).start()


class Lingering:
    """Keeps the interpreter in its last moments, when a thread that asks for the GIL is ended."""

    def __del__(self, sleep=time.sleep):
        sleep(0.3)


def exit_meanwhile():
    sys.lingering = Lingering()
    on_daemon_threads(every_call())
    time.sleep(0.5)


def outlive_the_main_thread():
    def late():
        threading.main_thread().join()
        for call in calls:
            call()

    calls = every_call()
    threading.Thread(target=late).start()


def signal_meanwhile():
    """The handler makes the very call that it interrupts."""
    running, handled = [], []

    def handler(*_):
        if running:
            handled.append(running.pop()())

    signal.signal(signal.SIGALRM, handler)
    calls = every_call()
    for call in calls:
        running[:] = [call]
        signal.setitimer(signal.ITIMER_REAL, 2e-5, 2e-4)
        for _ in range(3):
            call()
        signal.setitimer(signal.ITIMER_REAL, 0)
    assert len(handled) > len(calls) / 4


def fork_meanwhile():
    """Threads and children share all objects but futures, whose lock a fork may leave held."""
    shared = every_call(lambda name: "Search." not in name)
    busy, idle = (every_call(lambda name: "Search." in name) for _ in range(2))
    assert idle
    on_daemon_threads(shared + busy)
    for _ in range(3):
        time.sleep(0.05)
        if (child := os.fork()) == 0:
            faulthandler.register(signal.SIGALRM, sys.stdout, all_threads=False, chain=True)
            signal.alarm(60)
            for call in shared + idle:
                call()
            os._exit(0)
        assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize(
    "scene",
    [
        *["exit_meanwhile"] * 3,
        "outlive_the_main_thread",
        pytest.param("signal_meanwhile", marks=needs_unix_signals),
        pytest.param("fork_meanwhile", marks=needs_fork),
    ],
)
def test_the_process_ends_well(scene):
    done = run_python("-c", f"import {__name__}; {__name__}.{scene}()")
    errors = "\n".join(line for line in done.stderr.splitlines() if "games/s" not in line)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stdout + errors[-2000:]


def test_the_calls_are_not_merely_refused():
    calls = calls_for(tb.Balls(size=5))
    refused = set()
    for name, call in calls.items():
        try:
            call()
        except (TypeError, ValueError):
            refused.add(name.split()[0])
    # A finished game, one of another size, a move that was made, no move, games not kept, islands.
    expected = {"BallsState", "Balls", "Record", "Engine", "TournamentResults", "Positions"}
    assert {name.partition(".")[0] for name in refused} == expected
    assert {"simulate", "png", "Batch"} <= set(calls)
