"""`tb.study` and its command."""

import csv
import io
import itertools
import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import tonga_balls as tb
from tonga_balls._apps.cli import main
from tonga_balls.bots import Expert, Greedy, Random

BOTS = {"random": Random(), "greedy": Greedy()}


def rows_of(results):
    table = results.to_dict()
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def leaders(state):
    return {seat for seat, score in enumerate(state.scores) if score == max(state.scores)}


@pytest.mark.parametrize("game", [tb.Tonga(5), tb.Balls(), tb.Balls(4, claims=True)], ids=repr)
def test_each_measure_is_that_of_the_games(game):
    weak, row = rows_of(tb.study(game, 150, bots=BOTS, opening=1, seed=3))
    results = tb.simulate(game, 150, Greedy(), opening=1, seed=3)
    games = [results.replay(index).states() for index in range(150)]
    sole = [[seats for seats in map(leaders, states) if len(seats) == 1] for states in games]
    decided = [states for states in games if len(states[-1].outcome.winners) == 1]
    half_time = [(s[-1].outcome.winners[0], leaders(s[(len(s) - 1) // 2])) for s in decided]
    expected = {
        "games": 150,
        "distinct_games": results.distinct_games,
        "win_rate_1": results.win_rate(1).value,
        "win_rate_1_low": results.win_rate(1).low,
        "win_rate_1_high": results.win_rate(1).high,
        "draw_rate": results.draws / 150,
        "tie_break_rate": results.decided_by["tie_break"] / 150,
        "mean_length": results.mean_length,
        "mean_choices": np.mean([len(s.legal_actions()) for states in games for s in states[:-1]]),
        "lead_changes": np.mean([sum(a != b for a, b in itertools.pairwise(g)) for g in sole]),
        "comeback_rate": np.mean([winner not in ahead for winner, ahead in half_time]),
        "skill": tb.match(game, Greedy(), Random(), 150, opening=1, seed=3).score.value,
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected)
    assert (row["rules"], row["bot"]) == (repr(game), "greedy")
    assert weak["skill"] is None


def test_games_have_their_real_start_and_skill_has_the_opening_of_a_match():
    results = tb.study(tb.Tonga(5), 100, bots=BOTS, seed=1)
    row, played = rows_of(results)[1], tb.simulate(tb.Tonga(5), 100, Greedy(), seed=1)
    assert (row["win_rate_0"], row["win_rate_1"]) == tuple(wins / 100 for wins in played.wins)
    assert row["skill"] == tb.match(tb.Tonga(5), Greedy(), Random(), 100, seed=1).score.value
    assert "real start. Skill was measured after an opening of 2 random actions" in str(results)
    assert "opening of 3 random" in str(tb.study(tb.Tonga(5), 9, bots=BOTS, opening=3, seed=1))


@pytest.mark.parametrize("ties", ["next_island", "draw", "second_player"])
@pytest.mark.parametrize("size", [3, 4])
def test_with_perfect_play_a_study_finds_what_the_solver_does(size, ties):
    game = tb.Tonga(size, ties=ties)
    results = tb.study(game, 10, bots={"perfect": Expert()}, seed=1)
    (row,), value = rows_of(results), tb.solve(game.start()).value
    assert [row["win_rate_1"], row["draw_rate"], row["win_rate_0"]] == [
        value == v for v in (-1, 0, 1)
    ]
    assert ("seat 1 leads seat 0 by 100 percentage points" in str(results)) == (value == -1)
    assert (row["comeback_rate"] is None) == (value == 0)


def test_it_warns_only_where_weak_and_strong_play_disagree():
    game = tb.Tonga(4, ties="second_player")
    bots = {"random": Random(), "strong": Expert(simulations=300)}
    assert "weak and strong play disagree" in str(tb.study(game, 300, bots=bots, opening=0, seed=1))
    assert "disagree" not in str(tb.study(game, 300, bots=dict.fromkeys("ab", Random()), seed=1))


def test_a_repeated_game_narrows_no_interval():
    bots = {"first": lambda state, rng: state.legal_actions()[0]}
    one, many = (
        rows_of(tb.study(tb.Tonga(5), n, bots=bots, opening=0, seed=1))[0] for n in (1, 50)
    )
    assert many["distinct_games"] == 1
    assert [many[f"win_rate_0_{end}"] for end in ("low", "high")] == pytest.approx(
        [one[f"win_rate_0_{end}"] for end in ("low", "high")]
    )


def test_it_is_the_same_on_an_executor_and_pickles_and_plots():
    rules, bots = [tb.Tonga(4), tb.Balls(3, size=5)], {"$\\x1b": Random(), "greedy": Greedy()}
    results = tb.study(rules, 60, bots=bots, seed=1, threads=1)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        remote = tb.study(iter(rules), 60, bots=bots, seed=1, executor=pool, progress=True)
    np.testing.assert_equal(pickle.loads(pickle.dumps(remote)).to_dict(), results.to_dict())
    assert b"tonga_balls._" not in pickle.dumps(results)
    assert [rate is None for rate in results.to_dict()["win_rate_2"]] == [True, True, False, False]
    figure = results.plot()
    figure.savefig(io.BytesIO(), format="png")
    assert [axes.get_title() for axes in figure.axes] == list(bots)


def test_the_command_tries_every_combination(tmp_path, capsys):
    line = "study tonga --size 3,4 --diagonal yes,no --ties draw --games 5 --seed 1 --json --csv"
    assert main([*line.split(), str(tmp_path / "rows.csv")]) == 0
    rules = [tb.Tonga(size, diagonal=d, ties="draw") for size in (3, 4) for d in (True, False)]
    expected, report = tb.study(rules, 5, seed=1).to_dict(), json.loads(capsys.readouterr().out)
    assert report["rules"] == expected["rules"]
    assert report["mean_choices"] == expected["mean_choices"]
    assert report["skill"][:3] == [None, *expected["skill"][1:3]]
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    assert [row["bot"] for row in rows] == ["random", "greedy", "expert"] * 4


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"rules": "tonga"}, TypeError, "rules must be a game"),
        ({"rules": []}, ValueError, "1 to 1,000 sets"),
        ({"rules": itertools.repeat(tb.Tonga())}, ValueError, "1 to 1,000 sets"),
        ({"bots": {}}, ValueError, "1 to 256 bots"),
        ({"bots": [Random()]}, TypeError, "mapping"),
    ],
)
def test_errors_name_their_cause(keywords, error, words):
    with pytest.raises(error, match=words):
        tb.study(**{"rules": tb.Tonga(3)} | keywords)
