"""The `tonga-balls` command. Each subcommand is a module with `add_to` and `run`."""

import os
import sys
from collections.abc import Sequence

import tonga_balls as tb
from tonga_balls._apps.cli import analyze, play, replay, serve, simulate, solve, tournament
from tonga_balls._apps.cli.options import Parser

_COMMANDS = (simulate, solve, tournament, analyze, play, replay, serve)


def build_parser() -> Parser:
    parser = Parser(prog="tonga-balls", description="Play, simulate and study Tonga and Balls.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {tb.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.add_to(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(arguments)
    try:
        args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("tonga-balls: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        notes = getattr(error, "__notes__", [])
        expected = isinstance(error, ValueError | OSError | ImportError | MemoryError)
        if not expected and not notes:
            raise
        # With a note, it is a user's bot that failed, and the note holds the position.
        kind = "" if expected else f"{type(error).__name__}: "
        print(f"tonga-balls: error: {kind}{error}", *notes, sep="\n  ", file=sys.stderr)
        return 1
    return 0
