"""`tonga-balls simulate`."""

import argparse
import json
import sys
import time
from dataclasses import asdict
from pathlib import Path

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, scheduler
from tonga_balls._core.errors import shown
from tonga_balls._core.games import game_name
from tonga_balls._core.imports import require
from tonga_balls._records.atomic import replacing

_RANDOM_GAMES = 1_000_000
_BOT_GAMES = 100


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
        help="one for all seats or one for each, by name or as module:name (default: random)",
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="save the distribution of scores, as .png, .svg or .pdf"
    )
    options.add_position_flags(parser)
    options.add_run_flags(parser)
    scheduler.add_flag(parser)


def run(args: argparse.Namespace) -> None:
    start = options.position_from(args) or options.game_from(args)
    bots = [named_bots.load_bot(name) for name in (["random"] if args.bots is None else args.bots)]
    default_games = _RANDOM_GAMES if args.bots is None else _BOT_GAMES
    if args.plot is not None:
        _check_plot(args.plot)
    with scheduler.executor_from(args) as executor:
        place = "on the cluster" if executor else f"with the {tb.kernel()} kernel"
        began = time.perf_counter()
        results = tb.simulate(
            start,
            default_games if args.games is None else args.games,
            bots[0] if len(bots) == 1 else bots,
            seed=args.seed,
            threads=args.threads,
            keep=False,
            progress=args.progress,
            executor=executor,
        )
        seconds = time.perf_counter() - began
    if args.json:
        print(json.dumps(_as_json(results)))
    else:
        print(results)
        print(f"{_rate(results.games / seconds)} games a second, {place}.", file=sys.stderr)
    if args.plot is not None:
        with replacing(args.plot) as stream:
            results.plot().savefig(stream, format=_format(args.plot))


def _check_plot(name: str) -> None:
    """Find out before a long run that its plot could not be saved."""
    require("matplotlib", "plot")
    from matplotlib.backend_bases import FigureCanvasBase

    if _format(name) not in FigureCanvasBase.get_supported_filetypes():
        raise ValueError(f"--plot takes a picture's name, like scores.png, not {shown(name)}")
    if not Path(name).parent.is_dir():
        raise ValueError(f"cannot save the plot: there is no folder {Path(name).parent}")


def _format(name: str) -> str:
    return Path(name).suffix.removeprefix(".").lower() or "png"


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
