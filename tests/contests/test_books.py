"""A book of starts in place of a game."""

import pickle
import re
from functools import partial

import numpy as np
import pytest

import tonga_balls as tb
from chance import assert_distributed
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
        starts = [record.start for record in records]
        assert starts == [starts[n // seatings % 3 * seatings] for n in range(games)]
        assert set(starts) == set(book)
        assert len({(record.start, record.names) for record in records}) == 3 * seatings
        assert all(record.final.is_over for record in records)
        assert (opened.game, opened.book, opened.opening) == (game, book, 0)
        assert "from a book of 3 starts" in str(opened)
        assert "hold for the given starts only" in str(opened)


def test_the_seed_shuffles_the_book_and_nothing_else_does():
    book = tb.simulate(tb.Balls(size=5), 40, seed=1).positions(0)

    def order(seed, games=80):
        records = tb.match(book, GREEDY, RANDOM, games, seed=seed).records()
        return [book.index(record.start) for record in records[::2]]

    assert sorted(order(1)) == list(range(40))
    assert order(1) != order(2)
    assert order(1, 10) == order(1)[:5]
    assert_distributed([order(seed, 2)[0] for seed in range(800)], dict.fromkeys(range(40), 1 / 40))


def test_a_sequential_test_does_not_depend_on_how_its_book_is_sorted():
    results = tb.simulate(tb.Balls(), 400, seed=1)
    deals = results.positions(0)
    endings = tb.Positions([results.replay(index).states()[-2] for index in range(400)])
    for book in (endings + deals, deals + endings):
        for seed in range(5):
            found = tb.match(book, tb.bots.Level(7), GREEDY, 20_000, sprt=(0, 30), seed=seed)
            assert found.verdict == "stronger"


@pytest.mark.parametrize(
    "start", [tb.Balls(size=5), tb.Tonga(5).start().children()], ids=["deals", "book"]
)
def test_an_opening_that_uses_up_most_games_is_refused(start):
    calls = [
        partial(tb.match, start, GREEDY, RANDOM),
        partial(tb.tournament, start, {"a": GREEDY, "b": RANDOM}, 10),
        *([partial(tb.study, start)] if isinstance(start, tb.Game) else []),
    ]
    for call in calls:
        with pytest.raises(ValueError, match=r"opening=16 is too long: about \d+% of these games"):
            call(opening=16)


def test_an_opening_that_uses_up_some_games_is_reported():
    game = tb.Balls(size=5)
    lengths = tb.simulate(game, 5000, seed=1).lengths
    opening = int(np.quantile(lengths, 0.2))
    report = str(tb.match(game, GREEDY, RANDOM, 200, opening=opening, seed=1))
    share = int(re.search(r"about (\d+)% of the games end inside the opening", report)[1])
    assert share == pytest.approx(100 * (lengths <= opening).mean(), abs=5)
    assert "longer" not in report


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
