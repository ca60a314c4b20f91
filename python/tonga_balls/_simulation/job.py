"""A simulation as a value that can play any range of its games, here or in another process."""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from tonga_balls._core.games import game_of
from tonga_balls._core.stopping import is_stopped
from tonga_balls._core.values import Bot
from tonga_balls._native import Game, Positions, Simulation, State, dumps, simulate_at_random
from tonga_balls._search.bots import engine_of
from tonga_balls._search.policy import Seeds, batch_size_of, choose_all
from tonga_balls._simulation.parts import Part, Rows, Totals
from tonga_balls._simulation.progress import Report

_MAX_CAUSE_LENGTH = 2000


class Played(NamedTuple):
    part: Part | None
    """The games before the first unfinished one, if there are any."""
    error: BaseException | None
    """The exception that stopped the remaining games."""


@dataclass(frozen=True)
class Job:
    start: Game | State | Positions
    seed: int
    bots: tuple[Bot, ...]
    """Empty for random games on the kernel."""
    names: tuple[str, ...]
    """What an error calls each bot."""
    seatings: tuple[tuple[int, ...], ...]
    """The number of the bot in each seat. Each deal is played in every seating in turn."""
    bot_seeds: tuple[int, ...]
    """For each seating, the seed of its bots' random numbers."""
    keep: bool = True
    opening: int = 0
    forfeits: bool = False
    """Whether a bot that fails loses its game, and the run goes on."""
    measured: bool = False

    def blank_rows(self, games: int) -> Rows | None:
        if not self.keep:
            return None
        game = game_of(self.start)
        return Rows.blank(game, games, with_actions=bool(self.bots), measured=self.measured)

    def batch_sizes(self) -> list[int]:
        return [batch_size_of(bot, game_of(self.start)) for bot in self.bots]

    def narrowed(self, games: range) -> Self:
        """The job with its book reduced to the starts of these games, to keep a task small."""
        first, last = (game // len(self.seatings) for game in (games[0], games[-1]))
        if not isinstance(self.start, Positions) or last - first + 1 >= len(self.start):
            return self
        # Rotated, because deal i takes start[i % len(start)].
        deals = np.roll(np.arange(first, last + 1), first % (last - first + 1))
        return replace(self, start=self.start[deals % len(self.start)])

    def play(self, games: range, threads: int, report: Report | None = None) -> Played:
        rows, forfeits = self.blank_rows(len(games)), dict[int, str]()
        where = games.start, games.stop, threads, rows, report
        if self.bots:
            sizes = self.batch_sizes()
            players = [engine_of(bot) or size for bot, size in zip(self.bots, sizes, strict=True)]
            run, error = Simulation(self, players, *where), None
            try:
                _Referee(self, run, forfeits).answer_all_questions()
            except BaseException as raised:
                error = raised
            counts = run.finish()
        else:
            counts, error = simulate_at_random(self.start, self.seed, *where)
        if not counts or not (count := (totals := Totals(*counts)).games):
            return Played(None, error)
        if count < len(games):
            games, rows = games[:count], rows and rows.first(count)
        causes = {game: forfeits[game] for game in sorted(forfeits) if game in games}
        return Played(Part(games, totals, rows, causes), error)


class _Referee:
    """Asks the Python bots for their moves, and passes them to the native simulation."""

    def __init__(self, job: Job, run: Simulation, forfeits: dict[int, str]) -> None:
        self._job, self._run, self._forfeits = job, run, forfeits

    def answer_all_questions(self) -> None:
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
                deal, seating = divmod(index, len(self._job.seatings))
                seed = (self._job.bot_seeds[seating] << 64 | deal) << 2 | seat
                rngs[seat] = random.Random(seed)
            try:
                run.answer(bots[bot](state, rngs[seat]))
            except Exception as error:
                error.add_note(self._where(bot, index, state))
                self._fail(index, error)

    def _answer_many(self, bot: int, positions: Positions, seeds: Seeds) -> None:
        def where(row: int) -> str:
            return self._where(bot, self._run.asked()[row], positions[row])

        try:
            actions = choose_all(self._job.bots[bot], positions, seeds, where)
        except Exception as error:
            if len(positions) == 1 or not self._job.forfeits or is_stopped():
                return self._fail(self._run.asked()[0], error)
        else:
            return self._run.answer_all(actions)
        # Bisect the batch, so that only the games that cause the error are forfeited.
        for half in (slice(len(positions) // 2), slice(len(positions) // 2, None)):
            self._answer_many(bot, positions[half], seeds[half])

    def _where(self, bot: int, index: int, state: State) -> str:
        return (
            f"from the bot {self._job.names[bot]} in seat {state.to_move}, in game {index} of seed "
            f"{self._job.seed}, at tonga_balls.loads({dumps(state)!r})"
        )

    def _fail(self, index: int, error: Exception) -> None:
        if not self._job.forfeits:
            raise error
        words = f"{type(error).__name__}: {error}"[:_MAX_CAUSE_LENGTH]
        # A bot may raise one exception object again and again, and its notes would pile up.
        self._forfeits[index] = f"{words}\n{error.__notes__.pop()}"
        self._run.forfeit()
