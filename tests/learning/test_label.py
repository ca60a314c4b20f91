"""`label`, against the solver and against games played out."""

import pickle

import numpy as np
import pytest

import tonga_balls as tb
from endgames import GAMES, endgames
from variants import both_games, label, some_games


@some_games
def test_rows_are_legal_targets_and_finished_positions_have_the_truth(game):
    positions, _, _ = tb.simulate(game, 1, seed=1).trajectories()
    labels = tb.label(positions, simulations=20, seed=1)
    assert labels.policies[:-1].sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert not labels.policies[~positions.action_masks()].any()
    assert labels.policies[np.arange(len(positions)), labels.actions][:-1].all()
    last = positions[-1]
    assert positions.play(labels.actions)[-1] == last
    scores = list(last.scores)
    lead = scores.pop(last.to_move) - max(scores)
    expected = pytest.approx((last.outcome.returns[last.to_move], lead, -1))
    assert (labels.values[-1], labels.margins[-1], labels.actions[-1]) == expected
    assert labels.exact[-1]


@pytest.mark.parametrize(("game", "ply"), [(tb.Tonga(4), 3), (tb.Balls(size=5), 5)], ids=str)
def test_endings_have_the_solvers_values_and_moves_that_keep_them(game, ply):
    positions = tb.simulate(game, 60, seed=2).positions(ply)
    positions = positions[~positions.is_over]
    labels = tb.label(positions, simulations=5000, seed=1)
    assert labels.values.tolist() == [tb.solve(state).value for state in positions]
    assert labels.exact.all()
    for state, after, value in zip(
        positions, positions.play(labels.actions), labels.values, strict=True
    ):
        sign = 1 if after.to_move == state.to_move else -1
        assert sign * tb.solve(after).value == value


@pytest.mark.parametrize("game", GAMES, ids=label)
@pytest.mark.parametrize("simulations", [1, 100])
def test_an_exact_value_is_that_of_best_play(game, simulations):
    """Also where the chosen move ends the game, and another would have been better."""
    states, values = zip(*endgames(game), strict=True)
    labels = tb.label(tb.Positions(states), simulations=simulations, seed=1)
    assert labels.exact.any()
    for at in np.flatnonzero(labels.exact):
        for end in (min, max):
            assert labels.values[at] == pytest.approx(max(map(end, values[at].values())))


@both_games
def test_an_estimate_is_not_exact(game):
    assert not tb.label(tb.Positions([game.start(1)]), seed=1).exact.any()


@pytest.mark.parametrize("game", [tb.Tonga(7), tb.Balls(3)], ids=str)
def test_values_and_margins_are_those_of_games_played_out(game):
    positions = tb.simulate(game, 1200, tb.bots.Level(5), opening=2, seed=3).positions(8)
    labels = tb.label(positions, seed=1)
    ends = tb.simulate(positions, 1200, tb.bots.Expert(simulations=100), seed=1).positions()
    returns = np.array([end.outcome.returns for end in ends])
    is_mover = np.equal.outer(positions.to_move, range(game.players))
    leads = ends.scores[is_mover] - np.where(is_mover, 0, ends.scores).max(axis=1)
    for third in np.array_split(np.argsort(labels.values), 3):
        assert labels.values[third].mean() == pytest.approx(
            returns[is_mover][third].mean(), abs=0.2
        )
        assert labels.margins[third].mean() == pytest.approx(leads[third].mean(), abs=0.6)


def test_the_policy_of_a_symmetric_board_is_symmetric():
    policy = tb.label(tb.Positions([tb.Tonga(7).start()]), seed=1).policies[0]
    by_cell = policy.reshape(8, 7, 7).sum(axis=0)
    assert by_cell == pytest.approx(by_cell.T) and by_cell == pytest.approx(by_cell[::-1])  # noqa: PT018


@both_games
def test_a_row_depends_on_neither_threads_nor_later_rows(game):
    positions = tb.simulate(game, 20, seed=1).positions(4)
    first = pickle.loads(pickle.dumps(tb.label(positions, threads=2)))
    second = tb.label(positions[:9], seed=first.seed, threads=1)
    for name in ("values", "margins", "policies", "actions", "exact"):
        assert (getattr(first, name)[:9] == getattr(second, name)).all()
    assert tb.label(positions[:0]).policies.shape == (0, game.num_actions)


def test_bad_input_is_refused():
    one = tb.Positions([tb.Tonga(3).start()])
    with pytest.raises(TypeError, match="must be Positions"):
        tb.label(one[0])
    with pytest.raises(ValueError, match=r"give it slices, such as positions\[:2_000_000\]"):
        tb.label(one[np.zeros(2_000_001, int)])
