"""Fits the weights of rust/engine/src/bots/expert/balls/odds.rs, and prints them.

MCTS plays itself, and a multinomial logit learns who won from the trays at each turn.
"""

import numpy as np
from numpy.typing import NDArray

import tonga_balls as tb

Array = NDArray[np.float64]

BOT = tb.bots.MCTS(simulations=60)
GAMES = {(7, 6): 12_000, (5, 4): 2_000, (7, 4): 1_000, (7, 8): 1_000, (9, 8): 1_000}
"""For each size and number of colours."""


def terms(trays: Array, left: Array) -> Array:
    """By position, seat from the turn's owner on, and term. `odds.rs` states the same ones."""
    live = np.where(left >= 2, left, 0)[:, None]
    leftovers = trays % 3 * (live > 0)
    some, two = leftovers >= 1, leftovers == 2
    by_color = [trays // 3, trays, some, two, some * live, two * live, (leftovers + live) // 3]
    places = np.broadcast_to(np.arange(trays.shape[1]), trays.shape[:2])
    features = np.stack([*(counts.sum(2) for counts in by_color), places], 2)
    scale = 1 / np.sqrt(live.sum(2) + 4)[:, :, None]
    return np.concatenate([features * scale**power for power in (1, 2, 3)], 2)


def examples(game: tb.Balls, games: int) -> tuple[Array, Array]:
    """The terms of each turn, and each seat's share of the win."""
    results = tb.simulate(game, games, BOT, seed=1)
    rows, shares = [], []
    for index, winners in enumerate(results.winners):
        for state in results.replay(index).states():
            if state.phase == "turn":
                order = [(state.turn + place) % game.players for place in range(game.players)]
                rows.append([state.trays[seat] for seat in order])
                shares.append(winners[order] / winners.sum())
    trays = np.array(rows, float)
    return terms(trays, (game.size**2 - 1) // game.colors - trays.sum(1)), np.array(shares)


def fit(inputs: Array, shares: Array) -> Array:
    """Newton's method."""
    weights = np.zeros(inputs.shape[2])
    for _ in range(12):
        logits = inputs @ weights
        odds = np.exp(logits - logits.max(1, keepdims=True))
        chances = odds / odds.sum(1, keepdims=True)
        centred = inputs - np.einsum("ps,pst->pt", chances, inputs)[:, None]
        flat = centred.reshape(-1, len(weights))
        hessian = flat.T @ (flat * chances.reshape(-1, 1))
        weights += np.linalg.solve(hessian, flat.T @ (shares - chances).ravel())
    return weights


def main() -> None:
    for players in (2, 3, 4):
        sets = [examples(tb.Balls(players, size=s, colors=c), n) for (s, c), n in GAMES.items()]
        weights = fit(*map(np.concatenate, zip(*sets, strict=True)))
        print(weights.reshape(3, -1).round(3).tolist(), end=",\n", flush=True)


if __name__ == "__main__":
    main()
