"""The file in which a game in the terminal is saved."""

import io
import shutil
from contextlib import nullcontext
from pathlib import Path

import tonga_balls as tb
from tonga_balls._apps.cli.screen import Screen
from tonga_balls._core.atomic import claiming, is_replaced, names_beside, replacing


class GameFile:
    """`record` is the game that we last read from or wrote to the file, or `None`."""

    def __init__(self, path: Path, record: tb.Record | None, *, force: bool = False) -> None:
        self.path, self.record, self._force = path, record, force

    def save(self, record: tb.Record, screen: Screen) -> None:
        """Without `force`, raises `FileExistsError` for a file that we never read or wrote."""
        if self.record is not None and (copy := self._keep_copy(self.record)):
            screen.say(screen.words("kept-copy", file=str(self.path), copy=copy))
        is_new = self.record is None and not self._force and is_replaced(str(self.path))
        content = self._bytes_of(record)
        with claiming([str(self.path)]) if is_new else nullcontext(), replacing(self.path) as file:
            file.write(content)
        self.record = record

    def _keep_copy(self, known: tb.Record) -> str | None:
        """Backs up the file if saving would lose something, such as comments or outside edits."""
        if not is_replaced(str(self.path)) or not self.path.exists():
            return None
        if (content := self.path.read_bytes()) == self._bytes_of(known):
            return None
        with claiming(names_beside(self.path, "original")) as copy:
            shutil.copymode(self.path, copy)
            with replacing(copy) as stream:
                stream.write(content)
        return copy

    def _bytes_of(self, record: tb.Record) -> bytes:
        file = io.BytesIO()
        file.name = self.path.name  # `write_records` picks the format by it.
        tb.write_records(file, [record])
        return file.getvalue()
