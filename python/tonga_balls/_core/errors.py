"""The package's exceptions, and how their messages quote an input."""

import reprlib

from tonga_balls._core.public import public

# The largest board's text fits whole.
_LONGEST_QUOTE = 140
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = _LONGEST_QUOTE
_SHORT.maxlevel = 2


@public
class ParseError(ValueError):
    """Text that cannot be read."""


@public
class IllegalMoveError(ValueError):
    """A move that the rules refuse."""


@public
class InvalidPositionError(ValueError):
    """A position that cannot occur."""


def shown(value: object) -> str:
    """The value's `repr`, shortened if it is long."""
    try:
        text = _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return f"a huge {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
