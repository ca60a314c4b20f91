"""`tonga-balls analyze`."""

import argparse
import json
from dataclasses import replace

import tonga_balls as tb
from tonga_balls._apps.cli import options, outputs
from tonga_balls._core.limits import DEFAULT_MEMORY_MB
from tonga_balls._core.text import columns
from tonga_balls._native import seed_or_fresh

_SHOWN = 10


def add_to(commands: options.Commands) -> None:
    summary = "Value every legal move of a position."
    options.add_game_command(commands, "analyze", summary, _add_flags, run)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    options.add_position_flags(parser)
    add = parser.add_argument
    add("--seed", type=options.count, help="picks the deal and repeats the search")
    add("--simulations", type=options.count, help="how much work to do")
    add("--seconds", type=float, help="how long to search")
    add("--memory-mb", type=options.count, default=DEFAULT_MEMORY_MB, help="the cap on memory")
    add("--all", action="store_true", help=f"list every move, not only the best {_SHOWN}")
    add("--json", action="store_true", help="print JSON, with every move, instead of tables")


def run(args: argparse.Namespace) -> None:
    seed = seed_or_fresh(args.seed)
    analysis = tb.analyze(
        options.position_from(args) or options.game_from(args).start(seed),
        simulations=args.simulations,
        seconds=args.seconds,
        seed=seed,
        memory_mb=args.memory_mb,
    )
    print(json.dumps(_as_json(analysis)) if args.json else _as_text(analysis, args.all))


def _as_text(analysis: tb.Analysis, every_move: bool) -> str:
    state, listed = analysis.state, analysis.moves if every_move else analysis.moves[:_SHOWN]
    parts = [str(state), str(replace(analysis, moves=listed))]
    if listed:
        parts.append(
            f"Expected returns for seat {state.to_move}, of {len(listed)} moves among "
            f"{len(analysis.moves)}, with seed {analysis.seed}."
        )
    if listed and analysis.ownership:
        parts.append(
            f"How likely each cell is to end white/black after {listed[0].move}, in percent:\n"
            + _grid(analysis.ownership, state.game.size)
        )
    return "\n\n".join(parts)


def _grid(ownership: dict[str, tb.Ownership], size: int) -> str:
    cells = list(ownership)
    texts = [f"{100 * white:.0f}/{100 * black:.0f}" for white, black in ownership.values()]
    rows = [[cells[at][1:], *texts[at : at + size]] for at in range(0, len(cells), size)]
    return columns([*rows, ["", *(cell[0] for cell in cells[:size])]])


def _as_json(analysis: tb.Analysis) -> dict[str, object]:
    state, ownership = analysis.state, analysis.ownership
    return {
        "state": tb.dumps(state),
        "board": state.board,
        "to_move": state.to_move,
        "seed": analysis.seed,
        "moves": [outputs.as_json(rated) for rated in analysis.moves],
        "ownership": ownership and {cell: pair._asdict() for cell, pair in ownership.items()},
    }
