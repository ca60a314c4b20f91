"""A game in the terminal: asking people and bots for moves, and the commands at the prompt."""

import os
import random
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import tonga_balls as tb
from tonga_balls._apps.cli.game_file import GameFile
from tonga_balls._apps.cli.outputs import is_same_file
from tonga_balls._apps.cli.screen import Screen
from tonga_balls._apps.cli.signals import HANG_UP, unwinding
from tonga_balls._core.atomic import check_replaceable
from tonga_balls._core.text import command_line, wrapped


class TerminalGame:
    """`bots` has None for each person. `file` is where a bare `save` writes."""

    def __init__(
        self,
        record: tb.Record,
        names: Sequence[str],
        bots: Sequence[tb.Bot | None],
        screen: Screen,
        *,
        seconds: float,
        seed: int | None,
        file: GameFile | None,
        autosave: bool,
    ) -> None:
        self._record = _renamed(record, _renamed(record, names)._game.seat_names())
        self._undone: list[tb.Record] = []
        self._bots = bots
        self._seats = ["human" if bot is None else "bot" for bot in bots]
        self._seconds = seconds
        self._rng = random.Random(seed)
        self._file = file
        self._autosave = autosave
        self._saved = self._record
        self._screen, self._words = screen, screen.words
        self._game = type(record.start.game).__name__.lower()

    def run(self) -> None:
        if self._autosave and self._file is not None:
            # Report an unwritable file now, and not after the first move.
            if self._file.record is None:
                self._file.save(self._record, self._screen)
            else:
                check_replaceable(str(self._file.path))
        if None in self._bots:
            self._screen.tell(self._words("welcome", game=self._game))
            self._screen.palette(self._record)
        with unwinding() as signals:
            try:
                self._show()
                while self._step():
                    pass
            finally:
                signals.deferred = True
                self._leave(is_hung_up=HANG_UP in signals.received and os.isatty(1))

    def _step(self) -> bool:
        """One move or command. False when there is nothing more to do."""
        state = self._record.final
        bot = self._bots[state.to_move]
        if self._record.outcome:
            if None not in self._bots:
                return False
            prompt = self._words("prompt-at-the-end")
        elif bot is None:
            prompt = self._record._game.seat_names(self._screen.lang)[state.to_move]
        else:
            self._play(state.move(bot(state, self._rng)))
            return True
        line = self._screen.ask(prompt)
        if line is None:
            return False
        try:
            return self._run_command(line)
        except ValueError as error:
            self._screen.tell(str(error))
            if isinstance(error, tb.ParseError):
                self._screen.tell(self._words("welcome", game=self._game))
            return True

    def _run_command(self, line: str) -> bool:
        word, _, rest = line.partition(" ")
        meaning = self._screen.command
        command = meaning(line) or f"{meaning(word)} {meaning(rest)}"
        plain = {
            "help": self._help,
            "hint": self._hint,
            "moves": self._list_moves,
            "undo": self._undo,
            "redo": self._redo,
            "review": lambda: self._screen.key_moments(self._review(), self._seats),
            "review all": lambda: self._screen.course(self._review()),
            "board": self._show,
            "resign": self._resign,
        }
        if command == "quit":
            return False
        if command in plain:
            plain[command]()
        elif meaning(word.removesuffix("!")) == "save":
            self._save(rest.strip().strip("\"'"), replace=word.endswith("!"))
        elif line and not line.startswith("#"):
            self._play(self._record._game.typed_move(line, self._screen.lang))
        return True

    def _play(self, move: tb.Move) -> None:
        self._record = self._record.play(move)
        self._undone.clear()
        self._screen.last_move(self._record)
        self._changed()

    def _resign(self) -> None:
        self._check_unfinished()
        self._record = self._record.end("resignation")
        self._undone.clear()
        self._changed()

    def _undo(self) -> None:
        if not (count := tb.view(self._record, seats=self._seats)["undo"]):
            raise ValueError(self._words("nothing-to-undo"))
        self._screen.tell(self._words("took-back", events=self._events(-count)))
        self._undone.append(self._record)
        self._record = self._record.undo(count)
        self._changed()

    def _redo(self) -> None:
        if not self._undone:
            raise ValueError(self._words("nothing-to-redo"))
        count, self._record = len(self._record.moves), self._undone.pop()
        self._screen.tell(self._words("played-again", events=self._events(count)))
        self._changed()

    def _events(self, first: int) -> list[object]:
        """The moves and any early ending, from index `first` on."""
        ending = [self._words("the-ending")] if self._record.ending else []
        return [*self._record.moves, *ending][first:]

    def _review(self) -> tb.Review:
        if not self._record.moves:
            raise ValueError(self._words("nothing-to-review"))
        # With one seed, the key moments and the full list give the same advice.
        return tb.review(self._record, seed=0, progress=sys.stderr.isatty(), lang=self._screen.lang)

    def _changed(self) -> None:
        self._show()
        if self._autosave and self._file is not None:
            self._write(self._file)

    def _show(self) -> None:
        is_persons_turn = self._bots[self._record.final.to_move] is None
        self._screen.position(self._record, with_task=is_persons_turn)

    def _help(self) -> None:
        print(self._words("help", game=self._game))

    def _check_unfinished(self) -> None:
        if self._record.outcome:
            raise ValueError(self._words("game-over"))

    def _list_moves(self) -> None:
        self._check_unfinished()
        self._screen.tell(self._screen.moves(self._record.final.legal_moves()))

    def _hint(self) -> None:
        self._check_unfinished()
        self._screen.tell(self._words("best-first"))
        for hint in tb.hint(self._record.final, seconds=self._seconds, lang=self._screen.lang):
            self._screen.tell(hint.reason, f"  {self._screen.moves([hint.move]):8}")

    def _save(self, name: str, *, replace: bool) -> None:
        file = GameFile(Path(os.path.expanduser(name)), None, force=replace) if name else self._file
        if file is None:
            raise ValueError(self._words("say-where"))
        if self._file is not None and is_same_file(file.path, self._file.path):
            file = self._file
        if self._write(file):
            if not self._autosave:
                self._file = file
            self._screen.say(self._words("saved", file=str(file.path)))

    def _write(self, file: GameFile) -> bool:
        try:
            file.save(self._record, self._screen)
        except FileExistsError:
            self._screen.say(self._words("file-exists", file=str(file.path)))
            return False
        except OSError as error:
            self._screen.say(
                self._words("cannot-save", file=str(file.path), cause=f"{error.strerror}")
            )
            return False
        self._saved = self._record
        return True

    def _leave(self, *, is_hung_up: bool) -> None:
        """Prints or rescues an unsaved game, or says how to resume a saved one."""
        if self._record != self._saved:
            if is_hung_up or not self._print_record():
                self._rescue()
        elif self._file is not None and not self._record.outcome:
            flags = ["--lang", self._screen.lang] if self._screen.lang != "en" else []
            resume = command_line(["tonga-balls", "resume", str(self._file.path), *flags])
            self._screen.say(self._words("to-go-on", command=resume))

    def _print_record(self) -> bool:
        try:
            print(f"\n{wrapped(self._words('unsaved'))}\n", flush=True)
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
                print(self._words("rescued", file=name), file=sys.stderr)
                return


def _renamed(record: tb.Record, names: Sequence[str]) -> tb.Record:
    named = tb.Record(record.start, record.moves, names=names, tags=record.tags)
    return named.end(*record.ending) if record.ending else named
