"""A naive model of both games: the readable statement of the rules.

It shares no code with the package, and gives its classes the package's names, so that a test can
ask both the same question. A move is its clean notation or its action; nothing here is lenient.
"""

from .balls import Balls, BallsState
from .errors import IllegalMoveError, InvalidPositionError, ParseError
from .playout import play_random_game
from .tonga import Tonga, TongaState

__all__ = [
    "Balls",
    "BallsState",
    "IllegalMoveError",
    "InvalidPositionError",
    "ParseError",
    "Tonga",
    "TongaState",
    "play_random_game",
]
