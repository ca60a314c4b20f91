"""A UGI client for one process of an outside engine."""

import operator
import re
from collections.abc import Sequence
from itertools import chain

from tonga_balls._core.errors import IllegalMoveError, ParseError
from tonga_balls._core.limits import MAX_ENGINE_SEED
from tonga_balls._native import BallsState, Move, State, write_fen
from tonga_balls._search.process import Process

_SEED_OPTION = re.compile(r"option name (seed)(?: type spin\b.*)?", re.IGNORECASE)


class UgiClient:
    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self.process = Process(command, {"option", "ugiok", "readyok", "bestmove"})
        self._timeout = timeout
        self._seed_option: tuple[str, range] | None = None
        self._last: tuple[State, State] | None = None
        """The positions before and after the engine's last move."""

    def move(self, state: State, seed: int, go: str, seconds: float) -> Move:
        ask = self.process.ask
        if self._last is None:
            declared = map(_seed_option, ask(["ugi"], "ugiok", self._timeout))
            self._seed_option = next(filter(None, declared), None)
            ask(["isready"], "readyok", self._timeout)
        if not self.is_playing(state):
            ask(["uginewgame", "isready"], "readyok", self._timeout)
        lines = [f"position fen {write_fen(state)}", go]
        if self._seed_option:
            name, seeds = self._seed_option
            lines.insert(0, f"setoption name {name} value {seeds[seed % len(seeds)]}")
        text = "".join(ask(lines, "bestmove", seconds + self._timeout)[-1][1:2])
        try:
            self._last = state, state.play(text)
        except (ParseError, IllegalMoveError) as error:
            error.args = (self.process.error_message(f"gave a bad move: {error}"),)
            raise
        return state.move(state.action(text))

    def is_playing(self, state: State) -> bool:
        """Whether the state could continue the game in which the engine last moved."""
        if self._last is None or state == self._last[0] or state.game != self._last[1].game:
            return False
        last = self._last[1]
        if isinstance(last, BallsState) and isinstance(state, BallsState):
            return all(map(operator.le, chain(*last.trays), chain(*state.trays)))
        return all(was in (".", now) for was, now in zip(last.board, state.board, strict=True))


def _seed_option(words: list[str]) -> tuple[str, range] | None:
    """The name as the engine spells it, and the values that it takes."""
    if not (found := _SEED_OPTION.fullmatch(" ".join(words))):
        return None
    limits = dict(re.findall(r" (min|max) (-?\d{1,20})\b", found[0].lower()))
    low, high = int(limits.get("min", 0)), int(limits.get("max", MAX_ENGINE_SEED))
    # Engines take a negative seed, and sometimes 0, to mean a random seed.
    low = min(max(low, 1), high)
    return found[1], range(low, min(high, low + MAX_ENGINE_SEED) + 1)
