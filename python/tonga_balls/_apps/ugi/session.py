"""Answering a match runner's commands. Searches run in the background, so input never blocks."""

import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO

import tonga_balls as tb
from tonga_balls._apps.ugi.clock import PLAYERS, budgeted, limits_in, seconds_for
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_ENGINE_SEED, MAX_PROTOCOL_LINE
from tonga_balls._core.streams import write_all
from tonga_balls._core.text import escape_controls
from tonga_balls._native import read_fen, write_fen

_MAX_SEARCHES = 100


class Session:
    def __init__(self, game: tb.Game, bot: tb.Bot, deal: int, output: IO[bytes]) -> None:
        self._game, self._bot, self._output, self._deal = game, bot, output, deal
        self._start = game.start(deal)
        self._state: tb.State | None = self._start
        """`None` after a position that was refused."""
        self._rng = random.Random(0)
        self._lock = threading.Lock()
        self._in_order = ThreadPoolExecutor(1)
        self._searches: dict[threading.Event, bool] = {}
        """For each search, the event that makes it answer, and whether it is infinite."""

    def run(self, source: IO[bytes]) -> None:
        """Runs until `quit` or the end of input. At the end of input, finite searches finish."""
        try:
            for words in self._lines(source):
                if words[0].lower() == "quit":
                    return
                try:
                    self._dispatch(words[0].lower(), words[1:])
                except ValueError as error:
                    self._report_error(error)
            for is_due, is_infinite in self._searches.copy().items():
                if is_infinite:
                    is_due.set()
            self._in_order.shutdown()
        finally:
            self._stop([])
            self._in_order.shutdown()

    def _lines(self, source: IO[bytes]) -> Iterator[list[str]]:
        while line := source.readline(MAX_PROTOCOL_LINE):
            if len(line) == MAX_PROTOCOL_LINE and not line.endswith(b"\n"):
                while line and not line.endswith(b"\n"):
                    line = source.readline(MAX_PROTOCOL_LINE)
                self._report_error(f"a line has at most {MAX_PROTOCOL_LINE:,} bytes")
            elif words := line.decode("utf-8-sig", "replace").split():
                yield words

    def _say(self, *lines: str) -> None:
        with self._lock:
            text = "".join(f"{escape_controls(line)}\n" for line in lines)
            write_all(self._output, text.encode())
            self._output.flush()

    def _report_error(self, error: object) -> None:
        """Also writes to standard error, because runners hide `info` lines by default."""
        self._say(f"info string error: {error}")
        print(escape_controls(f"tonga-balls: error: {error}"), file=sys.stderr)

    def _dispatch(self, command: str, words: list[str]) -> None:
        commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._introduce,
            "isready": lambda _: self._say("readyok"),
            "uginewgame": lambda _: self._position(["startpos"]),
            "setoption": self._set_option,
            "position": self._position,
            "query": self._query,
            "go": self._go,
            "stop": self._stop,
        }
        if command not in commands:
            raise ValueError(f"unknown command {shown(command)}: try {', '.join(commands)} or quit")
        commands[command](words)

    def _introduce(self, _: list[str]) -> None:
        self._say(
            f"id name tonga-balls {tb.__version__}",
            "id author The tonga-balls developers",
            f"option name Seed type spin default 0 min 0 max {MAX_ENGINE_SEED}",
            f"option name Deal type spin default {self._deal} min 0 max {MAX_ENGINE_SEED}",
            "ugiok",
        )

    def _set_option(self, words: list[str]) -> None:
        match [word.lower() for word in words]:
            case ["name", "seed" | "deal" as name, "value", text]:
                if not text.isdecimal() or len(text) > 20 or (number := int(text)) >= 2**64:
                    raise ValueError(
                        f"{name} must be a whole number below 2**64, not {shown(text)}"
                    )
                if name == "seed":
                    self._rng = random.Random(number)
                else:
                    self._start = self._game.start(number)
            case _:
                raise ValueError(
                    "the options are Seed and Deal, as in: setoption name Seed value 1"
                )

    def _position(self, words: list[str]) -> None:
        # If this position is refused, later answers must not describe the previous one.
        self._state = None
        lowered = [word.lower() for word in words]
        end = lowered.index("moves") if "moves" in lowered else len(words)
        match lowered[:end]:
            case ["startpos"]:
                start = self._start
            case ["fen", dump] if dump.startswith(("tonga", "balls")):
                start = tb.loads(words[1])
            case ["fen", _, *_]:
                start = read_fen(" ".join(words[1:end]), self._start)
            case _:
                raise ValueError("position takes startpos, or fen and a board, and then moves")
        self._state = tb.Record(start, words[end + 1 :]).final

    def _query(self, words: list[str]) -> None:
        question, state = " ".join(words).lower(), self._state or self._start
        winners = [PLAYERS[seat] for seat in state.outcome.winners] if state.outcome else []
        answers = {
            **{f"{name}turn": str(at == state.to_move).lower() for at, name in enumerate(PLAYERS)},
            "gameover": str(state.is_over or self._state is None).lower(),
            "result": f"{winners[0]}win" if len(winners) == 1 else "draw" if winners else "none",
            "turn": PLAYERS[state.to_move],
            "winners": " ".join(winners) or "none",
            "scores": " ".join(map(str, state.scores)),
            "fen": write_fen(state),
            "moves": " ".join(map(str, state.legal_moves() if question == "moves" else ()))
            or "none",
        }
        if question not in answers:
            raise ValueError(f"unknown query {shown(question)}: try {', '.join(answers)}")
        is_known = self._state is not None or answers[question] in ("true", "false")
        self._say(f"response {answers[question] if is_known else 'none'}")

    def _go(self, words: list[str]) -> None:
        limits = limits_in([word.lower() for word in words])
        if len(self._searches) >= _MAX_SEARCHES:
            raise ValueError(f"{_MAX_SEARCHES} searches are waiting already")
        is_due, rng = threading.Event(), random.Random(self._rng.getrandbits(64))
        self._searches[is_due] = "infinite" in limits
        self._in_order.submit(self._search, self._state, limits, rng, is_due)

    def _stop(self, _: list[str]) -> None:
        for is_due in self._searches.copy():
            is_due.set()

    def _search(
        self,
        state: tb.State | None,
        limits: dict[str, int],
        rng: random.Random,
        is_due: threading.Event,
    ) -> None:
        began, move = time.perf_counter(), None
        with suppress(OSError):
            try:
                if state is None:
                    raise ValueError("the last position was refused, so there is no move")
                seconds = seconds_for(state, limits)
                search = tb.think(budgeted(self._bot, state.game, limits, seconds), state, rng)
                if "infinite" not in limits:
                    search.add_done_callback(lambda _: is_due.set())
                is_due.wait(seconds and seconds - (time.perf_counter() - began))
                search.stop()
                move = search.result()
                self._say(f"info time {1000 * (time.perf_counter() - began):.0f} pv {move}")
            except Exception as error:
                self._report_error(error)
            del self._searches[is_due]
            self._say(f"bestmove {move or 'none'}")
