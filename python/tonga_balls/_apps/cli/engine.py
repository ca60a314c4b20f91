"""`tonga-balls engine`."""

import argparse
import sys
from contextlib import redirect_stdout

from tonga_balls._apps.cli import named_bots, options


def add_to(commands: options.Commands) -> None:
    summary = "Speak UGI on standard input and output, for a match runner or another program."
    options.add_game_command(commands, "engine", summary, _add_flags, run)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bot", default="expert", help="by name or as module:name (default: %(default)s)"
    )
    parser.add_argument(
        "--seed", type=options.count, default=0, help="picks the deal of startpos (default: 0)"
    )


def run(args: argparse.Namespace) -> None:
    from tonga_balls._apps.ugi.session import Session

    output = sys.stdout.buffer
    # What a user's bot prints must not reach the runner.
    with redirect_stdout(sys.stderr):
        bot = named_bots.load_bot(args.bot)
        Session(options.game_from(args), bot, args.seed, output).run(sys.stdin.buffer)
