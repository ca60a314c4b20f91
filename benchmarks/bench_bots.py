"""How fast the bots search, and how well they keep to a time budget."""

import random
import time
from collections.abc import Iterator

import peers
import tonga_balls as tb
from harness import Figure, best_rates, one_core, speed_up
from opponents import OwnershipBot
from tonga_balls.bots import MCTS, Expert

SIMULATIONS = 20_000


def search() -> int:
    MCTS(simulations=SIMULATIONS)(tb.Tonga().start())
    return SIMULATIONS


def time_of(bot: tb.Bot, state: tb.State) -> float:
    began = time.perf_counter()
    bot(state, random.Random(1))
    return time.perf_counter() - began


def time_keeping(kind: type[MCTS | Expert], seconds: float, games: int) -> Figure:
    """Over the positions of random games. The slowest hundredth is left to the scheduler."""
    rules = tb.Tonga(), tb.Balls(), tb.Balls(4, size=9, claims=True)
    records = (tb.simulate(game, 1, seed=seed).replay(0) for game in rules for seed in range(games))
    states = [state for record in records for state in list(record.states())[:-1]]
    states = states or [game.start(1) for game in rules]
    times = sorted(time_of(kind(seconds=seconds), state) for state in states)
    slowest, allowed = times[len(times) * 99 // 100], seconds + max(seconds / 10, 0.001)
    name = f"{kind.__name__}, {1000 * seconds:g} ms, 99th percentile of {len(times)}"
    target = f"{1000 * allowed:g} ms"
    return Figure(name, f"{1000 * slowest:.2f} ms", target=target, met=slowest <= allowed)


def figures() -> Iterator[Figure]:
    with one_core():
        ours, peer = best_rates(search, peers.hex_mcts)
        yield speed_up("MCTS in Tonga", "simulations", ours, peer, 12)
        for kind in (MCTS, Expert):
            yield time_keeping(kind, 0.005, games=2)
            yield time_keeping(kind, 0.5, games=0)
            starts = (
                game.start(1)
                for game in (tb.Tonga(11), tb.Balls(4, size=9, claims=True), tb.Balls(size=9))
            )
            slowest = max(time_of(kind(), state) for state in starts)
            name = f"{kind.__name__}, no budget, largest boards"
            yield Figure(name, f"{slowest:.2f} s", target="1 s", met=slowest <= 1, cost=slowest)
        bot, start = OwnershipBot(0.005), tb.Tonga().start()
        games = max(bot.survey(start, random.Random(seed))[1] for seed in range(5))
        yield Figure("The ownership bot's random games in 5 ms", f"{games:,}")
