"""Errors that name their line."""

from __future__ import annotations

from tonga_balls._errors import IllegalMoveError, InvalidPositionError, ParseError


def fault(line: int, message: str) -> ParseError:
    return ParseError(f"line {line}: {message}")


def placed(error: Exception, place: str) -> ValueError:
    """The same kind of error, with `place` in front. Bad options in a file are bad text."""
    kind = type(error) if isinstance(error, IllegalMoveError | InvalidPositionError) else ParseError
    return kind(f"{place}{error}")
