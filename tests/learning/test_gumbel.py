"""Self-play with Gumbel search, held to the paper's formulas."""

import numpy as np
import pytest

import tonga_balls as tb
from chance import assert_distributed
from evaluators import Flat, Hashed
from variants import both_games

GAME = tb.Tonga(3)


def rated(state, evaluate):
    (priors,), (values,) = evaluate(state.observation()[None], state.action_mask()[None])
    priors = priors * state.action_mask()
    return priors / priors.sum(), values


@pytest.mark.parametrize("simulations", [1, 2])
def test_the_target_is_the_improved_policy(simulations):
    state, evaluate = GAME.start().play("a1,b2"), Hashed(GAME)
    keywords = {"simulations": simulations, "temperature": 0, "batch_size": 1, "seed": 1}
    samples = tb.selfplay(state, evaluate, 1, search="gumbel", **keywords)
    priors, (value, _) = rated(state, evaluate)
    tried = np.argsort(-priors)[:simulations]
    found = np.array([rated(state.play(action), evaluate)[1][1] for action in tried])
    mixed = (value + simulations * np.average(found, weights=priors[tried])) / (1 + simulations)
    values = np.full(len(priors), mixed)
    values[tried] = found
    improved = priors * np.exp(0.1 * (50 + 1) * values / np.ptp(values))
    assert samples.policies[0] == pytest.approx(improved / improved.sum(), abs=1e-4)
    assert state.action(samples.records[0].moves[0]) == tried[improved[tried].argmax()]


def test_with_one_simulation_it_draws_from_the_priors():
    state, evaluate = GAME.start().play("a1,b2"), Hashed(GAME)
    samples = tb.selfplay(state, evaluate, 6000, search="gumbel", simulations=1, seed=1)
    actions = [state.action(record.moves[0]) for record in samples.records]
    priors, _ = rated(state, evaluate)
    assert_distributed(actions, {action: priors[action] for action in state.legal_actions()})


def test_it_finds_the_one_move_that_wins():
    game = tb.Balls(size=5)
    for puzzle in (tb.puzzle(game, seed=seed, difficulty=1) for seed in range(5)):
        samples = tb.selfplay(
            puzzle.state, Flat(game), 1, search="gumbel", simulations=3000, batch_size=1, seed=1
        )
        assert samples.records[0].moves[0] == puzzle.solution[0]
        assert samples.policies[0, puzzle.state.action(puzzle.solution[0])] > 0.9


@both_games
def test_policies_are_legal_and_a_game_does_not_depend_on_the_batch(game):
    one, many = (
        tb.selfplay(game, Hashed(game), 3, search="gumbel", simulations=37, batch_size=n, seed=1)
        for n in (1, 3)
    )
    assert (one.records, one.policies.tobytes()) == (many.records, many.policies.tobytes())
    assert one.policies.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert not one.policies[~one.action_masks].any()


def test_an_unfinished_phase_visits_the_best_candidates():
    """20 simulations are one for each of 16 candidates, and then one for half of the best 8."""
    state, seen = tb.Tonga(4).start().play("a1,b2"), []

    def evaluate(observations, masks):
        seen.append(observations[0].copy())
        return masks * np.linspace(2, 1, masks.shape[1]), np.zeros((len(masks), 2))

    keywords = {"simulations": 20, "temperature": 0, "batch_size": 1, "seed": 1}
    tb.selfplay(state, evaluate, 1, search="gumbel", **keywords)
    children = [state.play(action) for action in state.legal_actions()[:4]]
    for child, leaf in zip(children, seen[17:21], strict=True):
        assert any((after.observation() == leaf).all() for after in child.children())
