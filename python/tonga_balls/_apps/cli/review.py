"""`tonga-balls review`."""

import argparse
import json
import sys

import tonga_balls as tb
from tonga_balls._apps import coaching
from tonga_balls._apps.cli import options, record_file, saving


def add_to(commands: options.Commands) -> None:
    summary = "Compare each move of a saved game with the best one."
    parser = commands.add_parser("review", help=summary, description=summary)
    record_file.add_flags(parser)
    add = parser.add_argument
    add("--simulations", type=options.count, help="how much work for each move")
    add("--seconds", type=float, help="how long for each move")
    add("--seed", type=options.count, help="repeats the review")
    add("--plot", metavar="FILE", help="save the game's course, as .png, .svg or .pdf")
    add("--json", action="store_true", help="print JSON instead of a table")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    saving.check_files(plot=args.plot)
    review = tb.review(
        record_file.one_game(args),
        simulations=args.simulations,
        seconds=args.seconds,
        seed=args.seed,
        progress=sys.stderr.isatty(),
    )
    fields = {"seed": review.seed, "moves": list(map(coaching.as_json, review.moves))}
    print(json.dumps(fields) if args.json else review, flush=True)
    saving.save_plot(args.plot, review.plot)
