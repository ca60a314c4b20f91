"""`tonga-balls replay`."""

import argparse
import sys

import tonga_balls as tb
from tonga_balls._apps.cli import options, record_file
from tonga_balls._apps.cli.screen import Screen
from tonga_balls._core.text import counted, escape_controls
from tonga_balls._native import summary


def add_to(commands: options.Commands) -> None:
    task = "Check the games of a record file, and show them move by move."
    parser = commands.add_parser("replay", help=task, description=task)
    record_file.add_flags(parser)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--step", action="store_true", help="wait for Enter before each move")
    how.add_argument("--final", action="store_true", help="show only the last position")
    how.add_argument("--list", action="store_true", help="print one line for each game")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if args.step and args.file == "-":
        raise ValueError("--step reads standard input, so the games must come from a file")
    screen, faults = Screen(), 0
    for number, record in record_file.games(args):
        if isinstance(record, ValueError):
            if args.game is not None:
                raise record
            print(escape_controls(f"{number}. Cannot be read: {record}"), file=sys.stderr)
            faults += 1
        elif args.list:
            screen.say(f"{number}. {summary(record._game)}")
        else:
            screen.say(f"Game {number}: {record.start.game!r}", bold=True)
            for name, value in record.tags.items():
                screen.say(f"{name}: {value}")
            _show(record, screen, args)
            screen.say()
    if faults:
        raise ValueError(f"{counted(faults, 'game')} could not be read")


def _show(record: tb.Record, screen: Screen, args: argparse.Namespace) -> None:
    for later in reversed(range(1 if args.final else len(record.moves) + 1)):
        so_far = record.undo(later + bool(record.ending)) if later else record
        if so_far.moves:
            if args.step:
                print("Press Enter for the next move.", end="", file=sys.stderr, flush=True)
                sys.stdin.readline()
            screen.last_move(so_far)
        screen.position(so_far)
    if record.outcome is None:
        screen.say(f"Unfinished: {record._game.seat_names()[record.final.to_move]} is to move.")
