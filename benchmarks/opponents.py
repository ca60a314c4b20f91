"""Bots that a strong one must beat."""

import pickle
import random
import subprocess
import time
from dataclasses import dataclass
from functools import cache

import numpy as np

import tonga_balls as tb
from against import RELEASE_3, installed
from harness import in_new_process
from tonga_balls._native import random_endings

# N, E, S, W, NE, SE, SW, NW, as the actions count them.
_STEPS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)])


@dataclass(frozen=True)
class OwnershipBot:
    """Values each cell by the mean margin of random games in which it ended white, and black, and
    takes the best pair. The games run on the vector kernel, and choosing is not on its clock."""

    seconds: float

    def survey(self, state: tb.TongaState, rng: random.Random) -> tuple[np.ndarray, int]:
        """White's mean margin by colour and cell, and the number of games behind it."""
        deadline = time.perf_counter() + self.seconds
        sums, games = np.zeros((2, 2, len(state.game.cells))), 0
        while not games or time.perf_counter() < deadline:
            stones, margins = random_endings(state, rng.getrandbits(64))
            owned = np.unpackbits(stones.view(np.uint8), axis=2, bitorder="little")
            sums[0] += np.einsum("scg,g->sc", owned.astype(np.float32), margins.astype(np.float32))
            sums[1] += np.bitwise_count(stones).sum(axis=2)
            games += len(margins)
        return sums[0] / np.maximum(sums[1], 1), games

    def __call__(self, state: tb.TongaState, rng: random.Random) -> int:
        means, _ = self.survey(state, rng)
        seat, size, actions = state.to_move, state.game.size, np.array(state.legal_actions())
        directions, own = np.divmod(actions, size * size)
        margins = means[seat, own] + means[1 - seat, own + _STEPS[directions] @ (size, 1)]
        return int(actions[np.argmin(margins) if seat else np.argmax(margins)])


def copy_of_last_move(state: tb.TongaState) -> tb.Move | None:
    """The move that makes the board its own negative through the centre, if there is one."""
    opposite = dict(zip(state.game.cells, reversed(state.game.cells), strict=True))
    white, black = (
        [opposite[cell] for cell in opposite if state[cell] == other and not state[opposite[cell]]]
        for other in "bw"
    )
    copies = [tb.TongaMove(*white, *black)] if len(white) == len(black) == 1 else []
    copies = copies or [m for m in state.legal_moves() if opposite[m.white] == m.black]
    turned = str.maketrans("wb", "bw")
    for move in (move for move in copies if move in state.legal_moves()):
        if (board := state.play(move).board) == board[::-1].translate(turned):
            return move
    return None


@dataclass(frozen=True)
class Mirror:
    """Copies while it can, for at most `moves` moves, and then plays as another bot."""

    then: tb.Bot = tb.bots.Random()  # noqa: RUF009 (a bot is immutable)
    moves: int = 99

    def __call__(self, state: tb.TongaState, rng: random.Random) -> tb.Move:
        is_copying = state.board.count("w") // 2 < self.moves
        return (is_copying and copy_of_last_move(state)) or self.then(state, rng)


_SERVE_MOVES = """
import pickle, random, sys, tonga_balls as tb
for line in sys.stdin:
    bot, seed, dump = line.split()
    print(pickle.loads(bytes.fromhex(bot))(tb.loads(dump), random.Random(int(seed))), flush=True)
"""


def under_release_3(code: str, **environment: str) -> subprocess.Popen[str]:
    return in_new_process(code, PYTHONPATH=str(installed(RELEASE_3)), **environment)


@cache
def _release() -> subprocess.Popen[str]:
    return under_release_3(_SERVE_MOVES)


@dataclass(frozen=True)
class Released:
    """A built-in bot as release 3 plays it. Asking it is not on its clock."""

    bot: tb.Bot

    def __call__(self, state: tb.State, rng: random.Random) -> str:
        process, bot = _release(), pickle.dumps(self.bot).hex()
        print(bot, rng.getrandbits(64), tb.dumps(state), file=process.stdin, flush=True)
        return process.stdout.readline().strip()
