"""Matches on the clock, which take about a quarter of an hour on two cores.

The bot takes each seat equally often, on the same deals, and its opponent fills the others.
"""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import tonga_balls as tb
from harness import Figure
from opponents import OwnershipBot, mirror
from tonga_balls._core.statistics import wilson
from tonga_balls.bots import MCTS, Expert, Greedy, Random

CORES = 2
MOVE = 0.005
EXPERT = Expert(seconds=MOVE)
EVEN = MCTS(seconds=MOVE)


@dataclass(frozen=True)
class Match:
    name: str
    game: tb.Game
    bot: tb.Bot
    opponent: tb.Bot
    games: int
    target: float | None = None
    """The least score. Without one, the interval must lie above a fair share; 0 only reports."""

    def share(self, index: int) -> float:
        """The bot's share of the win in one game."""
        seed, seat = divmod(index, self.game.players)
        bots = [self.bot if other == seat else self.opponent for other in range(self.game.players)]
        winners = tb.simulate(self.game, 1, bots, seed=seed, threads=1).winners[0]
        return float(winners[seat] / winners.sum())

    def shares(self, games: range) -> list[float]:
        workers = CORES // getattr(self.bot, "threads", 1)
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
            return list(pool.map(self.share, games))

    def figure(self, shares: list[float]) -> Figure:
        score, fair = wilson(sum(shares), len(shares)), 1 / self.game.players
        measured = f"{score.value:.1%} ({score.low:.1%} to {score.high:.1%})"
        figure = partial(Figure, self.name, measured, f"{len(shares)} games")
        if self.target is None:
            return figure(target=f"> {fair:.0%}", met=score.low > fair)
        return (
            figure(target=f"{self.target:.0%}", met=score.value >= self.target)
            if self.target
            else figure()
        )


MATCHES = [
    Match("Tonga: Greedy v Random", tb.Tonga(), Greedy(), Random(), 400),
    Match("Tonga: MCTS v Greedy", tb.Tonga(), EVEN, Greedy(), 100),
    Match("Tonga: Expert v MCTS, 10x as long", tb.Tonga(), EXPERT, MCTS(seconds=0.05), 800, 0.75),
    Match("Tonga: Expert v MCTS, 100x as long", tb.Tonga(), EXPERT, MCTS(seconds=0.5), 16, 0),
    Match("Tonga: Expert v the ownership bot", tb.Tonga(), EXPERT, OwnershipBot(MOVE), 400, 0.85),
    Match("Tonga: Expert v the mirror", tb.Tonga(), EXPERT, mirror, 100),
    Match("Tonga: Expert, 4x as long, v Expert", tb.Tonga(), Expert(seconds=0.02), EXPERT, 100),
    Match(
        "Tonga: Expert, 2 threads, v Expert",
        tb.Tonga(),
        Expert(seconds=MOVE, threads=2),
        EXPERT,
        800,
    ),
    Match("Balls: Greedy v Random", tb.Balls(), Greedy(), Random(), 400),
    Match("Balls: MCTS v Greedy", tb.Balls(), EVEN, Greedy(), 100),
    Match("Balls: Expert v MCTS", tb.Balls(), EXPERT, EVEN, 1000),
    Match("Balls: Expert v two MCTS", tb.Balls(3), EXPERT, EVEN, 1500),
    Match("Balls: Expert v three MCTS", tb.Balls(4), EXPERT, EVEN, 2000),
    Match("Tonga: the ownership bot v MCTS", tb.Tonga(), OwnershipBot(MOVE), EVEN, 100, 0),
]


def figures() -> Iterator[Figure]:
    for match in MATCHES:
        yield match.figure(match.shares(range(match.games)))
