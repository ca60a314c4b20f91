"""With little memory to spare, too large an input raises an error and never aborts the process."""

import contextlib
import io
import itertools
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import tonga_balls as tb
from calls import masks, python_bot
from endless import Endless
from platforms import needs_rlimits
from processes import call_in_process
from samples import even
from tonga_balls._apps.cli.named_bots import load_bot
from tonga_balls._apps.ugi.session import Session

SPARE = 200_000_000
LONG = 20_000_000


def read_endless(head, filler):
    return next(tb.read_records(io.BufferedReader(Endless(head, filler))))


def png_with_little_left():
    """Fills the memory in pieces, since some allocators have reserved more than `SPARE`."""
    ballast = []
    with contextlib.suppress(MemoryError):
        while True:
            ballast.append(np.empty(10**7, np.uint8))
    ballast.pop()
    tb.render.png(TONGA.start(), scale=10)


TONGA, BALLS = tb.Tonga(), tb.Balls()
GREEDY = tb.bots.Greedy()
ONE = tb.Positions([TONGA.start()])
ALL_MEMORY = {"memory_mb": 2**20}
PAST_A_LIMIT = {
    "move": lambda: TONGA.start().play("e" * LONG),
    "board": lambda: BALLS.position("r/" * LONG),
    "dump": lambda: tb.loads("tonga1-" + "A" * LONG),
    "line": lambda: read_endless(b"", b"x"),
    "record": lambda: read_endless(b"Game: Tonga\n", b"e5,e6\n"),
    "JSON string": lambda: read_endless(b'{"game": "', b"x"),
    "JSON array": lambda: read_endless(b'{"moves": [', b'"e5,e6",\n'),
    "JSON nesting": lambda: read_endless(b'{"moves": ', b"["),
    "games kept": lambda: tb.simulate(TONGA, 10**12),
    "threads": lambda: tb.simulate(TONGA, 10, threads=10**6),
    "batch": lambda: tb.Batch(TONGA, 10**9),
    "search memory": lambda: tb.solve(BALLS.start(1), memory_mb=10**9),
    "self-play": lambda: tb.selfplay(TONGA, even, 20_000, simulations=10**6, batch_size=16_384),
    "tournament": lambda: tb.tournament(TONGA, dict.fromkeys("ab", tb.bots.Random()), 10**9),
    "children": lambda: tb.Positions([tb.Tonga(11).start()] * 120_000).expand(),
    "playouts": lambda: TONGA.start().playouts(10**10),
    "playouts of positions": lambda: tb.Positions([TONGA.start()]).playouts(10**10),
    "policy's batch": lambda: tb.bots.Policy(masks, batch_size=10**9),
    "temperature": lambda: tb.bots.Policy(masks, temperature=1e10),
    "opening": lambda: tb.simulate(TONGA, 10, opening=10**9),
    "match": lambda: tb.match(TONGA, GREEDY, GREEDY, 10**9),
    "bounds": lambda: tb.match(TONGA, GREEDY, GREEDY, sprt=(0, 10**9)),
    "rules of a study": lambda: tb.study(itertools.repeat(TONGA)),
    "bots of a study": lambda: tb.study(TONGA, bots=dict.fromkeys(map(str, range(999)), GREEDY)),
    "games of a study": lambda: tb.study(TONGA, 10**9),
    "level": lambda: tb.bots.Level(10**9),
    "puzzle": lambda: tb.puzzle(BALLS, difficulty=10**9),
    "solver's threads": lambda: tb.solve(BALLS.start(1), threads=10**6),
    "head start": lambda: tb.Tonga(head_start=itertools.repeat(1)),
    "trajectories": lambda: tb.simulate(TONGA, 1_500_000, threads=1).trajectories(),
    "indices": lambda: ONE[np.broadcast_to(0, 10**9)],
    "packed rows": lambda: TONGA.unpack(np.broadcast_to(0, (10**9, 21))),
    "sample": lambda: tb.Batch(TONGA, 1).sample(np.zeros((1, 648)), temperature=1e10),
    "islands": lambda: ONE.island_sizes(10**9),
    "labels": lambda: tb.label(ONE[np.broadcast_to(0, 2_000_001)]),
    "leaves": lambda: tb.bots.PUCT(even, leaves=10**9),
    "tag": lambda: read_endless(b"Game: Tonga\nTag: Date = ", b"x"),
    "tags": lambda: read_endless(b"Game: Tonga\n", b"Tag: Date = today\n"),
    "bot's name": lambda: load_bot("expert@" + "9" * LONG),
}
PAST_THE_MEMORY = {
    "games kept": lambda: tb.simulate(TONGA, 200_000_000),
    "batch": lambda: tb.Batch(BALLS, 4_194_304),
    "batch's arrays": lambda: tb.Batch(TONGA, 400_000).reset(),
    "self-play": lambda: tb.selfplay(TONGA, even, 4096, simulations=1000, batch_size=4096),
    "self-play's games": lambda: tb.selfplay(TONGA, even, 10**7),
    "PNG": png_with_little_left,
    "positions": lambda: tb.Positions(itertools.repeat(TONGA.start(), 40_000_000)),
    "children": lambda: tb.Positions([TONGA.start()] * 20_000).expand(),
    "observations": lambda: tb.Positions([TONGA.start()] * 900_000).observations(),
    "policy's batch": lambda: tb.simulate(
        TONGA, 2**20, tb.bots.Policy(masks, batch_size=2**20), keep=False
    ),
    "actions": lambda: tb.simulate(TONGA, 4_000_000, threads=1).actions,
    "trajectories": lambda: tb.simulate(TONGA, 500_000, threads=1).trajectories(),
    "unpack": lambda: TONGA.unpack(np.zeros((5_000_000, 21), np.uint8)),
    "pickle": lambda: pickle.dumps(ONE[np.broadcast_to(0, 3_000_000)]),
    "turned": lambda: ONE[np.broadcast_to(0, 3_000_000)].turned(1),
    "gains": lambda: ONE[np.broadcast_to(0, 900_000)].gains(),
    "labels": lambda: tb.label(ONE[np.broadcast_to(0, 900_000)]),
    "PUCT": lambda: tb.bots.PUCT(even, simulations=10**6)(TONGA.start()),
}
MAKING_DO = {
    "threads": lambda: tb.simulate(TONGA, 10**7, threads=1024, keep=False),
    "solve": lambda: tb.solve(BALLS.start(1), **ALL_MEMORY),
    "solve_all": lambda: tb.solve_all(tb.Positions([BALLS.start(1)] * 4), threads=1024),
    "MCTS": lambda: tb.bots.MCTS(seconds=0.05, **ALL_MEMORY)(TONGA.start(), random.Random(1)),
    "Expert": lambda: tb.bots.Expert(seconds=0.05, threads=256, **ALL_MEMORY)(TONGA.start()),
    "analyze": lambda: tb.analyze(TONGA.start(), seconds=0.05, **ALL_MEMORY),
    "solver's threads": lambda: tb.solve(BALLS.start(1), threads=256, **ALL_MEMORY),
    "Python bots": lambda: tb.simulate(TONGA, 200, python_bot, threads=1024),
    "match": lambda: tb.match(TONGA, GREEDY, GREEDY, 10_000, threads=1024),
    "think": lambda: tb.think(tb.bots.Expert(seconds=0.05, **ALL_MEMORY), TONGA.start()).result(),
    "a line of UGI": lambda: Session(TONGA, GREEDY, 0, io.BytesIO()).run(io.BytesIO(b"x" * LONG)),
}
CASES = {"limit": PAST_A_LIMIT, "memory": PAST_THE_MEMORY, "making do": MAKING_DO}


def errors_under_a_cap(kind):
    import resource

    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + SPARE, used + SPARE))
    errors = {}
    for name, attempt in CASES[kind].items():
        try:
            attempt()
        except MemoryError:
            errors[name] = "memory"
        except ValueError as error:
            errors[name] = "limit" if len(str(error)) < 500 else "too long a message"
    assert tb.simulate(BALLS, 1000, threads=1, seed=1).games == 1000
    return errors


@needs_rlimits
@pytest.mark.parametrize("kind", CASES)
def test_the_process_survives(kind):
    expected = {} if kind == "making do" else dict.fromkeys(CASES[kind], kind)
    assert call_in_process(errors_under_a_cap, kind) == expected
