"""`Expert` against an opponent who copies its moves through the centre."""

import random

import numpy as np
import pytest

import tonga_balls as tb
from tonga_balls.bots import Expert
from variants import label

COPIED_THRICE = ["b2,a1", "i9,h8", "h6,i6", "a4,b4", "f2,f1", "d9,d8"]


def copy_of(move, game):
    opposite = dict(zip(game.cells, reversed(game.cells), strict=True))
    return tb.TongaMove(opposite[move.black], opposite[move.white])


def against_a_mirror(game, seed):
    """The last state. Once it cannot copy, Black plays at random."""
    state, rng, centre = game.start(), random.Random(seed), game.cells[len(game.cells) // 2]
    while not state.is_over:
        state = state.play(move := Expert(simulations=150)(state, rng))
        if state[centre]:
            bots = [Expert(simulations=150), tb.bots.Random()]
            return tb.simulate(state, 1, bots, seed=seed, threads=1).replay(0).final
        state = state.play(copy_of(move, game))
    return state


def test_three_copies_force_no_move():
    state = tb.Record(tb.Tonga().start(), COPIED_THRICE).final
    moves = tb.analyze(state, simulations=10_000, seed=1).moves
    ranks = {rated.move: rank for rank, rated in enumerate(moves)}
    for seed in range(3):
        assert ranks[Expert(simulations=3000)(state, random.Random(seed))] < 20
    labels = tb.label(tb.Positions([state]), simulations=10_000, seed=1)
    assert labels.values[0] == pytest.approx(moves[0].value, abs=0.25)


@pytest.mark.parametrize(
    "game",
    [tb.Tonga(), tb.Tonga(7), tb.Tonga.taiji(7), tb.Tonga(7, head_start=(2, 2), ties="draw")],
    ids=label,
)
def test_it_uses_the_centre_in_time(game):
    ends = [against_a_mirror(game, seed) for seed in range(30)]
    assert sum(end.outcome.winners == (0,) for end in ends) >= 29


def test_it_is_content_with_a_tie_that_it_wins():
    ends = [against_a_mirror(tb.Tonga(head_start=(1, 0)), seed) for seed in range(30)]
    assert {end.outcome.winners for end in ends} == {(0,)}
    assert np.any([end["e5"] is None for end in ends])
