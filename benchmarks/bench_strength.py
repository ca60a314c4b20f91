"""The built-in bots against each other and against simple ones, on the clock."""

from collections.abc import Iterator

import tonga_balls as tb
from duels import duel, one_among
from harness import Figure
from opponents import OwnershipBot
from tonga_balls.bots import MCTS, Expert, Greedy, Random

MOVE = 0.005
EXPERT, EVEN = Expert(seconds=MOVE), MCTS(seconds=MOVE)


def figures() -> Iterator[Figure]:
    tonga, balls = tb.Tonga(), tb.Balls()
    yield duel("Tonga: Greedy v Random", tonga, Greedy(), Random(), 10_000)
    yield duel("Tonga: MCTS v Greedy", tonga, EVEN, Greedy(), 100)
    yield duel("Tonga: Expert v the ownership bot", tonga, EXPERT, OwnershipBot(MOVE), 100)
    yield duel("Tonga: Expert v MCTS, 10x as long", tonga, EXPERT, MCTS(seconds=0.05), 100)
    yield duel("Tonga: Expert, 4x as long, v Expert", tonga, Expert(seconds=0.02), EXPERT, 100)
    both_cores = Expert(seconds=MOVE, threads=2)
    yield duel("Tonga: Expert, 2 threads, v Expert", tonga, both_cores, EXPERT, 400)
    bots = Expert(simulations=1600, threads=2), Expert(simulations=1600)
    yield duel("Tonga: 2 threads v 1, equal simulations", tonga, *bots, 200)
    bots = Expert(simulations=25_600), Expert(simulations=6400)
    yield duel("Tonga: 25,600 simulations v 6,400", tonga, *bots, 100)
    yield duel("Balls: Greedy v Random", balls, Greedy(), Random(), 10_000)
    yield duel("Balls: MCTS v Greedy", balls, EVEN, Greedy(), 200)
    yield duel("Balls: Expert v MCTS", balls, EXPERT, EVEN, 400)
    yield one_among("Balls: Expert among two MCTS", tb.Balls(3), EXPERT, EVEN, 200)
    yield one_among("Balls: Expert among three MCTS", tb.Balls(4), EXPERT, EVEN, 150)
