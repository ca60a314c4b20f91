"""Terminal input and output: prompts, translated messages, boards and reviews."""

import io
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

import tonga_balls as tb
from tonga_balls._core.text import escape_controls, padding, words, wrapped
from tonga_balls._native import board_in_terminal, last_move

_MARKER = "color(214)"
_COMMANDS = "help hint moves undo redo review all board save resign quit solution"
_SHORT_COMMANDS = {"?": "help", "q": "quit", "exit": "quit"}


class Screen:
    def __init__(self, lang: str = "en") -> None:
        self.lang = lang
        self._commands = _SHORT_COMMANDS | {
            _plain(word): command
            for command in _COMMANDS.split()
            for word in (command, *self._forms(command))
        }
        self._console = Console(soft_wrap=True)
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            with suppress(ValueError):  # It has been read from already.
                sys.stdin.reconfigure(errors="replace")
        self._colored = self._console.color_system is not None and not self._console.no_color
        self._has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")

    def words(self, kind: str, **values: object) -> str:
        return words(self.lang, kind, **values)

    def moves(self, moves: Iterable[tb.Move]) -> str:
        return " ".join(self.words("pass") if str(move) == "pass" else str(move) for move in moves)

    def command(self, word: str) -> str | None:
        """The English name of a command that was typed in English or in the player's language."""
        return self._commands.get(_plain(word))

    def _forms(self, command: str) -> list[str]:
        return self.words("command", command=command).split(", ")

    def tell(self, text: str, label: str = "", *, bold: bool = False) -> None:
        """Print sentences, wrapped."""
        for line in wrapped(text, label).split("\n"):
            self.say(line, bold=bold)

    def say(self, text: str = "", *, bold: bool = False) -> None:
        """Print a line, with its control characters escaped."""
        self._print(self._paint(escape_controls(text), "bold" if bold else ""))

    def ask(self, prompt: str) -> str | None:
        """A typed line, or `None` at the end of the input."""
        try:
            line = input(f"{escape_controls(prompt)}> ")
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

    def palette(self, record: tb.Record) -> None:
        """The colour that each letter of the board stands for."""
        view = tb.view(record, lang=self.lang)
        self.tell(", ".join(map("=".join, zip(view["palette"], view["colors"], strict=True))))

    def last_move(self, record: tb.Record) -> None:
        self.tell(f"{len(record.moves)}. {last_move(record._game, self.lang)}")

    def key_moments(self, review: tb.Review, seats: Sequence[str]) -> None:
        how = " ".join(self._forms(word)[0] for word in ("review", "all"))
        for paragraph in review._paragraphs(how, seats, (self._colored, self._has_unicode)):
            self._print(Text.from_ansi(paragraph))
            self.say()

    def course(self, review: tb.Review) -> None:
        """A bar for the expected lead after each move, and then the mistakes in words."""
        heading, bars = review._report().course(self._has_unicode)
        self.tell(heading)
        for bar, label in bars:
            self._print(bar, self._paint(label, _MARKER))
        self.say()
        for number, move in enumerate(review.moves, 1):
            if move.label in ("mistake", "blunder"):
                self.tell(move.comment, f"{number:3}. ")

    def position(self, record: tb.Record, *, with_task: bool = False) -> None:
        """The board with the last move marked, a line for each seat, and any outcome or task."""
        board, trays = board_in_terminal(record._game, self._colored, self._has_unicode)
        for row in ["", *board.split("\n"), ""]:
            self._print(Text.from_ansi(row))
        view = tb.view(record, lang=self.lang)
        names = [escape_controls(name) for name in view["names"]]
        width = max(map(len, view["details"]))
        for seat, (name, details) in enumerate(zip(names, view["details"], strict=True)):
            is_mover = seat == view["to_move"] and not view["outcome"]
            self._print(
                self._paint("  >" if is_mover else "   ", f"bold {_MARKER}"),
                f" {name}{padding(name, max(map(cell_len, names)))} ",
                self._paint(f"{view['scores'][seat]:3}   ", "bold"),
                f"{details:{width}} " if trays else f"{view['colors'][seat]}: {details}",
                Text.from_ansi(trays[seat]) if trays else "",
            )
        self.say()
        if outcome := view["outcome"]:
            self.tell(f"{outcome['headline']}.", bold=True)
            self.tell(outcome["reason"])
        elif with_task:
            self.tell(view["task"])

    def _paint(self, text: str, style: str) -> Text:
        return Text(text, style if self._colored else "")


def _plain(word: str) -> str:
    """In lower case and without accents, which people often leave out."""
    signs = unicodedata.normalize("NFD", " ".join(word.lower().split()))
    return "".join(sign for sign in signs if not unicodedata.combining(sign))
