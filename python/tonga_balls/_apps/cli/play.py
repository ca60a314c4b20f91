"""`tonga-balls play` and `tonga-balls resume`: seating the players."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, outputs, record_file
from tonga_balls._apps.cli.game_file import GameFile
from tonga_balls._apps.cli.screen import Screen
from tonga_balls._apps.cli.terminal_game import TerminalGame
from tonga_balls._core.arguments import duration
from tonga_balls._native import seats_of

PERSON = "human"


def add_to(commands: options.Commands) -> None:
    summary = "Play in the terminal, with any mix of people and bots."
    options.add_game_command(commands, "play", summary, _add_play_flags, run)
    summary = "Go on with a game that was saved."
    resume = commands.add_parser("resume", help=summary, description=summary)
    record_file.add_flags(resume)
    _add_seat_flags(resume, "bots where the names are theirs")
    resume.set_defaults(run=_resume)


def _add_play_flags(parser: argparse.ArgumentParser) -> None:
    _add_seat_flags(parser, "a person against experts")
    options.add_position_flags(parser)


def _add_seat_flags(parser: argparse.ArgumentParser, default_seats: str) -> None:
    parser.add_argument(
        "--seats",
        type=named_bots.bot_names,
        metavar="WHO,...",
        help=f"for each seat {PERSON} or a bot, {named_bots.HELP} (default: {default_seats})",
    )
    parser.add_argument("--names", metavar="NAME,...", help="of the people, or of all seats")
    parser.add_argument(
        "--seconds",
        type=float,
        default=1.0,
        help="thinking time of bots and hints (default: %(default)g)",
    )
    parser.add_argument("--seed", type=options.count, help="seeds the deal and the bots")
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="save after every move, for 'tonga-balls resume'"
    )
    outputs.add_force_flag(parser)
    options.add_language_flag(parser)


def run(args: argparse.Namespace) -> None:
    start = options.position_from(args) or options.game_from(args).start(args.seed)
    seats = args.seats or [PERSON] + ["expert"] * (start.game.players - 1)
    _start_game(args, tb.Record(start, []), seats, None)


def _resume(args: argparse.Namespace) -> None:
    if args.file == "-":
        raise ValueError("the moves come from standard input, so the game must come from a file")
    record = record_file.one_game(args)
    # Saving over the file is safe only if it holds no other game.
    if args.game is not None and args.save and outputs.is_same_file(args.save, args.file):
        raise ValueError(
            f"{args.save} is there already, and may hold other games: save to another name"
        )
    own_file = Path(args.file) if args.game is None else None
    _start_game(args, record, args.seats or seats_of(record._game), own_file)


def _start_game(
    args: argparse.Namespace, record: tb.Record, seats: list[str], own_file: Path | None
) -> None:
    players = record.start.game.players
    if len(seats) != players:
        raise ValueError(f"--seats names {len(seats)}, but this game has {players} players")
    duration("--seconds", args.seconds)
    seats = [seat if ":" in seat or "(" in seat else seat.lower() for seat in seats]
    bots = [None if seat == PERSON else named_bots.load_bot(seat, args.seconds) for seat in seats]
    names = _names(args.names, record, seats)
    if sys.stdin.isatty() and os.name == "posix":
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives the prompt editing and history)
    TerminalGame(
        record,
        names,
        bots,
        Screen(args.lang),
        seconds=args.seconds,
        seed=args.seed,
        file=_file_for(args, record, own_file),
        autosave=args.save is not None,
    ).run()


def _file_for(
    args: argparse.Namespace, record: tb.Record, own_file: Path | None
) -> GameFile | None:
    if own_file and (args.save is None or outputs.is_same_file(own_file, args.save)):
        return GameFile(args.save or own_file, record)
    if args.save and args.save.is_file() and not args.force:
        raise ValueError(
            f"{args.save} is there already: save to another name, resume it, or add --force"
        )
    return GameFile(args.save, None, force=args.force) if args.save else None


def _names(given: str | None, record: tb.Record, seats: list[str]) -> list[str]:
    """A seat keeps its saved name unless its player changes. An empty name means the default."""
    names = list(record.names or [""] * len(seats))
    titles = {bot["bot"]: bot["name"] for bot in tb.handle("setup")["bots"]}
    for number, (seat, before) in enumerate(zip(seats, seats_of(record._game), strict=True)):
        if seat != before:
            name = titles.get(seat, seat)
            numbered = f"{name} {number + 1}" if seats.count(seat) > 1 else name
            names[number] = "" if seat == PERSON else numbered
    if given is None:
        return names
    typed = [name.strip() for name in given.split(",")]
    people = [number for number, seat in enumerate(seats) if seat == PERSON]
    if len(typed) == len(seats):
        return typed
    if len(typed) != len(people):
        raise ValueError(
            f"--names has {len(typed)}: give one for each person ({len(people)}) "
            f"or for each seat ({len(seats)})"
        )
    for number, name in zip(people, typed, strict=True):
        names[number] = name
    return names
