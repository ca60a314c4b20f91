"""`tonga-balls puzzle`."""

import argparse

import tonga_balls as tb
from tonga_balls._apps.cli import options
from tonga_balls._apps.cli.screen import Screen
from tonga_balls._native import clue, daily_seed


def add_to(commands: options.Commands) -> None:
    summary = "Find the one move that wins, in the puzzle of the day."
    options.add_game_command(commands, "puzzle", summary, _add_flags, run)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=options.count, help="another puzzle (default: the date)")
    parser.add_argument("--difficulty", type=options.count, default=2, help="1 to 3 (default: 2)")
    options.add_language_flag(parser)


def run(args: argparse.Namespace) -> None:
    seed = daily_seed() if args.seed is None else args.seed
    puzzle = tb.puzzle(options.game_from(args), seed=seed, difficulty=args.difficulty)
    record, screen = tb.Record(puzzle.state, []), Screen(args.lang)
    mover, (key, *rest) = record._game.seat_names(args.lang)[record.start.to_move], puzzle.solution
    screen.palette(record)
    screen.position(record)
    screen.tell(task := screen.words("puzzle-task", player=mover))
    while (line := screen.ask(mover)) is not None and (command := screen.command(line)) != "quit":
        if command in ("hint", "help"):
            screen.tell(clue(key, args.lang) if command == "hint" else task)
            continue
        try:
            move = key if command == "solution" else record._game.typed_move(line, args.lang)
        except ValueError as error:
            screen.tell(str(error))
            continue
        if move == key:
            screen.tell(
                screen.words("puzzle-solved", played=key, line=screen.moves(rest)), bold=True
            )
            return
        screen.tell(screen.words("puzzle-missed", played=move))
