"""Evaluators without a network."""

import numpy as np


class Flat:
    """Knows nothing: equal priors, and the value 0."""

    def __init__(self, game):
        self.players = game.players

    def __call__(self, observations, masks):
        return masks, np.zeros((len(masks), self.players), np.float32)


class Hashed(Flat):
    """Arbitrary priors and values, which depend on nothing but the row's observation."""

    def __call__(self, observations, masks):
        flat = observations.reshape(len(masks), -1).astype(np.int64)
        key = (flat * (np.arange(flat.shape[1]) ** 2 + 7)).sum(1, keepdims=True) + 11
        priors = key * np.arange(3, masks.shape[1] + 3) ** 3 % 100_003 + 1000
        values = key * np.arange(101, self.players + 101) ** 3 % 2003 / 1001 - 1
        return priors.astype(np.float32), values.astype(np.float32)
