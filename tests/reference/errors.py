"""The three ways in which input can be wrong."""


class ParseError(ValueError):
    """Text that cannot be read."""


class IllegalMoveError(ValueError):
    """A move that the rules refuse."""


class InvalidPositionError(ValueError):
    """A board that cannot occur."""
