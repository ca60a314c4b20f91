"""Tonga and Balls: two board games, exact and fast.

Examples:
    >>> import tonga_balls as tb
    >>> state = tb.Tonga().start().play("e5,e6")
    >>> state["e5"], len(state.legal_moves())
    ('w', 514)
"""

from tonga_balls import bots, render
from tonga_balls._contests.match import match
from tonga_balls._contests.match_results import MatchResults
from tonga_balls._contests.study import study
from tonga_balls._contests.study_results import StudyResults
from tonga_balls._contests.tournament import tournament
from tonga_balls._contests.tournament_results import Standing, TournamentResults
from tonga_balls._core.errors import IllegalMoveError, InvalidPositionError, ParseError
from tonga_balls._core.values import Bot, Interval, Outcome, Preview
from tonga_balls._learning.batch import Batch, Step
from tonga_balls._learning.label import Labels, label
from tonga_balls._learning.selfplay import Samples, selfplay
from tonga_balls._learning.solve_all import Solutions, solve_all
from tonga_balls._live.hint import Hint, hint
from tonga_balls._live.puzzle import Puzzle, puzzle
from tonga_balls._live.review import Review, ReviewedMove, review
from tonga_balls._live.routes import handle, view
from tonga_balls._live.search import Search, submit
from tonga_balls._live.think import think
from tonga_balls._native import VERSION as __version__  # noqa: N811
from tonga_balls._native import (
    Balls,
    BallsMove,
    BallsState,
    Game,
    Move,
    Positions,
    State,
    Tonga,
    TongaMove,
    TongaState,
    dumps,
    kernel,
    loads,
)
from tonga_balls._records.reading import read_records
from tonga_balls._records.record import Record
from tonga_balls._records.writing import write_records
from tonga_balls._search.analysis import Analysis, MoveValue, Ownership, analyze
from tonga_balls._search.solve import Solution, solve
from tonga_balls._simulation.results import Results
from tonga_balls._simulation.simulate import simulate

__all__ = [
    "Analysis",
    "Balls",
    "BallsMove",
    "BallsState",
    "Batch",
    "Bot",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Interval",
    "InvalidPositionError",
    "Labels",
    "MatchResults",
    "Move",
    "MoveValue",
    "Outcome",
    "Ownership",
    "ParseError",
    "Positions",
    "Preview",
    "Puzzle",
    "Record",
    "Results",
    "Review",
    "ReviewedMove",
    "Samples",
    "Search",
    "Solution",
    "Solutions",
    "Standing",
    "State",
    "Step",
    "StudyResults",
    "Tonga",
    "TongaMove",
    "TongaState",
    "TournamentResults",
    "__version__",
    "analyze",
    "bots",
    "dumps",
    "handle",
    "hint",
    "kernel",
    "label",
    "loads",
    "match",
    "puzzle",
    "read_records",
    "render",
    "review",
    "selfplay",
    "simulate",
    "solve",
    "solve_all",
    "study",
    "submit",
    "think",
    "tournament",
    "view",
    "write_records",
]
