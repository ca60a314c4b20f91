"""Holds a state of the package to the same state of the reference model."""

import pytest

import reference
import tonga_balls as tb
from variants import is_tonga, model_of

MODEL_ERRORS = (reference.ParseError, reference.IllegalMoveError, reference.InvalidPositionError)


def start_both(game, seed):
    state = game.start(seed)
    return state, model_of(game).position(state.board)


def compare_states(state, model):
    """Everything that can be asked of a state without naming a move."""
    assert state.board == model.board
    assert state.to_move == model.to_move
    assert state.legal_actions() == model.legal_actions()
    assert state.is_over == model.is_over
    assert state.scores == model.scores
    if is_tonga(state.game):
        for seat in (0, 1):
            islands = state.islands(seat)
            assert set(islands) == set(model.islands(seat))
            assert [len(island) for island in islands] == model.island_sizes(seat)
            assert list(state.island_sizes(seat)) == model.island_sizes(seat)
    else:
        assert (state.trays, state.turn, state.phase) == (model.trays, model.turn, model.phase)
    assert state.observation().tolist() == model.observation()
    compare_outcomes(state.outcome, model.outcome)


def compare_outcomes(outcome, expected):
    if expected is None:
        assert outcome is None
        return
    assert outcome.scores == expected.scores
    assert outcome.winners == expected.winners
    assert outcome.decided_by == expected.decided_by
    assert outcome.tie_break_depth == expected.tie_break_depth
    assert outcome.returns == pytest.approx(expected.returns)


def compare_observations(state, model):
    for seat in range(state.game.players):
        assert state.observation(seat).tolist() == model.observation(seat)


def compare_move(state, model, move):
    """Both refuse the move in the same way, or both play it. Returns the pair that results."""
    try:
        expected = model.preview(move)
    except MODEL_ERRORS as error:
        for attempt in (state.play, state.preview):
            with pytest.raises(getattr(tb, type(error).__name__)):
                attempt(move)
        assert move not in state.legal_moves()
        return state, model
    preview = state.preview(move)
    assert preview.placed == expected.placed
    assert preview.slides == expected.slides
    assert preview.collected == expected.collected
    assert move in state.legal_moves()
    if isinstance(move, str):
        assert state.action(move) == model.action(move)
    else:
        assert str(state.move(move)) == model.move(move)
    return state.play(move), model.play(move)


def compare_random_game(state, model, rng, reached):
    """Play to the end in step, and count in `reached` the rules that came into play."""
    while True:
        compare_states(state, model)
        reached.update(features(model))
        if model.is_over:
            return
        state, model = compare_move(state, model, rng.choice(model.legal_actions()))


def features(model):
    """Names for the rules that a state exercises."""
    if isinstance(model, reference.BallsState):
        yield model.phase
    if outcome := model.outcome:
        yield outcome.decided_by
        yield from (f"depth {depth}" for depth in range(1, outcome.tie_break_depth + 1))
        if 1 < len(outcome.winners) < model.game.players:
            yield "partly shared win"
