"""`tonga-balls review`."""

import argparse
import json
import sys

import tonga_balls as tb
from tonga_balls._apps.cli import options, outputs, record_file


def add_to(commands: options.Commands) -> None:
    summary = "Compare each move of a saved game with the best one."
    parser = commands.add_parser("review", help=summary, description=summary)
    record_file.add_flags(parser)
    add = parser.add_argument
    add("--simulations", type=options.count, help="how much work for each move")
    add("--seconds", type=float, help="how long for each move")
    add("--seed", type=options.count, help="repeats the review")
    add("--plot", metavar="FILE", help="save the game's course, as .png, .svg or .pdf")
    outputs.add_force_flag(parser)
    add("--json", action="store_true", help="print JSON instead of a table")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    def work() -> tb.Review:
        budget = {"simulations": args.simulations, "seconds": args.seconds, "seed": args.seed}
        return tb.review(record_file.one_game(args), **budget, progress=sys.stderr.isatty())

    outputs.deliver(args, work, _as_json if args.json else str)


def _as_json(review: tb.Review) -> str:
    return json.dumps({"seed": review.seed, "moves": list(map(outputs.as_json, review.moves))})
