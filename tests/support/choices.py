"""What the seeded bots and searches find, as digests that every platform must give."""

import hashlib

import numpy as np

import tonga_balls as tb
from evaluators import Hashed

GAMES = (tb.Tonga(), tb.Tonga.taiji(7), tb.Balls(), tb.Balls(3, claims=True), tb.Balls(4, size=9))


def digest(*values):
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def moves_in(records):
    return [str(move) for record in records for move in record.moves]


def choices(game):
    def rate(positions):
        return Hashed(game)(positions.observations(), positions.action_masks())[0] / 2**15

    bots = {
        "greedy": tb.bots.Greedy(),
        "mcts": tb.bots.MCTS(simulations=60),
        "expert": tb.bots.Expert(simulations=200),
        "level": tb.bots.Level(3),
        "policy": tb.bots.Policy(rate, temperature=0.5),
    }
    played = {name: tb.simulate(game, 2, bot, seed=1, threads=1) for name, bot in bots.items()}
    found = {name: digest(moves_in(map(each.replay, (0, 1)))) for name, each in played.items()}
    state = played["greedy"].replay(0).states()[8]
    values = tb.analyze(state, simulations=500, seed=1).moves
    found["analyze"] = digest([(str(each.move), each.value) for each in values])
    samples = tb.selfplay(game, Hashed(game), 1, simulations=8, batch_size=1, seed=1)
    found["selfplay"] = digest(moves_in(samples.records), np.ravel(samples.policies).tolist())
    samples = tb.selfplay(
        game, Hashed(game), 1, search="gumbel", simulations=8, batch_size=1, seed=1
    )
    found["gumbel"] = digest(moves_in(samples.records), np.ravel(samples.policies).tolist())
    if game.players == 2:
        found["solve"] = digest(
            list(map(str, tb.solve(played["greedy"].replay(0).states()[-9]).line))
        )
    return found
