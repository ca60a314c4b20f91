"""Answering one runner's commands. A search has its own thread, so the answers never wait."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO

import tonga_balls as tb
from tonga_balls._apps.ugi.clock import budgeted, limits_in
from tonga_balls._core import fen
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_PROTOCOL_LINE
from tonga_balls._core.streams import write_all
from tonga_balls._core.text import harmless
from tonga_balls._native import Stop, integer
from tonga_balls._search.bots import choose_until
from tonga_balls._search.outside import MAX_SEED

_MOST_SEARCHES = 100


class _Stopper:
    """Ends one search, and the wait after an infinite one."""

    def __init__(self, is_infinite: bool) -> None:
        self.is_infinite, self.stop, self.stopped = is_infinite, Stop(), threading.Event()

    def set(self) -> None:
        self.stop.set()
        self.stopped.set()


class Session:
    def __init__(self, game: tb.Game, bot: tb.Bot, seed: int, output: IO[bytes]) -> None:
        self._game, self._bot, self._output = game, bot, output
        self._start = self._state = game.start(seed)
        self._rng = random.Random()
        self._lock = threading.Lock()
        self._thinker = ThreadPoolExecutor(1)
        self._searches: list[_Stopper] = []

    def run(self, source: IO[bytes]) -> None:
        """Until `quit`. At the end of the input, searches with a limit still finish."""
        try:
            for words in self._lines(source):
                if words[0].lower() == "quit":
                    return
                try:
                    self._obey(words[0].lower(), words[1:])
                except ValueError as error:
                    self._complain(error)
            for search in self._searches.copy():
                if search.is_infinite:
                    search.set()
            self._thinker.shutdown()
        finally:
            self._stop([])
            self._thinker.shutdown()

    def _lines(self, source: IO[bytes]) -> Iterator[list[str]]:
        while line := source.readline(MAX_PROTOCOL_LINE):
            if len(line) == MAX_PROTOCOL_LINE and not line.endswith(b"\n"):
                while line and not line.endswith(b"\n"):
                    line = source.readline(MAX_PROTOCOL_LINE)
                self._complain(f"a line has at most {MAX_PROTOCOL_LINE:,} bytes")
            elif words := line.decode("utf-8-sig", "replace").split():
                yield words

    def _say(self, *lines: str) -> None:
        with self._lock:
            write_all(self._output, "".join(f"{harmless(line)}\n" for line in lines).encode())
            self._output.flush()

    def _complain(self, error: object) -> None:
        self._say(f"info string error: {error}")

    def _obey(self, command: str, words: list[str]) -> None:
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
            f"option name Seed type spin default 0 min 0 max {MAX_SEED}",
            f"option name Deal type spin default 0 min 0 max {MAX_SEED}",
            "ugiok",
        )

    def _set_option(self, words: list[str]) -> None:
        match [word.lower() for word in words]:
            case ["name", "seed" | "deal" as name, "value", text]:
                value = fen.option_value(text)
                if type(value) is not int:
                    raise ValueError(f"{name} must be a whole number, not {shown(text)}")
                number = integer(name, value, 0, 2**64 - 1)
                if name == "seed":
                    self._rng = random.Random(number)
                else:
                    self._start = self._game.start(number)
            case _:
                raise ValueError(
                    "the options are Seed and Deal, as in: setoption name Seed value 1"
                )

    def _position(self, words: list[str]) -> None:
        lowered = [word.lower() for word in words]
        end = lowered.index("moves") if "moves" in lowered else len(words)
        match lowered[:end]:
            case ["startpos"]:
                start = self._start
            case ["fen", dump] if dump.startswith(("tonga", "balls")):
                start = tb.loads(words[1])
            case ["fen", _, *_]:
                start = fen.read(words[1:end], self._game)
            case _:
                raise ValueError("position takes startpos, or fen and a board, and then moves")
        self._state = tb.Record(start, words[end + 1 :]).final

    def _query(self, words: list[str]) -> None:
        state, question = self._state, " ".join(words).lower()
        winners = state.outcome.winners if state.outcome else ()
        sole = f"{fen.seat_name(winners[0])}win" if len(winners) == 1 else None
        answers = {
            **{f"{fen.seat_name(s)}turn": str(s == state.to_move).lower() for s in range(4)},
            "gameover": str(state.is_over).lower(),
            "result": sole or ("draw" if winners else "none"),
            "turn": fen.seat_name(state.to_move),
            "winners": " ".join(map(fen.seat_name, winners)) or "none",
            "scores": " ".join(map(str, state.scores)),
            "fen": fen.write(state),
        }
        if question == "moves":
            answers[question] = " ".join(map(str, state.legal_moves())) or "none"
        if question not in answers:
            raise ValueError(f"unknown query {shown(question)}: try {', '.join(answers)} or moves")
        self._say(f"response {answers[question]}")

    def _go(self, words: list[str]) -> None:
        limits = limits_in([word.lower() for word in words])
        if len(self._searches) >= _MOST_SEARCHES:
            raise ValueError(f"{_MOST_SEARCHES} searches are waiting already")
        self._searches.append(stopper := _Stopper("infinite" in limits))
        rng = random.Random(self._rng.getrandbits(64))
        self._thinker.submit(self._search, self._state, limits, rng, stopper)

    def _stop(self, _: list[str]) -> None:
        for search in self._searches.copy():
            search.set()

    def _search(
        self, state: tb.State, limits: dict[str, int], rng: random.Random, stopper: _Stopper
    ) -> None:
        began = time.perf_counter()
        try:
            bot = budgeted(self._bot, state, limits)
            move = choose_until(stopper.stop, bot, state, rng)
            best = str(tb.Record(state, [move]).moves[0])
            info = f"info time {1000 * (time.perf_counter() - began):.0f} pv {best}"
        except Exception as error:
            best, info = "none", f"info string error: {error}"
        if stopper.is_infinite:
            stopper.stopped.wait()
        self._searches.remove(stopper)
        with suppress(OSError):
            self._say(info, f"bestmove {best}")
