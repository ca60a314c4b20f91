"""`tonga-balls tournament`."""

import argparse
import json
from dataclasses import asdict, replace

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, saving, scheduler
from tonga_balls._contests.pairing import records_of
from tonga_balls._core.games import game_name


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
    options.add_opening_flag(parser, None)
    options.add_contest_flags(parser)
    options.add_run_flags(parser)
    scheduler.add_flag(parser)


def run(args: argparse.Namespace) -> None:
    game, bots = options.game_from(args), named_bots.load_bots(args.bots)
    saving.check_files(args.save, args.csv)
    with scheduler.executor_from(args) as executor:
        results = tb.tournament(
            game,
            bots,
            args.games,
            opening=args.opening,
            on_error=args.on_error,
            keep=args.save is not None,
            seed=args.seed,
            threads=args.threads,
            progress=args.progress,
            executor=executor,
        )
    print(json.dumps(_as_json(results)) if args.json else results, flush=True)
    saving.save_csv(args.csv, results.to_dict)
    if args.save is not None:
        tb.write_records(args.save, records_of(game, results.seed, results._logs or []))


def _as_json(results: tb.TournamentResults) -> dict[str, object]:
    fields = asdict(replace(results, _logs=None))
    del fields["_logs"]
    return fields | {"game": game_name(results.game), "options": results.game.options}
