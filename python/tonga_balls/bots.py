"""The built-in bots, and those that are made from a function or an outside program."""

from tonga_balls._learning.puct import PUCT
from tonga_balls._search.bots import MCTS, Expert, Greedy, Level, Random
from tonga_balls._search.names import named
from tonga_balls._search.outside import Engine
from tonga_balls._search.policy import Policy

__all__ = ["MCTS", "PUCT", "Engine", "Expert", "Greedy", "Level", "Policy", "Random", "named"]
