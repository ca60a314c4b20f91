"""`tonga-balls study`."""

import argparse
import json

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, saving, scheduler


def add_to(commands: options.Commands) -> None:
    summary = "Compare rules under weak and strong play. Each rule takes a list, such as 5,7,9."
    options.add_game_command(commands, "study", summary, _add_flags, run, lists=True)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        type=named_bots.bot_names,
        metavar="BOT,...",
        help=f"the weakest first, {named_bots.HELP} (default: random,greedy,expert@200)",
    )
    parser.add_argument(
        "--games",
        type=options.count,
        default=1000,
        help="for each rules and bot (default: %(default)s)",
    )
    parser.add_argument("--plot", metavar="FILE", help="save the win rates, as .png, .svg or .pdf")
    parser.add_argument("--csv", metavar="FILE", help="save a row for each rules and bot")
    options.add_opening_flag(parser, 0)
    options.add_run_flags(parser)
    scheduler.add_flag(parser)


def run(args: argparse.Namespace) -> None:
    rules = options.games_from(args)
    bots = None if args.bots is None else named_bots.load_bots(args.bots)
    saving.check_files(args.csv, plot=args.plot)
    with scheduler.executor_from(args) as executor:
        results = tb.study(
            rules,
            args.games,
            bots=bots,
            opening=args.opening,
            seed=args.seed,
            threads=args.threads,
            progress=args.progress,
            executor=executor,
        )
    columns = results.to_dict()
    print(json.dumps({"seed": results.seed, **columns}) if args.json else results, flush=True)
    saving.save_csv(args.csv, results.to_dict)
    saving.save_plot(args.plot, results.plot)
