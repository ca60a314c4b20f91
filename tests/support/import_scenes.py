"""Scenes for a fresh interpreter. They import little, so that the library's late imports happen."""

import io
import os
import signal
import sys
import threading
import time
from types import SimpleNamespace

import tonga_balls as tb
from calls import every_call
from tonga_balls._core.late_imports import importing

GAME = tb.Tonga(3)
FIRST_USES = {
    "progress": lambda: tb.simulate(GAME, 2, progress=True),
    "encoding": lambda: list(tb.read_records(io.BytesIO(b"Game: Tonga\ne5,e6"), encoding="cp1250")),
    "plot of a simulation": lambda: tb.simulate(GAME, 2).plot(),
    "plot of a study": lambda: tb.study([GAME], 2).plot(),
    "plot of a review": lambda: tb.review(tb.Record(GAME.start(), ["a1,a2"])).plot(),
}


def fork_during_an_import(use, file):
    """The exit code of a child that makes the same call as a thread that is importing `file`."""
    has_begun = threading.Event()

    def linger(event, arguments):
        if event == "exec" and arguments[0].co_filename.endswith(file):
            has_begun.set()
            time.sleep(0.2)

    sys.addaudithook(linger)
    threading.Thread(target=FIRST_USES[use]).start()
    assert has_begun.wait(60)
    if (child := os.fork()) == 0:
        signal.alarm(30)
        FIRST_USES[use]()
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def late_imports():
    """For each module that any call imports, whether a fork would have waited for it."""
    found = {}

    def note(name, *_):
        found.setdefault(name, importing()._is_owned())

    sys.meta_path.insert(0, SimpleNamespace(find_spec=note))
    for call in every_call():
        call()
    return found
