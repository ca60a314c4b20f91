"""A simulation as a value that can play any range of its games, here or in another process."""

import random
from dataclasses import dataclass

from tonga_balls._core.games import game_of
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Simulation, State, dumps, simulate_at_random
from tonga_balls._search.bots import engine_of
from tonga_balls._simulation.progress import Report
from tonga_balls._simulation.tally import Rows, Totals

_STRIDE = 0x9E37_79B9_7F4A_7C15
"""Odd and large, so that the seatings of neighbouring seeds share no bots' seeds."""


@dataclass(frozen=True)
class Job:
    start: Game | State
    seed: int
    bots: tuple[Bot, ...] | None
    """One for each seat, or `None` for random games on the kernel."""
    names: tuple[str, ...]
    """What an error calls each seat's bot."""
    keep: bool
    seating: int = 0
    """Jobs that differ only in this have the same deals, but other random numbers for the bots."""

    def blank_rows(self, games: int) -> Rows | None:
        game = game_of(self.start)
        return Rows.blank(game, games, with_actions=self.bots is not None) if self.keep else None

    def play(
        self, games: range, threads: int, report: Report | None = None
    ) -> tuple[Totals, Rows | None]:
        rows, ends = self.blank_rows(len(games)), (games.start, games.stop)
        if self.bots is None:
            counts = simulate_at_random(self.start, self.seed, *ends, threads, rows, report)
            return Totals.of(*counts), rows
        bot_seed = (self.seed + self.seating * _STRIDE) % 2**64
        seats = [engine_of(bot) or seat for seat, bot in enumerate(self.bots)]
        run = Simulation(self.start, (self.seed, bot_seed), ends, seats, threads, rows, report)
        game: int | None = None
        rngs: dict[int, random.Random] = {}
        while question := run.advance():
            seat, index, state = question
            if index != game:
                game, rngs = index, {}
            if seat not in rngs:
                rngs[seat] = random.Random((bot_seed << 64 | index) << 2 | seat)
            try:
                run.answer(self.bots[seat](state, rngs[seat]))
            except Exception as error:
                error.add_note(
                    f"from the bot {self.names[seat]} in seat {seat}, in game {index} of seed "
                    f"{self.seed}, at tonga_balls.loads({dumps(state)!r})"
                )
                raise
        return Totals.of(*run.totals()), rows
