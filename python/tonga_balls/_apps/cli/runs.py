"""What the commands that play many games share: their flags, their run and their JSON."""

import argparse
import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict, fields
from typing import Any, TypeVar

import tonga_balls as tb
from tonga_balls._apps.cli import options, outputs, scheduler
from tonga_balls._core.games import game_name

_R = TypeVar("_R")


def add_contest_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--on-error",
        type=options.word,
        choices=("raise", "forfeit"),
        default="raise",
        help="whether a bot that fails ends the run (default), or loses that game",
    )
    parser.add_argument("--save", metavar="FILE", help="save every game as a record")


def add_run_flags(parser: argparse.ArgumentParser, *, opening: int | None) -> None:
    add, usual = parser.add_argument, "2 in Tonga, 0 in Balls" if opening is None else opening
    words = f"open with N random actions (default: {usual})"
    add("--opening", type=options.count, default=opening, metavar="N", help=words)
    add("--seed", type=options.count, help="repeats a run (default: a fresh one)")
    add("--threads", type=options.count, help="default: all usable cores")
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        default=sys.stderr is not None and sys.stderr.isatty(),
        help="draw a progress bar on standard error (default: if that is a terminal)",
    )
    add("--json", action="store_true", help="print JSON instead of a table")
    outputs.add_force_flag(parser)
    scheduler.add_flag(parser)


def run(args: argparse.Namespace, call: Callable[..., _R], as_json: Callable[[_R], object]) -> None:
    """Calls `call` with the flags of `add_run_flags` as keywords, and delivers its results."""
    keywords = {name: getattr(args, name) for name in ("opening", "seed", "threads", "progress")}
    with ExitStack() as connection:

        def work() -> _R:
            return call(
                **keywords, executor=connection.enter_context(scheduler.executor_from(args))
            )

        outputs.deliver(
            args,
            work,
            lambda found: json.dumps(as_json(found), default=asdict) if args.json else str(found),
        )


def fields_as_json(results: tb.MatchResults | tb.TournamentResults) -> dict[str, Any]:
    names = (field.name for field in fields(results) if not field.name.startswith("_"))
    rules = {"game": game_name(results.game), "options": results.game.options}
    return {name: getattr(results, name) for name in names} | rules
