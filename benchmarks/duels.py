"""A score as a figure: with a process for each core, from a seed that training never uses."""

import multiprocessing
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache

import numpy as np

import tonga_balls as tb
from harness import Figure

SEED = 2_000_003


@cache
def pool() -> Executor:
    return ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))


def scored(name: str, score: tb.Interval, games: int, target: float | None) -> Figure:
    measured = f"{score.value:.1%} ({score.low:.1%} to {score.high:.1%})"
    if target is None:
        return Figure(name, measured, f"{games} games")
    return Figure(name, measured, f"{games} games", "", f"{target:.0%}", score.value >= target)


def duel(
    name: str,
    game: tb.Game | tb.Positions,
    bot: tb.Bot,
    other: tb.Bot,
    games: int,
    target: float | None = None,
) -> Figure:
    # A bot with two threads needs both cores.
    executor = pool() if getattr(bot, "threads", 1) == 1 else None
    results = tb.match(game, bot, other, games, seed=SEED, threads=1, executor=executor)
    return scored(name, results.score, games, target)


def one_among(
    name: str, game: tb.Game, bot: tb.Bot, other: tb.Bot, deals: int, target: float | None = None
) -> Figure:
    """The bot's share of the wins, alone in each seat of each deal. A deal is one sample."""
    shares = np.zeros(deals)
    for seat in range(game.players):
        bots = [bot if each == seat else other for each in range(game.players)]
        winners = tb.simulate(game, deals, bots, seed=SEED, executor=pool()).winners
        shares += winners[:, seat] / winners.sum(axis=1) / game.players
    # A few deals may all end alike, so the spread counts one clean loss and one clean win too.
    mean, reach = shares.mean(), 1.96 * np.append(shares, [0, 1]).std(ddof=1) / deals**0.5
    return scored(name, tb.Interval(mean, mean - reach, mean + reach), deals * game.players, target)
