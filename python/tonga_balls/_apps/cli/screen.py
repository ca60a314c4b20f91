"""Positions as text for a terminal, in colour where that is welcome."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

import tonga_balls as tb
from tonga_balls._apps import coaching
from tonga_balls._core import narration
from tonga_balls._core.colors import BALL_COLORS
from tonga_balls._core.text import harmless, padding

# Numbers in xterm's palette of 256 colours.
_SEA, _FLOOR, _MARKER, _WHITE, _BLACK = 31, 237, 214, 231, 16
_DOTS = {_SEA: 74, _FLOOR: 243}
_STONES = (_WHITE, _BLACK)
_LAND = (137, 243)
_BAR = 16
_FAULTS = ("mistake", "blunder")
_Line = list[str | Text]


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

    def move(self, number: int, before: tb.State, move: tb.Move, names: Sequence[str]) -> None:
        haul = narration.haul(before, move)
        deed = "passes" if str(move) == "pass" else f"plays {move}"
        self.say(f"{number}. {names[before.to_move]} {deed}{haul and f' and takes {haul}'}.")

    def ending(self, record: tb.Record, names: Sequence[str]) -> None:
        if end := narration.ending(record.final, names, record.ending):
            self.say(f"{end[0]}.", bold=True)
            self.say(end[1])

    def review(self, review: tb.Review, names: Sequence[str]) -> None:
        """A bar for the expected lead after each move, and then the mistakes in words."""
        is_duel, (block, rule) = len(names) == 2, "█│" if self._has_unicode else "#|"
        whose = f"{names[1]} to the left, {names[0]} to the right" if is_duel else "the mover's"
        self.say(f"The final lead in points that experts would reach after each move ({whose}):")
        scale = _BAR / max(1, *(abs(judged.margin) for judged in review.moves))
        for number, judged in enumerate(review.moves, 1):
            lead = judged.margin * (-1 if is_duel and judged.seat else 1)
            steps = round(scale * lead)
            bar = f"{block * -steps:>{_BAR}}{rule}{block * steps:{_BAR}}"
            label = judged.label if judged.label in _FAULTS else ""
            self._print(
                f"{number:3}. {judged.move!s:8}{lead:+z6.1f} {bar} ",
                self._paint(label, f"color({_MARKER})"),
            )
        faults = [
            (n, judged) for n, judged in enumerate(review.moves, 1) if judged.label in _FAULTS
        ]
        self.say("" if faults else "No mistakes were found.")
        for number, judged in faults:
            self.say(f"{number:3}. {coaching.comment(judged, names)}")

    def position(self, state: tb.State, names: Sequence[str], last: tb.Move | None) -> None:
        """The board, with the last move marked, and a line for each seat."""
        for line in ([], *self._board(state, last), [], *self._seats(state, names), []):
            self._print(*line)

    def _board(self, state: tb.State, last: tb.Move | None) -> Iterator[_Line]:
        cells, size = state.game.cells, state.game.size
        pushed = {}
        if isinstance(last, tb.BallsMove) and last.way:
            pushed[last.line] = ("←→↑↓" if self._has_unicode else "<>^v")["LRUD".index(last.way)]
        pictures = (
            self._stones(state, last) if isinstance(state, tb.TongaState) else self._balls(state)
        )
        files = [
            Text.assemble(f" {cell[0]}", self._mark(pushed.get(cell[0]))) for cell in cells[:size]
        ]
        yield ["    ", *files]
        for first in range(0, len(cells), size):
            rank, row = cells[first][1:], pictures[first : first + size]
            yield [f"{rank:>3} ", *row, f" {rank} ", self._mark(pushed.get(rank))]
        yield ["    ", *files]

    def _seats(self, state: tb.State, names: Sequence[str]) -> Iterator[_Line]:
        shown = [harmless(name) for name in names]
        width = max(map(cell_len, shown))
        for seat, name in enumerate(shown):
            pointer = self._mark(">" if seat == state.to_move and not state.is_over else None)
            score = self._paint(f"{state.scores[seat]:3}", "bold")
            yield [
                "  ",
                pointer,
                f" {name}{padding(name, width)} ",
                score,
                "   ",
                *self._holdings(state, seat),
            ]

    def _stones(self, state: tb.TongaState, last: tb.Move | None) -> list[Text]:
        game = state.game
        fresh = (last.white, last.black) if isinstance(last, tb.TongaMove) else ()
        scoring = {
            cell
            for seat in range(game.players)
            for island in state.islands(seat)[: game.islands]
            for cell in island
        }
        pictures = []
        for cell in game.cells:
            letter = state[cell]
            if letter is None:
                pictures.append(self._empty(_SEA))
                continue
            seat = game.palette.index(letter)
            sign = letter.upper() if cell in scoring else letter
            if self._colored and self._has_unicode:
                sign = "●"
            ground = _LAND[seat] if cell in scoring else _SEA
            pictures.append(
                self._cell(f"[{sign}]" if cell in fresh else f" {sign} ", _STONES[seat], ground)
            )
        return pictures

    def _balls(self, state: tb.State) -> list[Text]:
        letters = (state[cell] for cell in state.game.cells)
        return [self._ball(letter, letter) if letter else self._empty(_FLOOR) for letter in letters]

    def _ball(self, letter: str, label: str) -> Text:
        color = BALL_COLORS[letter]
        return self._cell(f" {label} ", _BLACK if color.is_light else _WHITE, color.xterm)

    def _holdings(self, state: tb.State, seat: int) -> _Line:
        words = narration.holdings(state, seat)
        if not isinstance(state, tb.BallsState):
            return [f"{narration.seat_names(state.game)[seat].lower()}: {words}"]
        tray = zip(state.game.palette, state.trays[seat], strict=True)
        held = [self._ball(letter, f"{count} {letter}") for letter, count in tray if count]
        return [f"{words:8} ", Text(" ").join(held)]

    def _empty(self, ground: int) -> Text:
        return self._cell(" . ", _DOTS[ground], ground)

    def _mark(self, sign: str | None) -> Text:
        return self._paint(sign or " ", f"bold color({_MARKER})")

    def _cell(self, text: str, ink: int, ground: int) -> Text:
        return self._paint(text, f"color({ink}) on color({ground})")

    def _paint(self, text: str, style: str) -> Text:
        return Text(text, style if self._colored else "")
