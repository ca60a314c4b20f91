"""Fuzz the parsers of moves, boards, dumps, packed rows, records, requests, UGI lines and names.

The last two are Python, under Atheris, and the rest Rust, under libFuzzer (rust/fuzz). A corpus
grows in target/fuzz from run to run, and an input that fails is saved there. Linux only.
"""

import argparse
import base64
import io
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import tonga_balls as tb
from tonga_balls._native import write_fen

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "fuzz"
IN_RUST = ("moves", "boards", "dumps", "packed", "records", "requests")
PARSERS = (*IN_RUST, "ugi", "names")
NAMES = (b"random, greedy", b"mcts@1_000 expert@0.1s", b"level@3,Expert@5ms", b"engine(sh -e)@10")
UGI = """ugi
setoption name Deal value 7
uginewgame
position fen {start} moves {moves}
query fen
query p1turn
go movetime 5 nodes 10 p1time 100 p2inc 1
stop
position startpos
go infinite
"""
TYPED = """[Event "Cup"]
Game: Tonga size=5 head_start=0,2
Names: Ana, Bo
Date: 3 May
1. b2,a1
{}
Date: 4 May
Game: Balls size=5
Board:
;a;b;c;d;e
5;r;;o;;r
4;;;;;
3;;;;;
2;;;;;
1;;;;;
No;Move
"1";"c down" {{a comment}} # and another
"""
ABSTRACTPLAY = {
    "header": {
        "game": {"name": "Taiji", "variants": ["7x7"]},
        "site": {"name": "Abstract Play", "gameid": 12345},
        **dict.fromkeys(["date-start", "date-end", "date-generated"], "2026-12-29"),
        "players": [{"name": "Ana", "result": 1, "score": 1}, {"name": "Bo", "result": 0}],
    },
    "moves": [[{"move": "d4,d5"}, "resign"]],
}
ENDINGS = ("2. resign 1-0", "Bo gives up", "Result: Ana wins on time", "draw agreed", "abandoned")
TAGS = {"Date": "2026-12-29", "a = b": 'two\nlines, "quoted" # and more'}
GAMES = (
    *(tb.Tonga(3), tb.Tonga(11), tb.Tonga(5, head_start=(0, 3))),
    *(tb.Balls(size=5), tb.Balls(3, claims=True), tb.Balls(size=9, head_start=(1, 0))),
)
COVERAGE = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    "-Cdebug-assertions",
]


def examples(parser: str) -> Iterator[bytes]:
    """Valid inputs to start from."""
    for game in GAMES:
        record = tb.simulate(game, 1, seed=1).replay(0)
        for state, move in list(zip(record.states(), record.moves, strict=False))[::3]:
            dump = tb.dumps(state)
            yield from {
                "moves": [str(move).encode(), b"4 left"],
                "ugi": [UGI.format(start=s, moves=move).encode() for s in (dump, write_fen(state))],
                "boards": [state.board.encode(), str(state).encode()],
                "packed": [tb.Positions([state]).pack().tobytes()],
                "dumps": [dump.encode(), base64.urlsafe_b64decode(dump.partition("-")[2] + "==")],
            }.get(parser, [])
        if parser == "requests":
            start, moves = tb.dumps(record.start), list(map(str, record.moves[:3]))
            ending, budget = {"reason": "time", "seat": [1]}, {"seed": 1, "simulations": 2}
            for request in (
                {"game": type(game).__name__, "rules": game.options, "seed": 1},
                {"start": start, "moves": moves, "tags": TAGS, "ending": ending},
                {"start": start, "names": ["Level 3 bot"] * game.players, "format": "jsonl"},
                {"state": start, "moves": moves, **budget},
                {"state": start, "bot": "expert@0.1s", **budget},
            ):
                yield json.dumps(request).encode()
        if parser == "records":
            names = [f"Seat {seat}" for seat in range(game.players)]
            for form in ("text", "jsonl"):
                file = io.StringIO()
                late = tb.Record(record.states()[-3], record.moves[-2:], names=names, tags=TAGS)
                ended = [late.undo().end("time"), late.undo(2).end("agreement")]
                tb.write_records(file, [record, late, *ended], format=form)
                yield file.getvalue().encode()
    if parser == "records":
        yield json.dumps([ABSTRACTPLAY], indent=1).encode()
        yield from (TYPED.format(words).encode() for words in ENDINGS)
    if parser == "names":
        yield from NAMES


def rust_fuzzer() -> list[str]:
    # Naming the target keeps the coverage flags away from build scripts.
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    build = ["cargo", "build", "--quiet", "--release", "-p", "tonga-balls-fuzz", "-F", "link"]
    variables = {"RUSTFLAGS": " ".join(COVERAGE), "CARGO_PROFILE_RELEASE_LTO": "false"}
    where = ["--target", host, "--target-dir", str(WORK)]
    subprocess.run([*build, *where], cwd=ROOT, env=os.environ | variables, check=True)
    return [str(WORK / host / "release" / "parsers")]


def fuzz(parser: str, seconds: int) -> int:
    corpus = WORK / "corpus" / parser
    corpus.mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(examples(parser)):
        (corpus / f"example-{number}").write_bytes(example)
    in_python = [sys.executable, str(ROOT / "scripts" / "fuzz_python.py")]
    flags = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={WORK}/{parser}-"]
    command = [*(rust_fuzzer() if parser in IN_RUST else in_python), str(corpus), *flags]
    return subprocess.run(command, env=os.environ | {"FUZZ_PARSER": parser}).returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(PARSERS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=600, help="for each parser")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(PARSERS):
        parser.error(f"no such parser: {', '.join(sorted(unknown))}")
    if failed := [name for name in arguments.names or PARSERS if fuzz(name, arguments.seconds)]:
        sys.exit(f"Faults in: {', '.join(failed)}. The inputs are in {WORK}.")


if __name__ == "__main__":
    main()
