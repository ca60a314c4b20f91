"""The `tonga-balls` command. Each subcommand is a module with `add_to` and `run`."""

import argparse
import atexit
import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, suppress
from typing import Any, NoReturn

import tonga_balls as tb
from tonga_balls._apps.cli import (
    analyze,
    engine,
    match,
    play,
    puzzle,
    replay,
    review,
    serve,
    simulate,
    solve,
    study,
    tournament,
)
from tonga_balls._apps.cli.options import Parser
from tonga_balls._apps.cli.outputs import cause_of
from tonga_balls._apps.cli.signals import Terminated
from tonga_balls._core.streams import BestEffortStream, drop_code_page
from tonga_balls._core.text import escape_controls

_INTERRUPTED = 128 + signal.SIGINT
_COMMANDS = (
    simulate,
    match,
    tournament,
    study,
    solve,
    analyze,
    play,
    puzzle,
    replay,
    review,
    serve,
    engine,
)


def build_parser() -> Parser:
    parser = Parser(prog="tonga-balls", description="Play, simulate and study Tonga and Balls.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {tb.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.add_to(commands)
    return parser


def run_program() -> NoReturn:
    """Runs `main` and exits. After a signal, the process re-raises it instead of exiting normally:
    a shell script would take a normal exit to mean that it should continue."""
    received: list[int] = []
    # Registered first, so that it runs after the exit handlers of users' bots.
    atexit.register(_reraise_signal, received)
    try:
        status = main()
    except Terminated as ending:
        received.append(ending.number)
        raise
    if status == _INTERRUPTED:
        # On KeyboardInterrupt, Python re-raises SIGINT itself. Only hide the traceback.
        sys.excepthook = lambda *_: None
        raise KeyboardInterrupt
    sys.exit(status)


def _reraise_signal(received: list[int]) -> None:
    if received and os.name == "posix":
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        signal.raise_signal(received[0])


def main(arguments: Sequence[str] | None = None) -> int:
    _replace_closed_streams()
    if not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            drop_code_page(stream)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    stderr: Any = BestEffortStream(sys.stderr)
    with redirect_stderr(stderr):
        status = _run(build_parser().parse_args(arguments))
    if status:
        try:
            sys.stdout.flush()
        except OSError:
            # Python would fail again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def _replace_closed_streams() -> None:
    """Python sets a closed stream to `None`, and the next opened file would get its descriptor."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115


def _run(args: argparse.Namespace) -> int:
    try:
        if sys.__stdout__ is None and args.run is not serve.run:
            raise OSError("standard output is closed, so the results would be lost")
        args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("tonga-balls: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except Exception as error:
        if _is_broken_pipe(error):
            return 1
        notes = getattr(error, "__notes__", [])
        expected = isinstance(error, ValueError | OSError | ImportError | MemoryError)
        if not expected and not notes:
            raise
        # An unexpected error with a note comes from a user's bot. The note gives the position.
        kind = "" if expected else f"{type(error).__name__}: "
        lines = [*f"tonga-balls: error: {kind}{cause_of(error)}".split("\n"), *notes]
        print(*map(escape_controls, lines), sep="\n  ", file=sys.stderr)
        return 1
    return 0


def _is_broken_pipe(error: Exception) -> bool:
    """Whether the reader closed our output, as `head` does. Windows may report that as EINVAL."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)
