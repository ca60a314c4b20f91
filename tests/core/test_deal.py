"""Deals are valid and fair, from `start` and inside `simulate`."""

from functools import cache
from itertools import permutations

import numpy as np
import pytest

import tonga_balls as tb
from chance import LIMIT, assert_uniform
from symmetries import SYMMETRIES
from variants import BALLS_BOARDS

sources = pytest.mark.parametrize("source", ["start", "simulate"])
boards = pytest.mark.parametrize(("size", "colors"), BALLS_BOARDS)


@cache
def deals(source, size, colors):
    game = tb.Balls(size=size, colors=colors)
    count = 4000 if game == tb.Balls() else 1200
    if source == "start":
        return [game.start(seed) for seed in range(count)]
    results = tb.simulate(game, count, seed=1)
    return [results.replay(index).start for index in range(count)]


@cache
def colours(source, size, colors):
    """The deals as an array of (deal, row, column): a colour's number, or -1 for no ball."""
    numbers = {letter: number for number, letter in enumerate("roygbvcp")} | {".": -1}
    letters = "".join(state.board for state in deals(source, size, colors)).replace("/", "")
    return np.array([numbers[letter] for letter in letters], np.int8).reshape(-1, size, size)


def side_pairs(cells):
    across, down = cells[:, :, 1:] == cells[:, :, :-1], cells[:, 1:] == cells[:, :-1]
    return across.sum(axis=(1, 2)) + down.sum(axis=(1, 2))


def corner_pairs(cells):
    falling, rising = cells[:, 1:, 1:] == cells[:, :-1, :-1], cells[:, 1:, :-1] == cells[:, :-1, 1:]
    return falling.sum(axis=(1, 2)) + rising.sum(axis=(1, 2))


def collecting_pushes(state):
    return sum(bool(state.preview(move).collected) for move in state.legal_moves())


@sources
@boards
def test_deals_are_valid_and_distinct(source, size, colors):
    cells = colours(source, size, colors)
    assert (cells[:, size // 2, size // 2] == -1).all()
    for colour in range(colors):
        assert ((cells == colour).sum(axis=(1, 2)) == (size**2 - 1) // colors).all()
    assert not side_pairs(cells).any()
    states = deals(source, size, colors)
    assert len(set(states)) == len(states)
    assert {(s.is_over, s.to_move, s.phase, s.scores) for s in states} == {
        (False, 0, "turn", (0, 0))
    }


def test_a_deal_that_allows_no_move_is_dealt_again():
    # On this board, more than one shuffle in a hundred allows none.
    game = tb.Balls(size=5, colors=6)
    assert not any(game.start(seed).is_over for seed in range(2000))
    assert tb.simulate(game, 10_000, seed=1).lengths.min() > 0


@sources
@boards
def test_every_colour_is_equally_likely_in_every_cell(source, size, colors):
    for cell in colours(source, size, colors).reshape(-1, size**2).T:
        if cell[0] != -1:
            assert_uniform(cell.tolist(), range(colors))


@sources
@boards
def test_no_colour_prefers_a_neighbour(source, size, colors):
    cells = colours(source, size, colors)
    for one, other in [((0, 0), (0, 1)), ((1, 1), (2, 1)), ((-1, -2), (-1, -1))]:
        pairs = zip(cells[:, *one].tolist(), cells[:, *other].tolist(), strict=True)
        assert_uniform(pairs, list(permutations(range(colors), 2)))


@sources
@boards
def test_no_symmetry_is_favoured(source, size, colors):
    # Shuffled names would hide a lopsided deal from any count of colours. Which cells match does
    # not depend on names, and a pair of cells must match as often as its mirror image does.
    cells = colours(source, size, colors).reshape(-1, size**2)
    planes = [(cells == colour).astype(np.float32) for colour in range(colors)]
    matches = sum(plane.T @ plane for plane in planes)
    for turn in SYMMETRIES.values():
        image = turn(np.arange(size**2).reshape(size, size)).ravel()
        mirrored = matches[np.ix_(image, image)]
        assert (abs(matches - mirrored) <= LIMIT * np.sqrt(matches + mirrored)).all()


@sources
def test_the_default_deal_resembles_an_exactly_uniform_one(source):
    # The means are those of 4,000 deals made by shuffling until no colours touch.
    assert corner_pairs(colours(source, 7, 6)).mean() == pytest.approx(14.34, abs=0.3)
    pushes = [collecting_pushes(state) for state in deals(source, 7, 6)]
    assert np.mean(pushes) == pytest.approx(3.15, abs=0.08)


@cache
def exactly_uniform_small_deals():
    """Size 5 with six colours is the one board on which plain shuffling succeeds often enough."""
    balls = np.tile(np.repeat(np.arange(6, dtype=np.int8), 4), (400_000, 1))
    shuffled = np.random.default_rng(1).permuted(balls, axis=1)
    cells = np.insert(shuffled, 12, -1, axis=1).reshape(-1, 5, 5)
    return cells[side_pairs(cells) == 0]


@sources
def test_the_small_deal_resembles_an_exactly_uniform_one(source):
    expected = corner_pairs(exactly_uniform_small_deals()).mean()
    assert corner_pairs(colours(source, 5, 6)).mean() == pytest.approx(expected, abs=0.3)
