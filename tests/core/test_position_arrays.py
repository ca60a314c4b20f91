"""The boards, islands and trays of `Positions`, and making new `Positions` from them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
import tonga_balls as tb
from comparison import compare_states
from strategies import balls_positions, tonga_positions
from variants import both_games, model_of

either = tonga_positions() | balls_positions()


def with_model(position, copies=1):
    """Enough copies take the kernel's way."""
    game, keywords = position
    many = tb.Positions([game.position(**keywords)] * copies)
    return many, model_of(game).position(**keywords)


@settings(max_examples=100)
@given(either)
def test_boards_are_the_models(position):
    many, model = with_model(position, 2)
    letters = "".join(many.game.palette)
    expected = [list(map(letters.find, row)) for row in model.board.split("/")]
    assert (many.boards.tolist(), many.boards.dtype) == ([expected] * 2, np.int8)


@settings(max_examples=50)
@given(balls_positions())
def test_trays_are_the_models(position):
    many, model = with_model(position)
    assert many.trays.tolist() == [list(map(list, model.trays))]


@settings(max_examples=80)
@given(tonga_positions(), st.sampled_from([1, 60]), st.integers(1, 70))
def test_islands_are_the_models(position, copies, count):
    many, model = with_model(position, copies)
    sizes = [(model.island_sizes(seat) + [0] * count)[:count] for seat in (0, 1)]
    assert many.island_sizes(count).tolist() == [sizes] * copies
    assert many.scores.tolist() == [list(model.scores)] * copies
    labels = dict(zip(many.game.cells, many.island_labels()[-1].flat, strict=True))
    assert {cell for cell in labels if labels[cell] != -1} == set(model.stones)
    for seat, color in enumerate("wb"):
        own = [cell for cell, stone in model.stones.items() if stone == color]
        places = range(len(model.islands(seat)))
        found = [frozenset(cell for cell in own if labels[cell] == at) for at in places]
        assert set(found) == set(model.islands(seat))
        assert tuple(found) == many[0].islands(seat)


@settings(max_examples=40)
@given(tonga_positions())
def test_gains_are_what_a_stone_adds_in_the_model(position):
    many, model = with_model(position)
    for seat, color in enumerate("wb"):
        boards = ({cell: color} | model.stones for cell in many.game.cells)
        after = [reference.TongaState(model.game, stones).score(seat) for stones in boards]
        assert (many.gains()[0, seat].ravel() + model.score(seat)).tolist() == after


@settings(max_examples=60)
@given(either, st.randoms(use_true_random=False))
def test_play_is_the_models(position, rng):
    many, model = with_model(position, 4)
    actions = [-1, *(rng.choice(model.legal_actions() or [-1]) for _ in range(3))]
    for state, action in zip(many.play(actions), actions, strict=True):
        compare_states(state, model if action == -1 else model.play(action))


@both_games
def test_indices_masks_and_sums_choose_as_numpy_does(game):
    many = tb.simulate(game, 6, seed=1).positions(2)
    masks = [np.arange(6) % 2 == 0, [True] + [False] * 5]
    for index in [[4, -1, 4], np.array([1, 0], np.uint8), np.arange(6)[::-2], range(2), [], *masks]:
        assert list(many[index]) == [many[at] for at in np.arange(6)[index]]
    assert many[np.array(2)] == many[np.int8(2)] == list(many)[2]
    assert list(many[:2] + many[4:] + many[:0]) == [many[at] for at in (0, 1, 4, 5)]
    assert many[:0].play([]).boards.shape == (0, game.size, game.size)


THREE = tb.Tonga(3).start().children()[:3]
BALLS = tb.Positions([tb.Balls().start(1)])
OVER = tb.simulate(tb.Tonga(3), 1, seed=1).positions()


@pytest.mark.parametrize(
    ("attempt", "error", "words"),
    [
        (lambda: THREE[[0, 3]], IndexError, "no position 3 among 3, at index 1"),
        (lambda: THREE[np.array([2**64 - 1], np.uint64)], IndexError, "no position 1844"),
        (lambda: THREE[[True, False]], IndexError, r"shape \(3,\), not \(2,\)"),
        (lambda: THREE[[[0]]], IndexError, "one dimension"),
        (lambda: THREE[[0.5]], TypeError, "integers"),
        (lambda: THREE[0, 1], TypeError, r"not \(0, 1\)"),
        (lambda: THREE.play([-1, -1]), ValueError, r"\(3,\), one for each position"),
        (lambda: THREE.play([0.0] * 3), TypeError, "must be integers"),
        (lambda: THREE.play([-1, -2, -1]), tb.IllegalMoveError, "-2 at index 1 is illegal"),
        (lambda: THREE.play([-1, -1, 2**16 + 7]), tb.IllegalMoveError, "65543 at index 2"),
        (lambda: THREE.play([3, -1, -1]), tb.IllegalMoveError, "index 0 .* not empty"),
        (lambda: OVER.play([4]), tb.IllegalMoveError, "index 0 .* the game is over"),
        (lambda: THREE + BALLS, ValueError, "not Balls"),
        (lambda: THREE + tb.Positions([tb.Tonga(4).start()]), ValueError, "size=4"),
        (lambda: THREE + list(THREE), TypeError, "unsupported operand"),
        (lambda: THREE.island_sizes(0), ValueError, "count must be from 1 to 121"),
        (lambda: THREE.trays, AttributeError, "is for Balls"),
        (BALLS.gains, TypeError, "gains is for Tonga"),
        (BALLS.island_labels, TypeError, "island_labels is for Tonga"),
        (lambda: BALLS.island_sizes(1), TypeError, "island_sizes is for Tonga"),
    ],
)
def test_bad_input_names_its_place(attempt, error, words):
    with pytest.raises(error, match=words):
        attempt()
