"""`tonga-balls match`."""

import argparse
from functools import partial

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, runs
from tonga_balls._core.errors import shown


def add_to(commands: options.Commands) -> None:
    summary = "Find out how much stronger one bot is than another."
    options.add_game_command(commands, "match", summary, _add_flags, run)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pair", nargs="*", metavar="BOT", help=f"two bots, {named_bots.HELP}")
    parser.add_argument(
        "--bots", type=named_bots.bot_names, default=[], metavar="BOT,BOT", help="the same"
    )
    parser.add_argument(
        "--games",
        type=options.count,
        default=1000,
        help="how many, or with --sprt the most (default: %(default)s)",
    )
    parser.add_argument(
        "--sprt",
        type=_bounds,
        metavar="ELO,ELO",
        help="stop once a sequential test has chosen between two differences, such as 0,20",
    )
    runs.add_contest_flags(parser)
    runs.add_run_flags(parser, opening=None)


def _bounds(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.strip("()[] ").replace(",", " ").split())
    except ValueError:
        raise argparse.ArgumentTypeError(f"{shown(text)} is not two numbers, like 0,20") from None
    return low, high


def run(args: argparse.Namespace) -> None:
    names = [*named_bots.bot_names(" ".join(args.pair)), *args.bots]
    if len(names) != 2:
        raise ValueError(f"a match needs two bots, as in 'expert@100 greedy', not {len(names)}")
    game, bots = options.game_from(args), named_bots.load_bots(names)
    first, second = bots.values()
    keywords = {"sprt": args.sprt, "on_error": args.on_error, "names": list(bots)}
    runs.run(
        args, partial(tb.match, game, first, second, args.games, **keywords), runs.fields_as_json
    )
