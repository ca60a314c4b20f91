"""`Level`."""

import pickle
import random

import pytest

import tonga_balls as tb
from endgames import random_line
from tonga_balls.bots import Expert, Level, Random
from variants import both_games, label


@both_games
def test_a_small_child_can_beat_level_1(game):
    assert 0.55 <= tb.match(game, Level(1), Random(), games=1000, seed=1).score.value <= 0.8


@pytest.mark.parametrize(
    "game",
    [
        tb.Tonga(),
        tb.Tonga.taiji(7),
        tb.Balls(),
        tb.Balls(claims=True),
        tb.Balls(3, size=9, claims=True),
    ],
    ids=label,
)
def test_each_quick_level_beats_the_one_below(game):
    for n in range(2, 8):
        games = 600 if n < 6 or isinstance(game, tb.Balls) else 120
        assert tb.match(game, Level(n), Level(n - 1), games=games, seed=1).score.value > 0.5, n


@both_games
def test_level_10_is_expert(game):
    state = random_line(game, 1)[4]
    assert Level(10)(state, random.Random(1)) == Expert()(state, random.Random(1))


def test_a_level_pickles_and_has_a_name():
    assert pickle.loads(pickle.dumps(Level(3))) == Level(3) != Level(4)
    assert "level@3" in str(tb.match(tb.Balls(), Level(3), Random(), games=2, seed=1))


@pytest.mark.parametrize("n", [0, 0.99, 10.01, float("nan"), "3", True])
def test_levels_go_from_1_to_10(n):
    with pytest.raises((TypeError, ValueError), match="a level"):
        Level(n)


def test_a_level_between_two_plays_between_them():
    assert tb.bots.named("level@2.5") == Level(2.5) != Level(2.0) == Level(2)
    for better, worse in ((2.5, 2), (3, 2.5)):
        assert tb.match(tb.Tonga(7), Level(better), Level(worse), 600, seed=1).score.low > 0.55


def test_a_weak_level_answers_near_the_last_move():
    state, rng = tb.Tonga().start().play("b2,a1"), random.Random(1)

    def share_nearby(bot):
        cells = [bot(state, rng).white for _ in range(300)]
        return sum(cell[0] <= "d" and cell[1] <= "4" for cell in cells) / 300

    assert share_nearby(Level(1)) > 2 * share_nearby(Random())


def self_play(start, n, games):
    results = tb.simulate(start, games, Level(n), seed=1)
    return [results.replay(index) for index in range(games)]


def count_ends(start, n):
    return len({record.final.canonical() for record in self_play(start, n, 40)})


@pytest.mark.parametrize("n", [1, 6, 6.9, 7, 7.1, 8, 9])
def test_a_level_seldom_repeats_a_game_of_tonga(n):
    assert count_ends(tb.Tonga(), n) >= 34


@pytest.mark.parametrize("n", [7, 8, 9])
@pytest.mark.parametrize(
    "start", [tb.Tonga(5).start(), tb.Balls().start(1)], ids=["Tonga(5)", "a deal of Balls"]
)
def test_a_level_varies_where_there_are_few_good_moves(start, n):
    assert count_ends(start, n) >= 15


def test_a_line_that_beat_level_7_does_not_win_again():
    won = next(game for game in self_play(tb.Tonga(), 7, 10) if game.outcome.winners == (0,))
    line = dict(zip(won.states()[:-1], won.moves, strict=True))

    def by_heart(state, rng):
        return line[state] if state in line else Random()(state, rng)

    assert tb.simulate(tb.Tonga(), 100, [by_heart, Level(7)], seed=2).winners[:, 0].sum() <= 2


@both_games
def test_the_networks_own_choice_has_no_noise(game):
    def most_choices(bot):
        rng = random.Random(1)
        return max(len({bot(state, rng) for _ in range(20)}) for state in random_line(game, 1)[3:9])

    assert most_choices(Expert(simulations=1)) == 1 < most_choices(Level(7))


@pytest.mark.parametrize(("n", "simulations"), [(7, 1), (9, 100)])
def test_varying_costs_few_points_in_a_game_that_is_nearly_won(n, simulations):
    def lead(bot):
        own, other = tb.simulate(tb.Balls(), 2000, [bot, Random()], seed=1).mean_scores
        return own - other

    assert lead(Level(n)) > lead(Expert(simulations=simulations)) - 0.3


def turns_with_claims(n, players=2):
    """For each of 500 games, its states with their moves."""
    records = self_play(tb.Balls(players, claims=True), n, 500)
    return [
        list(zip(record.states()[:-1], map(str, record.moves), strict=True)) for record in records
    ]


@pytest.mark.parametrize(("n", "low", "high"), [(2, 0.33, 0.45), (6, 0.005, 0.05), (7, 0, 0)])
def test_a_weaker_level_overlooks_a_push_in_more_of_its_games(n, low, high):
    games = turns_with_claims(n)
    passers = [{state.to_move for state, move in game if move == "pass"} for game in games]
    assert low <= sum(map(len, passers)) / (2 * len(games)) <= high


def test_a_weak_level_may_claim_a_push_or_overlook_it_too():
    turns = [turn for game in turns_with_claims(2, players=3) for turn in game]
    assert {move == "pass" for state, move in turns if state.phase == "claim"} == {True, False}


@pytest.mark.parametrize("n", [8, 9])
def test_a_level_that_searches_rarely_passes(n):
    moves = [move for game in turns_with_claims(n) for _, move in game]
    assert moves.count("pass") < 0.03 * len(moves)
