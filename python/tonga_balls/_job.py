"""A simulation as a value that can play any range of its games, here or in another process."""

from dataclasses import dataclass

from tonga_balls import _native
from tonga_balls._builtin_bot import engine_of
from tonga_balls._native import Game, State
from tonga_balls._progress import Report
from tonga_balls._python_bots import Chooser, chooser
from tonga_balls._tally import Rows, Totals
from tonga_balls._values import Bot

_STRIDE = 0x9E37_79B9_7F4A_7C15
"""Odd and large, so that the tables of neighbouring seeds share no bots' seeds."""


@dataclass(frozen=True)
class Job:
    start: Game | State
    seed: int
    bots: tuple[Bot, ...] | None
    """One for each seat, or `None` for random games on the kernel."""
    names: tuple[str, ...]
    """What an error calls each seat's bot."""
    keep: bool
    table: int = 0
    """Jobs that differ only in this have the same deals, but other random numbers for the bots."""

    def blank_rows(self, games: int) -> Rows | None:
        game = self.start.game if isinstance(self.start, State) else self.start
        return Rows.blank(game, games, with_actions=self.bots is not None) if self.keep else None

    def play(
        self, games: range, threads: int, report: Report | None = None
    ) -> tuple[Totals, Rows | None]:
        bot_seed = (self.seed + self.table * _STRIDE) % 2**64

        def python_bots(index: int) -> Chooser:
            if report:
                report(index - games.start)
            return chooser(self.bots or (), self.names, self.seed, index, bot_seed)

        engines = [engine for bot in self.bots or () if (engine := engine_of(bot))]
        players = self.bots and (
            (engines, bot_seed) if len(engines) == len(self.bots) else python_bots
        )
        rows = self.blank_rows(len(games))
        wins, decided_by, actions, score_counts = _native.simulate(
            self.start, self.seed, (games.start, games.stop), players or None, threads, rows, report
        )
        return Totals(tuple(wins), decided_by, actions, tuple(map(dict, score_counts))), rows
