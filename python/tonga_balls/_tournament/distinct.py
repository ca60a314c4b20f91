"""Counting how many games differ, in eight bytes a game."""

import numpy as np

from tonga_balls import _native
from tonga_balls._native import Game
from tonga_balls._tally import Rows


class GameLog:
    """A fingerprint of each game's first position and moves, whoever played them."""

    def __init__(self, game: Game, seed: int, capacity: int) -> None:
        self._game = game
        self._seed = seed
        self._fingerprints = np.empty(capacity, np.uint64)
        self.games = 0

    def add(self, indexes: range, rows: Rows) -> None:
        from hashlib import blake2b

        for index, actions, length in zip(indexes, rows.actions, rows.lengths, strict=True):
            board = _native.first_state(self._game, self._seed, index).board
            digest = blake2b(board.encode() + actions[:length].tobytes(), digest_size=8).digest()
            self._fingerprints[self.games] = int.from_bytes(digest)
            self.games += 1

    def count_distinct(self) -> int:
        fingerprints = self._fingerprints[: self.games]
        fingerprints.sort()
        return self.games - int(np.count_nonzero(fingerprints[1:] == fingerprints[:-1]))
