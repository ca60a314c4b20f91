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


def run(args: argparse.Namespace) -> None:
    seed = daily_seed() if args.seed is None else args.seed
    puzzle = tb.puzzle(options.game_from(args), seed=seed, difficulty=args.difficulty)
    state, screen = puzzle.state, Screen()
    record = tb.Record(state, [])
    mover = record._game.seat_names()[state.to_move]
    screen.position(record)
    screen.say(f"{mover} has exactly one move that wins. Type it, 'hint' or 'solution'.")
    while (line := screen.ask(mover)) is not None:
        if line.lower() in ("quit", "exit", "q"):
            return
        if line.lower() in ("hint", "help", "?"):
            screen.say(clue(puzzle.solution[0]))
            continue
        try:
            if line.lower() != "solution" and state.play(line) != state.play(puzzle.solution[0]):
                screen.say(f"{state.move(line)} does not win. Try again.")
                continue
        except ValueError as error:
            screen.say(str(error))
            continue
        line_text = " ".join(map(str, puzzle.solution[1:]))
        screen.say(f"{puzzle.solution[0]} wins. The game may go on: {line_text}", bold=True)
        return
