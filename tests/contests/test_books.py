"""A book of starts in place of a game."""

import pickle

import pytest

import tonga_balls as tb
from evaluators import Flat
from variants import both_games

GREEDY, RANDOM = tb.bots.Greedy(), tb.bots.Random()


@both_games
def test_each_start_is_played_from_every_seating(game):
    book, seatings = tb.simulate(game, 3, seed=1).positions(5), 2 if game.players == 2 else 6
    games = 4 * seatings
    for results in (
        tb.match(book, GREEDY, RANDOM, games, seed=1),
        tb.tournament(book, {"a": GREEDY, "b": RANDOM}, games, keep=True, seed=1),
    ):
        opened = pickle.loads(pickle.dumps(results))
        records = opened.records()
        assert [record.start for record in records] == [
            book[n // seatings % 3] for n in range(games)
        ]
        assert len({(record.start, record.names) for record in records}) == 3 * seatings
        assert all(record.final.is_over for record in records)
        assert (opened.game, opened.book, opened.opening) == (game, book, 0)
        assert "from a book of 3 starts" in str(opened)


def test_one_state_is_a_book():
    state = tb.Tonga(5).start().play("a1,a2")
    assert {record.start for record in tb.match(state, GREEDY, RANDOM, 4).records()} == {state}


@both_games
def test_selfplay_plays_whole_games_from_the_book(game):
    book = tb.simulate(game, 2, seed=1).positions(6)
    samples = tb.selfplay(book, Flat(game), 3, simulations=2, batch_size=2, seed=1)
    assert [record.start for record in samples.records] == [book[0], book[1], book[0]]
    assert all(record.final.is_over for record in samples.records)


def test_a_finished_start_or_none_is_refused():
    results = tb.simulate(tb.Tonga(3), 2, seed=1)
    book = results.positions(1) + results.positions()
    for play in (
        lambda start: tb.match(start, GREEDY, RANDOM),
        lambda start: tb.tournament(start, {"a": GREEDY, "b": RANDOM}, 2),
        lambda start: tb.selfplay(start, Flat(results.game), 1),
    ):
        with pytest.raises(ValueError, match="over already in the start at index 2"):
            play(book)
        with pytest.raises(ValueError, match="holds no positions"):
            play(book[:0])
