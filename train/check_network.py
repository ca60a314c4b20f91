"""`make check-train`: the package's network for Tonga chooses as its floats do.

Usage: python train/check_network.py WORK, with TONGA_BALLS_WEIGHTS naming WORK/weights.
"""

import pickle
import sys
from pathlib import Path

import numpy as np

import tonga_balls as tb
from tonga_data import inputs_of
from tonga_network import logits_of

MAX_MEAN_SHORTFALL = 0.05
"""How far the package's choice may lie below the floats' best, as a share of a random one's."""


def shortfall(weights: list[np.ndarray], game: tb.Tonga) -> tuple[float, float]:
    """The mean one of the package's choices, and of random ones."""
    positions = tb.simulate(game, 10, opening=2, seed=1).trajectories()[0]
    positions = positions[np.flatnonzero(~positions.is_over)]
    logits = np.asarray(logits_of(weights, *inputs_of(positions))[0])
    by_action = np.moveaxis(logits[:, : game.size, : game.size], 3, 1).reshape(len(logits), -1)

    def of(bot: tb.Bot) -> float:
        actions = tb.simulate(positions, len(positions), bot, seed=1).actions[:, :1]
        return float((by_action.max(1)[:, None] - np.take_along_axis(by_action, actions, 1)).mean())

    return of(tb.bots.Expert(simulations=1)), of(tb.bots.Random())


if __name__ == "__main__":
    floats, _ = pickle.loads(Path(sys.argv[1], "tonga", "floats.pickle").read_bytes())
    for rules in (tb.Tonga(), tb.Tonga.taiji(7), tb.Tonga(10, scoring="product")):
        ours, by_chance = shortfall(floats, rules)
        print(f"{rules!r}: {ours:.3f} logits short, where chance is {by_chance:.3f}")
        if not ours < MAX_MEAN_SHORTFALL * by_chance:
            sys.exit("the network in Rust is not the one that was trained")
