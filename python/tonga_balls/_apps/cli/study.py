"""`tonga-balls study`."""

import argparse
from functools import partial

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, runs


def add_to(commands: options.Commands) -> None:
    summary = "Compare rules under weak and strong play. Each rule takes a list, such as 5,7,9."
    options.add_game_command(commands, "study", summary, _add_flags, run, lists=True)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        type=named_bots.bot_names,
        metavar="BOT,...",
        help=f"the weakest first, {named_bots.HELP} (default: random, greedy and a quick expert)",
    )
    parser.add_argument(
        "--games",
        type=options.count,
        default=1000,
        help="for each set of rules and bot (default: %(default)s)",
    )
    parser.add_argument("--plot", metavar="FILE", help="save the win rates, as .png, .svg or .pdf")
    parser.add_argument("--csv", metavar="FILE", help="save a row for each set of rules and bot")
    runs.add_run_flags(parser, opening=0)


def run(args: argparse.Namespace) -> None:
    bots = None if args.bots is None else named_bots.load_bots(args.bots)
    call = partial(tb.study, options.games_from(args), args.games, bots=bots)
    runs.run(args, call, lambda results: {"seed": results.seed, **results.to_dict()})
