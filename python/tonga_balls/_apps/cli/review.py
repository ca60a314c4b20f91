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
    add("--json", action="store_true", help="print every move as JSON")
    add("--all", action="store_true", help="print every move, and not the key moments")
    options.add_language_flag(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    def work() -> tb.Review:
        budget = {"simulations": args.simulations, "seconds": args.seconds, "seed": args.seed}
        record = record_file.one_game(args)
        return tb.review(record, **budget, progress=sys.stderr.isatty(), lang=args.lang)

    def key_moments(review: tb.Review) -> str:
        return "\n\n".join(review._paragraphs("--all"))

    text = tb.Review.table if args.all else key_moments
    outputs.deliver(args, work, _as_json if args.json else text)


def _as_json(review: tb.Review) -> str:
    return json.dumps({"seed": review.seed, "moves": list(map(outputs.as_json, review.moves))})
