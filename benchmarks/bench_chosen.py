"""Games in which bots choose their moves, against the yardstick."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb
from harness import Figure, Work, best_rates, one_core, speed_up
from peers import yardstick
from tonga_balls.bots import Expert, Greedy, Policy


def games_of(game: tb.Game, bot: tb.Bot, games: int) -> Work:
    return lambda: tb.simulate(game, games, bot, seed=1, threads=1).games


def prepared(game: tb.Game, temperature: float = 0.0) -> Policy:
    """A policy that costs nothing itself."""
    rates = np.random.default_rng(0).random((1024, game.num_actions), np.float32)
    return Policy(lambda positions: rates[: len(positions)], temperature=temperature)


def lead(state: tb.State, rng: random.Random) -> int:
    seat = state.to_move

    def after(action: int) -> int:
        scores = state.play(action).scores
        return 2 * scores[seat] - sum(scores)

    return max(state.legal_actions(), key=after)


def lead_of_children(state: tb.State, rng: random.Random) -> int:
    scores = state.children().scores
    return state.legal_actions()[(2 * scores[:, state.to_move] - scores.sum(axis=1)).argmax()]


def leads(positions: tb.Positions) -> NDArray[Any]:
    children, parents, actions = positions.expand()
    scores, mover = children.scores, positions.to_move[parents]
    rates = np.zeros((len(positions), positions.game.num_actions), np.float32)
    rates[parents, actions] = 2 * scores[np.arange(len(children)), mover] - scores.sum(axis=1)
    return rates


def flat_search(state: tb.State, rng: random.Random) -> int:
    returns = state.children().playouts(64, seed=rng.getrandbits(64))
    return state.legal_actions()[returns[:, state.to_move].argmax()]


def figures() -> Iterator[Figure]:
    tonga, balls = tb.Tonga(), tb.Balls()
    cases = {
        "Greedy, Tonga": games_of(tonga, Greedy(), 50_000),
        "Greedy, Balls": games_of(balls, Greedy(), 100_000),
        "Policy with a prepared array, Tonga": games_of(tonga, prepared(tonga), 50_000),
        "Policy with a prepared array, Balls": games_of(balls, prepared(balls), 100_000),
    }
    for name, game, games in (("Tonga", tonga, 1), ("Balls", balls, 100)):
        cases |= {
            f"Expert's network, {name}": games_of(game, Expert(simulations=1), 400 * games),
            f"A function over moves, {name}": games_of(game, lead, 20 * games),
            f"A function over children, {name}": games_of(game, lead_of_children, 50 * games),
            f"A policy over expand, {name}": games_of(game, Policy(leads), 256 * games),
            f"64 playouts for each move, {name}": games_of(game, flat_search, 4 * games),
        }
    with one_core():
        peer, *ours = best_rates(yardstick, *cases.values())
    for name, rate in zip(cases, ours, strict=True):
        yield speed_up(name, "games", rate, peer)
