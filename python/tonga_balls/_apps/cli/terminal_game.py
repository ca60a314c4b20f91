"""A game in the terminal: asking people and bots for moves, and the commands at the prompt."""

import os
import random
import sys
import tempfile
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import tonga_balls as tb
from tonga_balls._apps.cli.game_file import GameFile
from tonga_balls._apps.cli.outputs import is_same_file
from tonga_balls._apps.cli.screen import Screen
from tonga_balls._apps.cli.signals import HANG_UP, unwinding
from tonga_balls._core.atomic import check_replaceable
from tonga_balls._core.text import command_line

_COMMANDS = """\
  hint          suggest moves, and say why
  moves         list the legal moves
  undo, redo    take back your last move; play it again
  review        show the course of the game, and its mistakes
  board         show the board again
  save [FILE]   save the game; 'save! FILE' replaces a file that is there
  resign        give the game up; undo takes that back
  quit          stop playing"""
_EXAMPLES = {tb.Tonga: "'e5 e6', white first", tb.Balls: "'4L' or 'd down'"}


class TerminalGame:
    """`bots` has None for each person. `file` is where a bare `save` writes."""

    def __init__(
        self,
        record: tb.Record,
        names: Sequence[str],
        bots: Sequence[tb.Bot | None],
        *,
        seconds: float,
        seed: int | None,
        file: GameFile | None,
        autosave: bool,
    ) -> None:
        self._names = _renamed(record, names)._game.seat_names()
        self._record = _renamed(record, self._names)
        self._undone: list[tb.Record] = []
        self._bots = bots
        self._seconds = seconds
        self._rng = random.Random(seed)
        self._file = file
        self._autosave = autosave
        self._saved = self._record
        self._screen = Screen()

    def run(self) -> None:
        if self._autosave and self._file is not None:
            # A file that cannot be written shows now, and not after the first move.
            if self._file.record is None:
                self._file.save(self._record, self._screen.say)
            else:
                check_replaceable(str(self._file.path))
        if None in self._bots:
            example = _EXAMPLES[type(self._record.start.game)]
            self._screen.say(f"Type a move like {example}, or 'help'.")
        with unwinding() as signals:
            try:
                self._show()
                while self._step():
                    pass
            finally:
                signals.are_held = True
                self._leave(is_hung_up=HANG_UP in signals.received and os.isatty(1))

    def _step(self) -> bool:
        """One move or command. False when there is nothing more to do."""
        state = self._record.final
        bot = self._bots[state.to_move]
        if self._record.outcome:
            if None not in self._bots:
                return False
            prompt = "review, save FILE, undo or quit"
        elif bot is None:
            prompt = self._names[state.to_move]
        else:
            self._play(state.move(bot(state, self._rng)))
            return True
        line = self._screen.ask(prompt)
        if line is None:
            return False
        try:
            return self._obey(line)
        except ValueError as error:
            self._screen.say(f"{error}")
            return True

    def _obey(self, line: str) -> bool:
        word, _, rest = line.partition(" ")
        plain = {
            "help": self._help,
            "?": self._help,
            "hint": self._hint,
            "moves": self._list_moves,
            "undo": self._undo,
            "redo": self._redo,
            "review": self._review,
            "board": self._show,
            "resign": self._resign,
        }
        if line.lower() in ("quit", "exit", "q"):
            return False
        if line.lower() in plain:
            plain[line.lower()]()
        elif word.lower() in ("save", "save!"):
            self._save(rest.strip().strip("\"'"), replace=word.endswith("!"))
        elif line and not line.startswith("#"):
            state = self._record.final
            self._play(state.move(line))
        return True

    def _play(self, move: tb.Move) -> None:
        self._record = self._record.play(move)
        self._undone.clear()
        self._screen.last_move(self._record)
        self._changed()

    def _resign(self) -> None:
        self._record = self._record.end("resignation")
        self._undone.clear()
        self._changed()

    def _undo(self) -> None:
        seats = ["human" if bot is None else "bot" for bot in self._bots]
        if not (count := tb.view(self._record, seats=seats)["undo"]):
            raise ValueError("there is no move of yours to take back")
        self._screen.say(f"Took back {_events(self._record, -count)}.")
        self._undone.append(self._record)
        self._record = self._record.undo(count)
        self._changed()

    def _redo(self) -> None:
        if not self._undone:
            raise ValueError("no move has been taken back")
        count, self._record = len(self._record.moves), self._undone.pop()
        self._screen.say(f"Played {_events(self._record, count)} again.")
        self._changed()

    def _review(self) -> None:
        if not self._record.moves:
            raise ValueError("there is no move to review yet")
        self._screen.review(tb.review(self._record, progress=sys.stderr.isatty()))

    def _changed(self) -> None:
        self._show()
        if self._autosave and self._file is not None:
            self._write(self._file)

    def _show(self) -> None:
        self._screen.position(self._record)
        if not self._record.outcome and self._bots[self._record.final.to_move] is None:
            self._screen.say(tb.view(self._record)["task"])

    def _help(self) -> None:
        print(f"Type a move like {_EXAMPLES[type(self._record.start.game)]}, or:\n{_COMMANDS}")

    def _list_moves(self) -> None:
        moves = " ".join(map(str, self._record.final.legal_moves()))
        print("The game is over." if self._record.outcome else textwrap.fill(moves, 78))

    def _hint(self) -> None:
        if self._record.outcome:
            raise ValueError("the game is over")
        print("Best first, with the expected result from -1 (a loss) to +1 (a win):")
        for hint in tb.hint(self._record.final, seconds=self._seconds):
            print(f"  {hint.move!s:8}{hint.value:+.2f}  {hint.reason}")

    def _save(self, name: str, *, replace: bool) -> None:
        file = GameFile(Path(os.path.expanduser(name)), None, force=replace) if name else self._file
        if file is None:
            raise ValueError("say where, like 'save game.txt'")
        if self._file is not None and is_same_file(file.path, self._file.path):
            file = self._file
        if self._write(file):
            if not self._autosave:
                self._file = file
            self._screen.say(f"Saved to {file.path}.")

    def _write(self, file: GameFile) -> bool:
        try:
            file.save(self._record, self._screen.say)
        except FileExistsError:
            self._screen.say(f"{file.path} is there already; 'save! {file.path}' replaces it")
            return False
        except OSError as error:
            self._screen.say(f"cannot save to {file.path}: {error.strerror}")
            return False
        self._saved = self._record
        return True

    def _leave(self, *, is_hung_up: bool) -> None:
        """However the game stops, its moves are in a file or on the screen."""
        if self._record != self._saved:
            if is_hung_up or not self._print_record():
                self._rescue()
        elif self._file is not None and not self._record.outcome:
            resume = command_line(["tonga-balls", "resume", str(self._file.path)])
            self._screen.say(f"To go on: {resume}")

    def _print_record(self) -> bool:
        try:
            print(
                "\nThis game is in no file. Here is its record, for resume or replay:\n", flush=True
            )
            # As bytes, so that the names survive whatever the terminal's encoding.
            tb.write_records(sys.stdout.buffer, [self._record], format="text")
        except OSError:
            return False
        return True

    def _rescue(self) -> None:
        """Nobody can see the screen, so the game goes into a new file."""
        for folder in (os.curdir, tempfile.gettempdir()):
            with suppress(OSError):
                number, name = tempfile.mkstemp(".txt", "unsaved-game-", folder)
                with open(number, "wb") as file:
                    tb.write_records(file, [self._record])
                print(f"The game is saved as {name}.", file=sys.stderr)
                return


def _renamed(record: tb.Record, names: Sequence[str]) -> tb.Record:
    named = tb.Record(record.start, record.moves, names=names, tags=record.tags)
    return named.end(*record.ending) if record.ending else named


def _events(record: tb.Record, first: int) -> str:
    """All that `undo` counts, from `first` on."""
    *others, last = [*map(str, record.moves), *(["the ending"] if record.ending else [])][first:]
    return f"{', '.join(others)} and {last}" if others else last
