"""Tonga and Balls: two board games, exact and fast.

>>> import tonga_balls as tb
>>> state = tb.Tonga().start().play("e5,e6")
>>> state["e5"], len(state.legal_moves())
('w', 514)
"""

import importlib as _importlib
import typing as _typing

# Dask sends a function by name only if the module of that name is loaded.
from tonga_balls import _cluster as _cluster
from tonga_balls import bots, render
from tonga_balls._core.errors import IllegalMoveError, InvalidPositionError, ParseError
from tonga_balls._core.imports import importing as _importing
from tonga_balls._core.record import Record
from tonga_balls._core.values import Bot, Interval, Outcome, Preview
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
from tonga_balls._records import read_records, write_records
from tonga_balls._simulation.results import Results
from tonga_balls._simulation.simulate import simulate

# These load on first use, which keeps `import tonga_balls` quick.
_LATER = {
    "_contests.match": ("match",),
    "_contests.match_results": ("MatchResults",),
    "_contests.tournament_results": ("Standing", "TournamentResults"),
    "_contests.study": ("study",),
    "_contests.study_results": ("StudyResults",),
    "_contests.tournament": ("tournament",),
    "_learning.batch": ("Batch", "Step"),
    "_learning.selfplay": ("Samples", "selfplay"),
    "_live.puzzle": ("Puzzle", "puzzle"),
    "_live.review": ("Review", "ReviewedMove", "review"),
    "_live.think": ("Search", "think"),
    "_search.analysis": ("Analysis", "MoveValue", "Ownership", "analyze"),
    "_search.solve": ("Solution", "solve"),
}

if _typing.TYPE_CHECKING:
    from tonga_balls._contests.match import match
    from tonga_balls._contests.match_results import MatchResults
    from tonga_balls._contests.study import study
    from tonga_balls._contests.study_results import StudyResults
    from tonga_balls._contests.tournament import tournament
    from tonga_balls._contests.tournament_results import Standing, TournamentResults
    from tonga_balls._learning.batch import Batch, Step
    from tonga_balls._learning.selfplay import Samples, selfplay
    from tonga_balls._live.puzzle import Puzzle, puzzle
    from tonga_balls._live.review import Review, ReviewedMove, review
    from tonga_balls._live.think import Search, think
    from tonga_balls._search.analysis import Analysis, MoveValue, Ownership, analyze
    from tonga_balls._search.solve import Solution, solve
else:

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                with _importing():
                    found = getattr(_importlib.import_module(f"{__name__}.{module}"), name)
                return globals().setdefault(name, found)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
    "kernel",
    "loads",
    "match",
    "puzzle",
    "read_records",
    "render",
    "review",
    "selfplay",
    "simulate",
    "solve",
    "study",
    "think",
    "tournament",
    "write_records",
]
