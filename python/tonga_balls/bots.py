"""The built-in bots. They pickle, and run without the interpreter inside `simulate`."""

import dataclasses as _dataclasses

from tonga_balls._arguments import integer as _integer
from tonga_balls._builtin_bot import BuiltInBot as _BuiltInBot
from tonga_balls._builtin_bot import SearchingBot as _SearchingBot
from tonga_balls._limits import MAX_THREADS as _MAX_THREADS
from tonga_balls._native import EngineBot as _EngineBot
from tonga_balls._puct import PUCT

__all__ = ["MCTS", "PUCT", "Expert", "Greedy", "Random"]


@_dataclasses.dataclass(frozen=True)
class Random(_BuiltInBot):
    """Picks uniformly among the legal actions, `pass` included."""

    def _engine(self) -> _EngineBot:
        return _EngineBot.random()


@_dataclasses.dataclass(frozen=True)
class Greedy(_BuiltInBot):
    """Maximizes its score minus the best other score after its turn, then the balls collected.

    It counts both pushes of a double, breaks ties at random, and never passes.
    """

    def _engine(self) -> _EngineBot:
        return _EngineBot.greedy()


@_dataclasses.dataclass(frozen=True, kw_only=True)
class MCTS(_SearchingBot):
    """Textbook UCT, with one uniformly random playout a simulation.

    Args:
        simulations: How many to run for each move. With no budget at all, 100,000 in Tonga and
            10,000 in Balls.
        seconds: How long to think for each move. With two budgets, the first reached stops it.
        memory_mb: The cap on the tree. A full tree stops growing, and the search goes on.
    """

    def _engine(self) -> _EngineBot:
        return _EngineBot.mcts(self._limits())


@_dataclasses.dataclass(frozen=True, kw_only=True)
class Expert(_SearchingBot):
    """The strongest bot: perfect where the solver finishes, and a guided tree search elsewhere.

    Args:
        simulations: A budget of work for each move, with which play repeats exactly on one thread.
            With no budget at all, 30,000 in Tonga and 70,000 in Balls.
        seconds: How long to think for each move. With two budgets, the first reached stops it.
        threads: How many threads share the tree.
        memory_mb: The cap on the tree, and on the solver's table before it.
    """

    threads: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self).update(threads=_integer("threads", self.threads, 1, _MAX_THREADS))

    def _engine(self) -> _EngineBot:
        return _EngineBot.expert(self._limits(), self.threads)
