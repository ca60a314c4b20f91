"""Positions as text for a terminal, in colour where that is welcome."""

import io
import sys
from contextlib import suppress

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

import tonga_balls as tb
from tonga_balls._core.text import harmless, padding
from tonga_balls._native import board_in_terminal, last_move, review_course

_MARKER = "color(214)"


class Screen:
    def __init__(self) -> None:
        self._console = Console(soft_wrap=True)
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            with suppress(ValueError):  # It has been read from already.
                sys.stdin.reconfigure(errors="replace")
        self._colored = self._console.color_system is not None and not self._console.no_color
        self._has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")

    def say(self, text: str = "", *, bold: bool = False) -> None:
        """Print a line that may hold anyone's words."""
        self._print(self._paint(harmless(text), "bold" if bold else ""))

    def ask(self, prompt: str) -> str | None:
        """A typed line, or `None` at the end of the input."""
        try:
            line = input(f"{harmless(prompt)}> ")
        except EOFError:
            print()
            return None
        if not sys.stdin.isatty():
            # Nothing else echoes piped input, and the transcript should read like a typed one.
            self.say(line.rstrip())
        return line.lstrip("\ufeff").strip()

    def _print(self, *parts: str | Text) -> None:
        line = Text.assemble(*parts)
        line.rstrip()
        self._console.print(line)

    def last_move(self, record: tb.Record) -> None:
        self.say(f"{len(record.moves)}. {last_move(record._game)}")

    def review(self, review: tb.Review) -> None:
        """A bar for the expected lead after each move, and then the mistakes in words."""
        signs = ("█", "│") if self._has_unicode else ("#", "|")
        for line, label in review_course(review.record._game, review.moves, signs):
            self._print(harmless(line), self._paint(label, _MARKER))

    def position(self, record: tb.Record) -> None:
        """The board with the last move marked, a line for each seat, and any outcome."""
        board, trays = board_in_terminal(record._game, self._colored, self._has_unicode)
        for row in ["", *board.split("\n"), ""]:
            self._print(Text.from_ansi(row))
        view = tb.view(record)
        names = [harmless(name) for name in view["names"]]
        for seat, (name, words) in enumerate(zip(names, view["details"], strict=True)):
            is_mover = seat == view["to_move"] and not view["outcome"]
            self._print(
                self._paint("  >" if is_mover else "   ", f"bold {_MARKER}"),
                f" {name}{padding(name, max(map(cell_len, names)))} ",
                self._paint(f"{view['scores'][seat]:3}   ", "bold"),
                f"{words:8} " if trays else f"{view['colors'][seat]}: {words}",
                Text.from_ansi(trays[seat]) if trays else "",
            )
        self.say()
        if outcome := view["outcome"]:
            self.say(f"{outcome['headline']}.", bold=True)
            self.say(outcome["reason"])

    def _paint(self, text: str, style: str) -> Text:
        return Text(text, style if self._colored else "")
