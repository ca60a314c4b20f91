"""Write the files in tests/stored/ from the installed package.

Deals, dumps and pickles are promised for every release, so a changed line in one of those files
is a fault to fix. Rewrite a file only to add to it, or when a new version changes `simulate`.
"""

import argparse
import base64
import json
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tonga_balls as tb

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path.insert(0, str(TESTS))

from per_game import digest  # noqa: E402
from playthroughs import landmarks, playthrough  # noqa: E402
from variants import BALLS_BOARDS, SOME_GAMES  # noqa: E402

Entries = Iterator[tuple[tb.Game, dict[str, Any]]]


def deals() -> Entries:
    for size, colors in BALLS_BOARDS:
        game = tb.Balls(size=size, colors=colors)
        for seed in (0, 1, 7, 2**53, 2**64 - 1):
            yield game, {"seed": seed, "board": game.start(seed).board}


def dumps() -> Entries:
    for game in SOME_GAMES:
        for name, state in landmarks(game).items():
            if name not in ("start", "second", "last", "double"):
                names = ("board", "to_move", "trays", "turn", "phase")
                fields = {field: getattr(state, field) for field in names if hasattr(state, field)}
                yield game, {"dump": tb.dumps(state), "state": fields}


def pickles() -> Entries:
    for game in (tb.Tonga(), tb.Tonga.taiji(7), tb.Balls(), tb.Balls(3, claims=True)):
        state = landmarks(game)["second"]
        move = state.legal_moves()[-1]
        data = base64.b64encode(pickle.dumps((game, state, move), protocol=4)).decode()
        yield game, {"dump": tb.dumps(state), "move": str(move), "pickle": data}


def playthroughs() -> Entries:
    for game in SOME_GAMES:
        states, actions = playthrough(game)
        moves = [state.move(action) for state, action in zip(states, actions, strict=False)]
        entry = {
            "start": states[0].board,
            "moves": " ".join(map(str, moves)),
            "actions": actions,
            "legal_counts": [len(state.legal_moves()) for state in states[:-1]],
            "final": states[-1].board,
            "scores": states[-1].scores,
            "winners": states[-1].outcome.winners,
        }
        yield game, entry


def simulations() -> Entries:
    for game in SOME_GAMES:
        results = tb.simulate(game, 1000, seed=1)
        yield game, {"games": 1000, "seed": 1, "wins": results.wins, "digest": digest(results)}


def main() -> None:
    makers = {make.__name__: make for make in (deals, dumps, pickles, playthroughs, simulations)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", choices=makers)
    for name in parser.parse_args().files:
        entries = [
            {"game": type(game).__name__, "options": game.options, **entry}
            for game, entry in makers[name]()
        ]
        path = TESTS / "stored" / f"{name}.jsonl"
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
        print(f"{path}: {len(entries)} entries")


if __name__ == "__main__":
    main()
