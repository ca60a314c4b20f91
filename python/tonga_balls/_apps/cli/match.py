"""`tonga-balls match`."""

import argparse
import json
from dataclasses import asdict, replace

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, saving, scheduler
from tonga_balls._contests.match import Match
from tonga_balls._contests.pairing import records_of
from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_name
from tonga_balls._simulation.dispatch import Venue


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
    options.add_opening_flag(parser, None)
    options.add_contest_flags(parser)
    options.add_run_flags(parser)
    scheduler.add_flag(parser)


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
    contest = Match(game, bots, args.seed, args.opening, args.sprt, args.on_error)
    saving.check_files(args.save)
    try:
        with scheduler.executor_from(args) as executor:
            contest.play(args.games, Venue.of(args.threads, executor), args.progress)
    finally:
        # After Ctrl-C or a bot's error too.
        if contest.pairing.games:
            _report(contest.results(), args)


def _report(results: tb.MatchResults, args: argparse.Namespace) -> None:
    try:
        print(json.dumps(_as_json(results)) if args.json else results, flush=True)
    finally:
        if args.save is not None:
            tb.write_records(args.save, records_of(results.game, results.seed, results._logs))


def _as_json(results: tb.MatchResults) -> dict[str, object]:
    fields = asdict(replace(results, _logs=[]))
    del fields["_logs"]
    return fields | {"game": game_name(results.game), "options": results.game.options}
