"""A file as a window of decoded text that knows its line number, and errors that name a line."""

from typing import IO, Any

from tonga_balls._core.errors import IllegalMoveError, InvalidPositionError, ParseError, shown
from tonga_balls._core.limits import MAX_RECORD_LENGTH
from tonga_balls._records.decoding import UNDECODABLE, chunks

_NOT_TEXT = "\0"
"""UTF-16 and UTF-32 are full of these when they are read in another encoding."""


class Source:
    """Text with `\\n` line ends: `text[at:]` is read but not yet used, and starts on `line`."""

    def __init__(self, stream: IO[Any], encoding: str | None) -> None:
        self.text = ""
        self.at = 0
        self.line = 1
        self._is_skipping = False
        self._chunks = chunks(stream, encoding)
        self._is_pipe = not getattr(stream, "seekable", bool)()

    @property
    def may_wait(self) -> bool:
        """Whether reading on may take until somebody writes more."""
        return self._is_pipe and self.at == len(self.text)

    def more(self) -> bool:
        """Drop the used text and read on. False at the end of the file."""
        self.text, self.at = self.text[self.at :], 0
        try:
            chunk = next(self._chunks, None)
        except UnicodeError:
            # A file that was opened as text cannot go on after this.
            chunk = _NOT_TEXT
        self.text += chunk or ""
        if self._is_skipping:
            self.skip_line()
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

    def skip_line(self) -> None:
        """What is not yet read of the line is dropped as it comes, since it may have no end."""
        end = self.text.find("\n", self.at)
        self._is_skipping = end < 0
        self.at, self.line = (len(self.text), self.line) if end < 0 else (end + 1, self.line + 1)


def check_text(line: int, text: str, length: int) -> None:
    """Refuses text that brings a record to too great a `length`, or that is no text at all."""
    if length > MAX_RECORD_LENGTH:
        limit = f"a record is limited to {MAX_RECORD_LENGTH:,} characters"
        raise fault(line, f"{limit}, and this one is longer: {shown(text)}")
    check_decoded(line, text, _NOT_TEXT)


def check_decoded(line: int, text: str, sign: str = UNDECODABLE) -> None:
    if sign in text:
        raise fault(
            line + text.count("\n", 0, text.index(sign)),
            "cannot decode the file; give its encoding, such as 'cp1252', or save it as UTF-8",
        )


def fault(line: int, message: str) -> ParseError:
    return ParseError(f"line {line}: {message}")


def placed(error: Exception, place: str) -> ValueError:
    """The same kind of error, with `place` in front. Bad options in a file are bad text."""
    if isinstance(error, IllegalMoveError):
        return IllegalMoveError(f"{place}{error}", error.code, error.cell)
    kind = InvalidPositionError if isinstance(error, InvalidPositionError) else ParseError
    return kind(f"{place}{error}")
