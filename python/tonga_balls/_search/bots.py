"""The bots that run in Rust."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass

from tonga_balls._core.arguments import Limits, checked_limits, real, seed_from
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.limits import DEFAULT_MEMORY_MB, MAX_THREADS
from tonga_balls._core.public import public_in
from tonga_balls._native import EngineBot, State, integer

LEVELS = 10


class BuiltInBot(ABC):
    @abstractmethod
    def _engine(self) -> EngineBot: ...

    def __call__(self, state: StateOf[State, MoveT], rng: random.Random | None = None) -> MoveT:
        """The bot's move. Without `rng`, it uses fresh entropy."""
        move: MoveT = self._engine().choose(state, seed_from(rng))
        return move


@dataclass(frozen=True, kw_only=True)
class SearchingBot(BuiltInBot):
    simulations: int | None = None
    seconds: float | None = None
    memory_mb: int = DEFAULT_MEMORY_MB

    def __post_init__(self) -> None:
        # Plain numbers, so that a pickle does not depend on the NumPy that wrote it.
        vars(self).update(self._limits()._asdict())

    def _limits(self) -> Limits:
        return checked_limits(self.simulations, self.seconds, self.memory_mb)


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class Random(BuiltInBot):
    """Picks uniformly among the legal actions, `pass` included."""

    def _engine(self) -> EngineBot:
        return EngineBot.random()


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class Greedy(BuiltInBot):
    """Maximizes its score minus the best other score after its turn, then the balls collected.

    It counts both pushes of a double, breaks ties at random, and never passes.
    """

    def _engine(self) -> EngineBot:
        return EngineBot.greedy()


@public_in("tonga_balls.bots")
@dataclass(frozen=True, kw_only=True)
class MCTS(SearchingBot):
    """Textbook UCT, with one uniformly random playout for each simulation.

    Args:
        simulations: The number of simulations for each move. Without any budget, 100,000 in Tonga
            and 10,000 in Balls.
        seconds: How long to think for each move. With two budgets, the first reached stops it.
        memory_mb: The cap on the tree. A full tree stops growing, and the search goes on.
    """

    def _engine(self) -> EngineBot:
        return EngineBot.mcts(self._limits())


@public_in("tonga_balls.bots")
@dataclass(frozen=True, kw_only=True)
class Expert(SearchingBot):
    """The strongest bot: perfect where the solver finishes, and a guided tree search elsewhere.

    Args:
        simulations: The number of simulations for each move. On one thread, play repeats exactly.
            Without any budget, 30,000 in Tonga and 70,000 in Balls. With 1, the bot skips the
            search and plays the move that its network rates highest.
        seconds: How long to think for each move. With two budgets, the first reached stops it.
        threads: How many threads share the tree.
        memory_mb: The memory limit for the tree and the solver's tables.
    """

    threads: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self).update(threads=integer("threads", self.threads, 1, MAX_THREADS))

    def _engine(self) -> EngineBot:
        return EngineBot.expert(self._limits(), self.threads)


@public_in("tonga_balls.bots")
@dataclass(frozen=True)
class Level(BuiltInBot):
    """An opponent for people, in even steps of strength. It uses no clock.

    It varies among moves that are nearly equal. In Balls with claims, a weak level passes when it
    notices no push.

    Args:
        n: From 1, which a small child can beat, to 10, which is `Expert()`. Fractions such as
            2.5 are allowed. Levels up to 7 answer within microseconds.
    """

    n: float

    def __post_init__(self) -> None:
        n = real("a level", self.n, LEVELS, low=1)
        vars(self).update(n=int(n) if n.is_integer() else n)

    def _engine(self) -> EngineBot:
        return EngineBot.level(self.n)


def engine_of(bot: object) -> EngineBot | None:
    """The native bot, or `None` for Python code, such as a subclass that overrides `__call__`."""
    if isinstance(bot, BuiltInBot) and type(bot).__call__ is BuiltInBot.__call__:
        return bot._engine()
    return None
