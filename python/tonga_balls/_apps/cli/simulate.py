"""`tonga-balls simulate`."""

import argparse
import json
import sys
import time
from dataclasses import asdict

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, saving, scheduler
from tonga_balls._core.games import game_name
from tonga_balls._core.limits import MAX_GAMES_KEPT

_RANDOM_GAMES = 1_000_000
_BOT_GAMES = 100
_MOST_COMPARED = 100_000
"""So many games of bots are kept, to tell whether they repeat."""


def add_to(commands: options.Commands) -> None:
    summary = "Play many games and print the results."
    options.add_game_command(commands, "simulate", summary, _add_flags, run)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=options.count,
        help=f"how many (default: {_RANDOM_GAMES:,}, or {_BOT_GAMES} with --bots)",
    )
    parser.add_argument(
        "--bots",
        type=named_bots.bot_names,
        metavar="BOT,...",
        help=f"one for all seats or one for each, {named_bots.HELP} (default: random)",
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="save the distribution of scores, as .png, .svg or .pdf"
    )
    parser.add_argument("--csv", metavar="FILE", help="save a table with a row for each game")
    options.add_opening_flag(parser, 0)
    options.add_position_flags(parser)
    options.add_run_flags(parser)
    scheduler.add_flag(parser)


def run(args: argparse.Namespace) -> None:
    start = options.position_from(args) or options.game_from(args)
    bots = [named_bots.load_bot(name) for name in (["random"] if args.bots is None else args.bots)]
    default_games = _RANDOM_GAMES if args.bots is None else _BOT_GAMES
    games = default_games if args.games is None else args.games
    if args.csv is not None and games > MAX_GAMES_KEPT:
        raise ValueError(f"--csv takes at most {MAX_GAMES_KEPT:,} games, not {games:,}")
    saving.check_files(args.csv, plot=args.plot)
    with scheduler.executor_from(args) as executor:
        place = "on the cluster" if executor else f"with the {tb.kernel()} kernel"
        began = time.perf_counter()
        results = tb.simulate(
            start,
            games,
            bots[0] if len(bots) == 1 else bots,
            opening=args.opening,
            seed=args.seed,
            threads=args.threads,
            keep=args.csv is not None or (args.bots is not None and games <= _MOST_COMPARED),
            progress=args.progress,
            executor=executor,
        )
        seconds = time.perf_counter() - began
    if args.json:
        print(json.dumps(_as_json(results) | {"opening": args.opening}))
    else:
        print(results)
        print(f"{_rate(results.games / seconds)} games a second, {place}.", file=sys.stderr)
    sys.stdout.flush()
    saving.save_csv(args.csv, results.to_dict)
    saving.save_plot(args.plot, results.plot)


def _rate(rate: float) -> str:
    """Whole numbers would show the games of slow bots as none at all."""
    return f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"


def _as_json(results: tb.Results) -> dict[str, object]:
    return {
        "game": game_name(results.game),
        "options": results.game.options,
        "games": results.games,
        "seed": results.seed,
        "wins": results.wins,
        "draws": results.draws,
        "decided_by": results.decided_by,
        "win_rates": [asdict(results.win_rate(seat)) for seat in range(results.game.players)],
        "mean_scores": results.mean_scores,
        "mean_length": results.mean_length,
    }
