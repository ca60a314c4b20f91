"""Write the files in tests/stored/ from the installed package.

What these files hold is promised for every release, so they only grow. A stored pickle is never
made again, and a public surface that has lost something is refused. Only `choices.jsonl` is written
anew, whenever a bot changes. `endings.jsonl` comes from the reference model, and takes minutes.
"""

import argparse
import base64
import io
import json
import pickle
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

import tonga_balls as tb

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path[:0] = [str(TESTS), str(TESTS / "support")]

from adapter_samples import ADAPTERS, games_of
from choices import GAMES, choices
from large_endings import ENDINGS, solved_by_the_model
from per_game import digest
from playthroughs import landmarks, playthrough
from samples import (
    RELEASE_2_OBJECTS,
    RELEASE_4_OBJECTS,
    SAMPLE_OBJECTS,
    contents,
    records_left_by_several,
    sample_records,
    whole_records,
)
from surface import losses, surface
from variants import BALLS_BOARDS, SOME_GAMES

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


def packed() -> Entries:
    for game in SOME_GAMES:
        positions = tb.Positions(landmarks(game).values())
        rows = [row.tobytes().hex() for row in positions.pack()]
        yield game, {"dumps": list(map(tb.dumps, positions)), "rows": rows}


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


def endings() -> Entries:
    for game, seed, left in ENDINGS:
        yield game, solved_by_the_model(game, seed, left)


def json_lines(entries: Entries) -> str:
    rows = (
        {"game": type(game).__name__, "options": game.options, **rest} for game, rest in entries
    )
    return "".join(json.dumps(row) + "\n" for row in rows)


def record_file(form: Literal["text", "jsonl"], records: Iterator[tb.Record]) -> str:
    file = io.StringIO()
    tb.write_records(file, records, format=form)
    return file.getvalue()


def stored_text(name: str) -> str:
    path = TESTS / "stored" / name
    return path.read_text("utf-8") if path.exists() else "{}"


def objects() -> str:
    stored = json.loads(stored_text("objects.json"))
    for name, make in SAMPLE_OBJECTS.items():
        stored.setdefault(name, base64.b64encode(pickle.dumps(make(), protocol=4)).decode())
    return json.dumps(stored, indent=0) + "\n"


def objects_with_contents(file: str, objects: dict[str, Callable[[], object]]) -> str:
    stored = json.loads(stored_text(file))
    for name, make in objects.items():
        value = make()
        data = base64.b64encode(pickle.dumps(value, protocol=4)).decode()
        stored.setdefault(name, {"pickle": data, "contents": json.dumps(contents(value))})
    return json.dumps(stored, indent=0) + "\n"


def adapters(file: str) -> str:
    stored = json.loads(stored_text(file))
    for name, (make, step) in ADAPTERS.items():
        adapter = make()
        for _ in range(3):
            step(adapter)
        data = base64.b64encode(zlib.compress(pickle.dumps(adapter, protocol=4))).decode()
        stored.setdefault(name, {"pickle": data, "games": games_of(adapter)})
    return json.dumps(stored, indent=0) + "\n"


def public_surface() -> str:
    lines = surface()
    if lost := losses(stored_text("surface.txt").splitlines(), lines):
        sys.exit("\n".join(["Released programs may rely on these, so they must stay:", *lost]))
    return "".join(f"{line}\n" for line in lines)


FILES: dict[str, Callable[[], str]] = {
    "deals.jsonl": lambda: json_lines(deals()),
    "dumps.jsonl": lambda: json_lines(dumps()),
    "packed.jsonl": lambda: json_lines(packed()),
    "pickles.jsonl": lambda: json_lines(pickles()),
    "playthroughs.jsonl": lambda: json_lines(playthroughs()),
    "simulations.jsonl": lambda: json_lines(simulations()),
    "endings.jsonl": lambda: json_lines(endings()),
    "choices.jsonl": lambda: json_lines((game, {"digests": choices(game)}) for game in GAMES),
    "objects.json": objects,
    "objects-3.json": lambda: objects_with_contents("objects-3.json", RELEASE_2_OBJECTS),
    "objects-4.json": lambda: objects_with_contents("objects-4.json", RELEASE_4_OBJECTS),
    "adapters-3.json": lambda: adapters("adapters-3.json"),
    "records-1.txt": lambda: record_file("text", sample_records()),
    "records-1.jsonl": lambda: record_file("jsonl", sample_records()),
    "records-2.txt": lambda: record_file("text", whole_records()),
    "records-2.jsonl": lambda: record_file("jsonl", whole_records()),
    "records-3.txt": lambda: record_file("text", records_left_by_several()),
    "records-3.jsonl": lambda: record_file("jsonl", records_left_by_several()),
    "surface.txt": public_surface,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", choices=FILES)
    for name in parser.parse_args().files:
        (TESTS / "stored" / name).write_text(FILES[name](), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
