"""A file as a window of decoded text that knows its line number, and errors that name a line."""

from collections.abc import Iterator
from typing import IO

from tonga_balls._core.errors import IllegalMoveError, InvalidPositionError, ParseError, shown
from tonga_balls._core.limits import MAX_RECORD_LENGTH
from tonga_balls._records.decoding import UNDECODABLE, chunks


class Source:
    """Text with `\\n` line ends: `text[at:]` is read but not yet used, and starts on `line`."""

    def __init__(self, stream: IO[str] | IO[bytes], encoding: str | None) -> None:
        self.text = ""
        self.at = 0
        self.line = 1
        self._chunks = chunks(stream, encoding)

    def more(self) -> bool:
        """Drop the used text and read on. False at the end of the file."""
        self.text = self.text[self.at :]
        self.at = 0
        try:
            chunk = next(self._chunks, None)
            good, mark, _ = (chunk or "").partition(UNDECODABLE)
            self.text += good
            if mark:
                raise UnicodeError("it has bytes that are no text")
        except UnicodeError as error:
            line = self.line + self.text.count("\n")
            advice = "name its encoding, or save it as UTF-8"
            raise fault(line, f"cannot decode the file ({error}); {advice}") from None
        return chunk is not None

    def advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def peek_line(self) -> str | None:
        """The rest of the line, or at least a record's length of it. None at the end."""
        while (end := self.text.find("\n", self.at)) < 0:
            if len(self.text) - self.at > MAX_RECORD_LENGTH or not self.more():
                return self.text[self.at :] or None
        return self.text[self.at : end]

    def take_line(self) -> str | None:
        line = self.peek_line()
        if line is not None:
            if len(line) > MAX_RECORD_LENGTH:
                raise too_long(self.line, line)
            self.at = min(self.at + len(line) + 1, len(self.text))
            self.line += 1
        return line

    def remaining_lines(self) -> Iterator[tuple[int, str]]:
        """As `take_line` would give them, with their numbers, but a window at a time."""
        while (line := self.take_line()) is not None:
            yield self.line - 1, line
            first, end = self.line, max(self.at, self.text.rfind("\n") + 1)
            lines = self.text[self.at : end].split("\n")[:-1]
            self.advance(end)
            yield from enumerate(lines, first)


def too_long(line: int, text: str) -> ValueError:
    limit = f"a record is limited to {MAX_RECORD_LENGTH:,} characters"
    return fault(line, f"{limit}, and this one is longer: {shown(text)}")


def fault(line: int, message: str) -> ParseError:
    return ParseError(f"line {line}: {message}")


def placed(error: Exception, place: str) -> ValueError:
    """The same kind of error, with `place` in front. Bad options in a file are bad text."""
    kind = type(error) if isinstance(error, IllegalMoveError | InvalidPositionError) else ParseError
    return kind(f"{place}{error}")
