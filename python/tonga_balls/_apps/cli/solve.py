"""`tonga-balls solve`."""

import argparse
import json

import tonga_balls as tb
from tonga_balls._apps.cli import options
from tonga_balls._core.limits import DEFAULT_MEMORY_MB

_VERDICTS = {1: "wins", 0: "draws", -1: "loses"}


def add_to(commands: options.Commands) -> None:
    summary = "Find who wins a two-player position with perfect play."
    options.add_game_command(commands, "solve", summary, _add_flags, run)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    options.add_position_flags(parser)
    parser.add_argument("--margin", action="store_true", help="play for the greatest lead")
    parser.add_argument("--seed", type=options.count, help="picks the deal (default: a fresh one)")
    parser.add_argument(
        "--seconds", type=float, default=60, help="give up after this long (default: %(default)s)"
    )
    parser.add_argument(
        "--memory-mb",
        type=options.count,
        default=DEFAULT_MEMORY_MB,
        metavar="MB",
        help="the most that the search's tables may take (default: %(default)s)",
    )
    parser.add_argument("--threads", type=options.count, default=1, help="default: %(default)s")
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def run(args: argparse.Namespace) -> None:
    state = options.position_from(args) or options.game_from(args).start(args.seed)
    limits = {"seconds": args.seconds, "memory_mb": args.memory_mb, "threads": args.threads}
    try:
        solution = tb.solve(state, margin=args.margin, **limits)
    except TimeoutError as error:
        error.add_note("Allow more with --seconds, or give a later position with --board.")
        raise
    print(json.dumps(_as_json(state, solution)) if args.json else _as_text(state, solution))


def _as_text(state: tb.State, solution: tb.Solution) -> str:
    verdict = _VERDICTS[solution.value]
    verdict += f" by {abs(solution.margin)}" if solution.margin else ""
    if solution.move is None:
        return f"{state}\n\nThe game is over: seat {state.to_move} {verdict}."
    scores = tb.Record(state, solution.line).final.scores
    return (
        f"{state}\n\nSeat {state.to_move}, to move, {verdict} with perfect play.\n"
        f"Best move: {solution.move}\n"
        f"Line: {' '.join(map(str, solution.line))}\n"
        f"Scores at its end: {scores[0]} to {scores[1]}"
    )


def _as_json(state: tb.State, solution: tb.Solution) -> dict[str, object]:
    return {
        "state": tb.dumps(state),
        "board": state.board,
        "to_move": state.to_move,
        "value": solution.value,
        "margin": solution.margin,
        "move": solution.move and str(solution.move),
        "line": list(map(str, solution.line)),
    }
