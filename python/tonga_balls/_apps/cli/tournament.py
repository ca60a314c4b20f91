"""`tonga-balls tournament`."""

import argparse
from functools import partial

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, runs


def add_to(commands: options.Commands) -> None:
    summary = "Let every bot play every other, and rate them."
    options.add_game_command(commands, "tournament", summary, _add_flags, run)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        type=named_bots.bot_names,
        required=True,
        metavar="BOT,...",
        help=f"two or more, {named_bots.HELP}",
    )
    parser.add_argument(
        "--games", type=options.count, default=24, help="for each pair (default: %(default)s)"
    )
    parser.add_argument("--csv", metavar="FILE", help="save a table with a row for each bot")
    runs.add_contest_flags(parser)
    runs.add_run_flags(parser, opening=None)


def run(args: argparse.Namespace) -> None:
    game, bots = options.game_from(args), named_bots.load_bots(args.bots)
    keywords = {"on_error": args.on_error, "keep": args.save is not None}
    runs.run(args, partial(tb.tournament, game, bots, args.games, **keywords), runs.fields_as_json)
