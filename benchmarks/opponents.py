"""Two simple Tonga bots that a strong one must beat."""

import random
import time
from dataclasses import dataclass

import numpy as np

import tonga_balls as tb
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


def mirror(state: tb.TongaState, rng: random.Random) -> tb.Move:
    """Copies the opponent through the centre with colours swapped, as far as the board allows."""
    opposite = dict(zip(state.game.cells, reversed(state.game.cells), strict=True))
    moves = list(state.legal_moves())
    rng.shuffle(moves)
    return max(
        moves, key=lambda m: (state[opposite[m.white]] == "b") + (state[opposite[m.black]] == "w")
    )
