"""`tonga-balls tournament`."""

import argparse
import json
from collections import Counter
from dataclasses import asdict

import tonga_balls as tb
from tonga_balls._apps.cli import named_bots, options, scheduler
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
        help="two or more, by name or as module:name",
    )
    parser.add_argument(
        "--games", type=options.count, default=24, help="for each pair (default: %(default)s)"
    )
    options.add_run_flags(parser)
    scheduler.add_flag(parser)


def run(args: argparse.Namespace) -> None:
    game, bots = options.game_from(args), _load(args.bots)
    with scheduler.executor_from(args) as executor:
        results = tb.tournament(
            game,
            bots,
            args.games,
            seed=args.seed,
            threads=args.threads,
            progress=args.progress,
            executor=executor,
        )
    print(json.dumps(_as_json(results)) if args.json else results)


def _load(names: list[str]) -> dict[str, tb.Bot]:
    """A bot that is named twice plays twice, as `name` and `name #2`."""
    bots, seen = {}, Counter[str]()
    for name in names:
        seen[name] += 1
        bots[name if seen[name] == 1 else f"{name} #{seen[name]}"] = named_bots.load_bot(name)
    return bots


def _as_json(results: tb.TournamentResults) -> dict[str, object]:
    return {**asdict(results), "game": game_name(results.game), "options": results.game.options}
