"""The built-in bots. They pickle, and run without the interpreter inside `simulate`."""

from tonga_balls._learning.puct import PUCT
from tonga_balls._search.bots import MCTS, Expert, Greedy, Random

__all__ = ["MCTS", "PUCT", "Expert", "Greedy", "Random"]
