"""The exceptions, defined in Python so that they pickle, and how their messages quote an input."""

import reprlib

from tonga_balls._core.public import public

# The largest board's text fits whole.
_MAX_QUOTE_LENGTH = 140
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = _MAX_QUOTE_LENGTH
_SHORT.maxlevel = 2


@public
class ParseError(ValueError):
    """Text that cannot be read."""


@public
class IllegalMoveError(ValueError):
    """A move that the rules refuse."""

    code: str
    """A word for the broken rule, such as `"occupied"`. docs/embedding.md lists them."""
    cell: str | None
    """The cell at fault, if there is one."""

    def __init__(self, message: str = "", code: str = "illegal", cell: str | None = None) -> None:
        super().__init__(message)
        self.code, self.cell = code, cell


@public
class InvalidPositionError(ValueError):
    """A position that cannot occur."""


def shown(value: object) -> str:
    """The value's `repr`, shortened if it is long."""
    try:
        text = _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return f"a huge {type(value).__name__}"
    return text if len(text) <= _MAX_QUOTE_LENGTH else text[: _MAX_QUOTE_LENGTH - 3] + "..."
