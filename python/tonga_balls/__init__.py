"""Tonga and Balls: two board games, exact and fast.

>>> import tonga_balls as tb
>>> state = tb.Tonga().start().play("e5,e6")
>>> state["e5"], len(state.legal_moves())
('w', 514)
"""

from tonga_balls import bots, render
from tonga_balls._analysis import Analysis, MoveValue, Ownership, analyze
from tonga_balls._batch import Batch, Step
from tonga_balls._errors import IllegalMoveError, InvalidPositionError, ParseError
from tonga_balls._files import read_records, write_records
from tonga_balls._native import VERSION as __version__  # noqa: N811
from tonga_balls._native import (
    Balls,
    BallsMove,
    BallsState,
    Game,
    Move,
    State,
    Tonga,
    TongaMove,
    TongaState,
    dumps,
    kernel,
    loads,
)
from tonga_balls._record import Record
from tonga_balls._results import Results
from tonga_balls._selfplay import Samples, selfplay
from tonga_balls._simulate import simulate
from tonga_balls._solve import Solution, solve
from tonga_balls._tournament import Standing, TournamentResults, tournament
from tonga_balls._values import Bot, Interval, Outcome, Preview

__all__ = [
    "Analysis",
    "Balls",
    "BallsMove",
    "BallsState",
    "Batch",
    "Bot",
    "Game",
    "IllegalMoveError",
    "Interval",
    "InvalidPositionError",
    "Move",
    "MoveValue",
    "Outcome",
    "Ownership",
    "ParseError",
    "Preview",
    "Record",
    "Results",
    "Samples",
    "Solution",
    "Standing",
    "State",
    "Step",
    "Tonga",
    "TongaMove",
    "TongaState",
    "TournamentResults",
    "__version__",
    "analyze",
    "bots",
    "dumps",
    "kernel",
    "loads",
    "read_records",
    "render",
    "selfplay",
    "simulate",
    "solve",
    "tournament",
    "write_records",
]
