"""A simulation as a value that can play any range of its games, here or in another process."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from tonga_balls._core.games import game_of
from tonga_balls._core.values import Bot
from tonga_balls._native import (
    EngineBot,
    Game,
    Positions,
    Simulation,
    State,
    dumps,
    simulate_at_random,
)
from tonga_balls._search.bots import engine_of
from tonga_balls._search.policy import Seeds, batch_size_of, choose_all
from tonga_balls._simulation.progress import Report
from tonga_balls._simulation.tally import Forfeit, Part, Rows, Totals

_STRIDE = 0x9E37_79B9_7F4A_7C15
"""Odd and large, so that the tables of neighbouring seeds share no bots' seeds."""
_LONGEST_CAUSE = 2000


class Plan(NamedTuple):
    """A job as the engine reads it."""

    start: Game | State | Positions
    seed: int
    opening: int
    players: list[EngineBot | int]
    """For a bot in Python, its batch size."""
    tables: list[tuple[tuple[int, ...], int]]
    """Each with the seed of its bots' random numbers."""
    measured: bool
    threads: int


@dataclass(frozen=True)
class Job:
    start: Game | State | Positions
    seed: int
    bots: tuple[Bot, ...]
    """None for random games on the kernel."""
    names: tuple[str, ...]
    """What an error calls each bot."""
    tables: tuple[tuple[int, ...], ...]
    """The number of the bot in each seat. Each deal is played at every table in turn."""
    keep: bool = True
    opening: int = 0
    first_table: int = 0
    """Jobs that differ only in this have the same deals, but other random numbers for the bots."""
    forfeits: bool = False
    """Whether a bot that fails loses its game, and the run goes on."""
    measured: bool = False

    def blank_rows(self, games: int) -> Rows | None:
        if not self.keep:
            return None
        game = game_of(self.start)
        return Rows.blank(game, games, with_actions=bool(self.bots), measured=self.measured)

    def bot_seed(self, table: int) -> int:
        return (self.seed + (self.first_table + table) * _STRIDE) % 2**64

    def batch_sizes(self) -> list[int]:
        return [batch_size_of(bot, game_of(self.start)) for bot in self.bots]

    def play(self, games: range, threads: int, report: Report | None = None) -> Part:
        rows, ends = self.blank_rows(len(games)), (games.start, games.stop)
        if not self.bots:
            counts = simulate_at_random(self.start, self.seed, *ends, threads, rows, report)
            return Part(games, Totals.of(*counts), rows, [])
        sizes = self.batch_sizes()
        players = [engine_of(bot) or size for bot, size in zip(self.bots, sizes, strict=True)]
        tables = [(seats, self.bot_seed(number)) for number, seats in enumerate(self.tables)]
        plan = Plan(self.start, self.seed, self.opening, players, tables, self.measured, threads)
        run = Simulation(plan, *ends, rows, report)
        forfeits = _Referee(self, run).answer_all_questions()
        return Part(games, Totals.of(*run.totals()), rows, sorted(forfeits))


class _Referee:
    """Brings a simulation the moves of the bots that live in Python."""

    def __init__(self, job: Job, run: Simulation) -> None:
        self._job, self._run = job, run
        self._forfeits: list[Forfeit] = []

    def answer_all_questions(self) -> list[Forfeit]:
        run, bots, known_index = self._run, self._job.bots, None
        rngs: dict[int, random.Random] = {}
        while question := run.advance():
            bot, index, state = question
            if isinstance(state, Positions):
                self._answer_many(bot, state, run.draw_seeds())
                continue
            if index != known_index:
                known_index, rngs = index, {}
            if (seat := state.to_move) not in rngs:
                deal, table = divmod(index, len(self._job.tables))
                seed = (self._job.bot_seed(table) << 64 | deal) << 2 | seat
                rngs[seat] = random.Random(seed)
            try:
                run.answer(bots[bot](state, rngs[seat]))
            except Exception as error:
                error.add_note(self._where(bot, index, state))
                self._fail(bot, index, error)
        return self._forfeits

    def _answer_many(self, bot: int, positions: Positions, seeds: Seeds) -> None:
        def where(row: int) -> str:
            return self._where(bot, self._run.asked()[row], positions[row])

        try:
            actions = choose_all(self._job.bots[bot], positions, seeds, where)
        except Exception as error:
            if len(positions) == 1 or not self._job.forfeits:
                return self._fail(bot, self._run.asked()[0], error)
        else:
            return self._run.answer_all(actions)
        # Halving finds the games at fault, whichever others share their batch.
        for half in (slice(len(positions) // 2), slice(len(positions) // 2, None)):
            self._answer_many(bot, positions[half], seeds[half])

    def _where(self, bot: int, index: int, state: State) -> str:
        return (
            f"from the bot {self._job.names[bot]} in seat {state.to_move}, in game {index} of seed "
            f"{self._job.seed}, at tonga_balls.loads({dumps(state)!r})"
        )

    def _fail(self, bot: int, index: int, error: Exception) -> None:
        if not self._job.forfeits:
            raise error
        words = f"{type(error).__name__}: {error}"[:_LONGEST_CAUSE]
        # A bot may raise one exception object again and again, and its notes would pile up.
        self._forfeits.append(Forfeit(index, bot, f"{words}\n{error.__notes__.pop()}"))
        self._run.forfeit()
