"""Lists of starts, random openings, repeated games, and results as a table."""

import csv
import pickle

import pytest

import cluster_bots
import tonga_balls as tb
from chance import assert_uniform
from per_game import counted, replayed
from playthroughs import playthrough
from tonga_balls._apps.cli import main
from variants import SOME_GAMES, label


def first(state, rng):
    return state.legal_actions()[0]


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
@pytest.mark.parametrize("bot", [None, tb.bots.Greedy(), cluster_bots.any_action])
def test_game_i_begins_at_start_i(game, bot):
    starts = tb.Positions(playthrough(game)[0])
    results = pickle.loads(pickle.dumps(tb.simulate(starts, 90, bot, seed=1)))
    assert [results.replay(i).start for i in range(90)] == [
        starts[i % len(starts)] for i in range(90)
    ]
    assert counted(results) == replayed(results)


def test_an_opening_is_uniform_and_the_same_for_any_bot():
    game = tb.Tonga(3)
    runs = [tb.simulate(game, 2000, bot, opening=2, seed=1) for bot in (first, tb.bots.Greedy())]
    own, greedy = ([results.replay(i) for i in range(2000)] for results in runs)
    assert [record.moves[:2] for record in own] == [record.moves[:2] for record in greedy]
    assert_uniform([record.moves[0] for record in own], game.start().legal_moves())
    assert {r.states()[2].legal_moves().index(r.moves[2]) for r in own} == {0}
    assert len({r.states()[1].legal_moves().index(r.moves[1]) for r in own}) > 5


def test_an_opening_may_take_the_whole_game():
    results = tb.simulate(tb.Balls(), 50, cluster_bots.failing, opening=1000, seed=1)
    assert counted(results) == replayed(results)


def test_repeats_are_counted_and_warned_of():
    repeats = tb.simulate(tb.Tonga(3), 500, first, opening=1, seed=1)
    assert repeats.distinct_games == len(set(map(repeats.replay, range(500)))) == 40
    assert "only 40 distinct among 500" in str(repeats)
    varied = tb.simulate(tb.Balls(), 500, first, seed=1)
    assert varied.distinct_games == 500
    assert "Warning" not in str(varied)
    assert tb.simulate(tb.Tonga(3), 5, seed=1).distinct_games is None
    assert tb.simulate(tb.Tonga(3), 5, first, keep=False, seed=1).distinct_games is None


def test_the_table_has_a_row_for_each_game(tmp_path, capsys):
    results = tb.simulate(tb.Balls(3), 70, tb.bots.Greedy(), opening=1, seed=1)
    table = results.to_dict()
    seats = [f"{name}_{seat}" for name in ("score", "won") for seat in range(3)]
    assert list(table) == [*seats, "length", "tie_break_depth"]
    rows = [[*scores, *won, length, depth] for scores, won, length, depth in counted(results)]
    assert [list(row) for row in zip(*table.values(), strict=True)] == rows
    assert all(column.flags.writeable and column.flags.contiguous for column in table.values())
    line = "simulate balls --players 3 --games 70 --bots greedy --opening 1 --seed 1 --csv"
    assert main([*line.split(), str(tmp_path / "games.csv")]) == 0
    saved = list(csv.reader((tmp_path / "games.csv").read_text().splitlines()))
    assert saved == [list(table), *([str(cell) for cell in row] for row in rows)]
    assert main([*line.split(), str(tmp_path / "missing" / "games.csv")]) == 1
    assert "there is no folder" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tb.simulate(tb.Tonga(), 1, keep=False).to_dict(), "keep=False"),
        (lambda: tb.simulate(tb.Tonga(), 1, opening=-1), "opening must be from 0"),
        (lambda: tb.simulate(tb.Tonga().start().children()[:0], 1), "no positions"),
    ],
)
def test_errors_name_their_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()
