"""A program that speaks UGI, as a bot."""

import os
import random
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from tonga_balls._core import fen
from tonga_balls._core.arguments import checked_limits, duration, seed_from, unfinished
from tonga_balls._core.errors import IllegalMoveError, ParseError, shown
from tonga_balls._core.imports import importing
from tonga_balls._core.public import public_in
from tonga_balls._native import Move, State

DEFAULT_SECONDS = 0.1
MAX_SEED = 2**31 - 1

_QUIT_SECONDS = 0.5


class _Session:
    """One process of an engine, after the handshake."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        with importing():
            from tonga_balls._search.process import Process

        self.process = Process(command, {"option", "ugiok", "readyok", "bestmove"})
        self.rng: object = self
        """That of the last move. Each game has its own, so another one means a new game."""
        self._timeout = timeout
        self._options: list[list[str]] | None = None

    def move(self, state: State, rng: random.Random | None, go: str, seconds: float) -> Move:
        process, seed = self.process, seed_from(rng) & MAX_SEED
        if self._options is None:
            process.send("ugi")
            self._options = process.receive("ugiok", self._timeout)
            process.send("isready")
            process.receive("readyok", self._timeout)
        if rng is not self.rng:
            self.rng = rng
            process.send("uginewgame", "isready")
            process.receive("readyok", self._timeout)
        if ["option", "name", "Seed"] in (words[:3] for words in self._options):
            process.send(f"setoption name Seed value {seed}")
        process.send(f"position fen {fen.write(state)}", go)
        text = "".join(process.receive("bestmove", seconds + self._timeout)[-1][1:2])
        try:
            state.play(text)
        except (ParseError, IllegalMoveError) as error:
            raise type(error)(process.complaint(f"gave a bad move: {error}")) from None
        return state.move(state.action(text))


def _end_all(idle: list[_Session]) -> None:
    with suppress(IndexError):
        while True:
            process = idle.pop().process
            if process.is_usable():
                process.send("quit")
            process.kill(_QUIT_SECONDS)


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class Engine:
    """A program that speaks UGI, in any language.

    It starts when it is first needed, with a process for each thread that plays at once. They end
    on `close()`, after a `with` block, or with the bot or this process.

    Args:
        command: The program and its arguments, as a list. No shell reads it.
        seconds: How long to think for each move. With no budget at all, 0.1.
        simulations: How many nodes to search for each move.
        timeout: How many seconds an answer may take, on top of `seconds`.
    """

    command: Sequence[str | os.PathLike[str]]
    _: KW_ONLY
    seconds: float | None = None
    simulations: int | None = None
    timeout: float = 10.0

    def __post_init__(self) -> None:
        command: Any = self.command
        is_list = isinstance(command, Sequence) and not isinstance(command, str)
        if not is_list or not all(isinstance(word, str | os.PathLike) for word in command):
            raise TypeError(
                f"command must be a list, like ['./engine', '-q'], not {shown(command)}"
            )
        if not command:
            raise ValueError("command must name a program")
        simulations, seconds, _ = checked_limits(self.simulations, self.seconds, 1)
        vars(self).update(
            command=tuple(map(os.fspath, command)),
            seconds=seconds,
            simulations=simulations,
            timeout=duration("timeout", self.timeout),
            _idle=[],
        )
        weakref.finalize(self, _end_all, vars(self)["_idle"])

    def __call__(self, state: State, rng: random.Random | None = None) -> Move:
        """The engine's move. After a crash, silence or nonsense, the next call starts it anew."""
        unfinished(state)
        seconds = self.seconds or (0.0 if self.simulations else DEFAULT_SECONDS)
        budget = {"movetime": seconds and max(1, round(1000 * seconds)), "nodes": self.simulations}
        go = " ".join(["go", *(f"{name} {limit}" for name, limit in budget.items() if limit)])
        session = self._idle_session(rng) or _Session(list(map(str, self.command)), self.timeout)
        try:
            move = session.move(state, rng, go, seconds)
        except BaseException:
            session.process.kill()
            raise
        vars(self)["_idle"].append(session)
        return move

    def _idle_session(self, rng: object) -> _Session | None:
        """The one that has played this game so far, or else the one that has waited longest."""
        idle: list[_Session] = vars(self)["_idle"]
        for session in sorted(idle.copy(), key=lambda session: session.rng is not rng):
            with suppress(ValueError):  # Another thread has taken it.
                idle.remove(session)
                if session.process.is_usable():
                    return session
                session.process.kill()
        return None

    def close(self) -> None:
        """Ends the processes that are not thinking. A later move starts a new one."""
        _end_all(vars(self)["_idle"])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_idle"}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored)
        self.__post_init__()
