"""`tonga-balls simulate`."""

import argparse
import sys
import time
from functools import partial
from typing import Any

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, runs
from tonga_balls._core.games import game_name
from tonga_balls._core.limits import MAX_GAMES_KEPT

_RANDOM_GAMES = 1_000_000
_BOT_GAMES = 100
_MAX_COMPARED = 100_000
"""Runs of bots up to this size keep their games, so that the report can warn of repeats."""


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
    parser.add_argument(
        "--first-game",
        type=options.count,
        default=0,
        metavar="N",
        help="play the seed's games from this one on, to go on from an earlier run",
    )
    options.add_position_flags(parser)
    runs.add_run_flags(parser, opening=0)


def run(args: argparse.Namespace) -> None:
    start = options.position_from(args) or options.game_from(args)
    bots = [named_bots.load_bot(name) for name in (["random"] if args.bots is None else args.bots)]
    default_games = _RANDOM_GAMES if args.bots is None else _BOT_GAMES
    games = default_games if args.games is None else args.games
    if args.csv is not None and games > MAX_GAMES_KEPT:
        raise ValueError(f"--csv takes at most {MAX_GAMES_KEPT:,} games, not {games:,}")
    keep = args.csv is not None or (args.bots is not None and games <= _MAX_COMPARED)
    seated, rates = bots[0] if len(bots) == 1 else bots, []

    def timed(**keywords: Any) -> tb.Results:
        began = time.perf_counter()
        results = tb.simulate(
            start, games, seated, keep=keep, first_game=args.first_game, **keywords
        )
        rates.append(games / (time.perf_counter() - began))
        return results

    runs.run(args, timed, partial(_as_json, args.opening))
    if not args.json:
        place = f"with the {tb.kernel()} kernel" if args.scheduler is None else "on the cluster"
        print(f"{_rate(rates[0])} games a second, {place}.", file=sys.stderr)


def _rate(rate: float) -> str:
    """Slow bots get decimals, so that their rate is not rounded to 0."""
    return f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"


def _as_json(opening: int, results: tb.Results) -> dict[str, object]:
    return {
        "game": game_name(results.game),
        "options": results.game.options,
        "games": results.games,
        "first_game": results.first_game,
        "opening": opening,
        "seed": results.seed,
        "wins": results.wins,
        "draws": results.draws,
        "decided_by": results.decided_by,
        "win_rates": [results.win_rate(seat) for seat in range(results.game.players)],
        "mean_scores": results.mean_scores,
        "mean_length": results.mean_length,
    }
