"""`tb.match` and its command."""

import io
import json
import math
import multiprocessing
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import astuple

import numpy as np
import pytest

import cluster_bots
import tonga_balls as tb
from tonga_balls._apps.cli import main
from tonga_balls.bots import Greedy, Policy, Random

SMALL = tb.Tonga(5)
GAMES = [SMALL, tb.Balls(), tb.Balls(3, size=5), tb.Balls(4, size=5, claims=True)]


def first(state, rng):
    return state.legal_moves()[0]


def last(state, rng):
    return state.legal_moves()[-1]


def is_trap(state):
    return state.board.count(".") == 15 and state["c3"] == "w"


def unreliable(state, rng):
    return "a1,a1" if is_trap(state) else rng.choice(state.legal_actions())


def unreliable_rates(positions):
    if any(map(is_trap, positions)):
        raise KeyError("a trap")
    return np.zeros((len(positions), positions.game.num_actions))


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_records_are_paired_and_give_the_results(game):
    results = tb.match(game, Greedy(), Random(), 120, opening=3, seed=1)
    records, size = results.records(), 2 if game.players == 2 else 6
    assert len(records) == results.games == results.distinct_games == 120
    for at in range(0, 120, size):
        assert len({(record.start, record.moves[:3]) for record in records[at : at + size]}) == 1
        assert len({record.names for record in records[at : at + size]}) == size
    seats = Counter(pair for record in records for pair in enumerate(record.names))
    assert set(seats.values()) == {60}
    won = Counter(frozenset(r.names[s] for s in r.final.outcome.winners) for r in records)
    assert results.wins == (won[frozenset(["greedy"])], won[frozenset(["random"])])
    assert results.draws == won[frozenset(results.names)]
    assert results.score.value == pytest.approx((results.wins[0] + results.draws / 2) / 120)
    assert (results.verdict, results.forfeits) == (None, (0, 0))


def test_elo_is_the_whole_difference():
    results = tb.match(tb.Balls(), Greedy(), Random(), 400, seed=1)
    for end in ("value", "low", "high"):
        score = getattr(results.score, end)
        assert getattr(results.elo, end) == pytest.approx(400 * math.log10(score / (1 - score)))


def test_the_default_opening_is_2_in_tonga_and_0_in_balls():
    for game, opening in ((SMALL, 2), (tb.Balls(), 0)):
        usual, given = (tb.match(game, first, last, 6, opening=n, seed=1) for n in (None, opening))
        assert usual.records() == given.records()


def test_a_repeated_game_narrows_no_interval():
    few, many = (tb.match(SMALL, first, last, n, opening=0, sprt=(0, 20), seed=1) for n in (2, 100))
    assert (many.games, many.distinct_games, many.verdict) == (100, 2, None)
    assert [*astuple(many.score), many.llr] == pytest.approx([*astuple(few.score), few.llr])
    assert many.elo.low < 0 < many.elo.high
    assert "Warning: the games repeat" in str(many)


def test_a_bot_that_often_forfeits_in_the_same_way_is_not_stronger():
    def fragile(state, rng):
        if state.board.count(".") >= 23 and rng.random() < 0.6:
            raise KeyError
        return tb.bots.MCTS(simulations=50)(state, rng)

    keywords = {"opening": 0, "on_error": "forfeit", "sprt": (0, 20), "seed": 1}
    results = tb.match(SMALL, fragile, first, 3000, **keywords)
    assert results.wins[0] < results.wins[1]
    assert results.verdict == "not_stronger"


@pytest.mark.parametrize(("sprt", "accepted"), [((-900, -800), -800), ((0, 20), 0)])
def test_the_report_names_the_accepted_bound_and_the_opening(sprt, accepted):
    report = str(tb.match(SMALL, Random(), Greedy(), 10**5, sprt=sprt, seed=1))
    assert f": {accepted} Elo is accepted" in report
    assert "stronger" not in report
    assert "after an opening of 2 random actions" in report


def test_the_test_stops_as_soon_as_it_can():
    results = tb.match(tb.Balls(), Greedy(), Random(), 10**6, sprt=(0, 20), seed=1)
    assert results.verdict == "stronger"
    assert len(results.records()) == results.games < 1000
    assert (
        tb.match(tb.Balls(), Greedy(), Random(), results.games - 2, sprt=(0, 20), seed=1).verdict
        is None
    )
    assert tb.match(tb.Balls(), Random(), Greedy(), sprt=(0, 20), seed=1).verdict == "not_stronger"


@pytest.mark.parametrize("game", GAMES[::2], ids=repr)
def test_a_match_is_the_same_wherever_it_is_played(game):
    def play(**where):
        keywords = {"sprt": (0, 30), "on_error": "forfeit", "seed": 4}
        bots = (Policy(unreliable_rates), unreliable) if game == SMALL else (Greedy(), Random())
        results = tb.match(game, *bots, 3000, **keywords, **where)
        return results, results.records()

    expected = play(threads=1)
    assert play(threads=3) == expected
    with ThreadPoolExecutor(3) as pool:
        assert play(executor=pool) == expected
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert play(executor=pool) == expected


@pytest.mark.parametrize("bot", [unreliable, Policy(unreliable_rates)])
def test_a_bot_that_fails_loses_that_game_only(bot):
    results = tb.match(SMALL, Random(), bot, 300, on_error="forfeit", seed=1)
    cut = [record for record in results.records() if not record.final.is_over]
    assert all(is_trap(record.final) for record in cut)
    assert results.forfeits == (0, len(cut))
    assert 10 < len(cut) < 100
    outcomes = [(record.names, record.final.outcome) for record in results.records()]
    won = sum(
        bool(end) and [names[s] for s in end.winners] == ["random"] for names, end in outcomes
    )
    assert results.wins[0] == won + len(cut)
    assert len(results.causes) == 3
    assert tb.dumps(cut[0].final) in str(results)
    with pytest.raises((KeyError, tb.IllegalMoveError)):
        tb.match(SMALL, Random(), bot, 300, seed=1)


def test_a_forfeit_loses_for_all_of_a_bot_s_seats():
    results = tb.match(tb.Balls(4), cluster_bots.failing, Random(), 12, on_error="forfeit", seed=1)
    assert (results.wins, results.draws, results.forfeits) == ((0, 12), 0, (12, 0))


def test_a_tournament_has_openings_forfeits_records_and_a_table():
    bots = {"a": first, "b": unreliable, "c": Greedy()}
    results = tb.tournament(SMALL, bots, 60, opening=2, on_error="forfeit", keep=True, seed=1)
    records = pickle.loads(pickle.dumps(results)).records()
    assert Counter(frozenset(r.names) for r in records) == dict.fromkeys(
        map(frozenset, ("ab", "ac", "bc")), 60
    )
    assert len({record.moves[:2] for record in records}) == 30
    table = results.to_dict()
    assert table["bot"] == list(results.standings)
    assert table["elo_low"] == [standing.elo.low for standing in results.standings.values()]
    cut = sum(not record.final.is_over for record in records)
    assert dict(zip(table["bot"], table["forfeits"], strict=True)) == {"a": 0, "b": cut, "c": 0}
    assert "IllegalMoveError" in str(results)
    with pytest.raises(ValueError, match="keep=True"):
        tb.tournament(SMALL, {"a": first, "b": last}, 2).records()


def test_results_pickle_under_public_names_and_records_can_be_saved():
    results = tb.match(tb.Balls(), Greedy(), Greedy(), 5, seed=1)
    assert b"tonga_balls._" not in pickle.dumps(results)
    copy, file = pickle.loads(pickle.dumps(results)), io.StringIO()
    assert (copy, copy.names) == (results, ("greedy", "greedy #2"))
    tb.write_records(file, copy.records())
    assert list(tb.read_records(io.StringIO(file.getvalue()))) == results.records()


def test_the_bar_shows_the_running_score_and_the_games_that_counted(capsys):
    results = tb.match(tb.Balls(), Greedy(), Random(), 5000, sprt=(0, 20), seed=1, progress=True)
    final = capsys.readouterr().err.split("\r")[-1]
    assert f"{results.games}/5000" in final
    assert f"score {results.score.value:.1%}" in final


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"sprt": 5}, TypeError, "two differences"),
        ({"sprt": (20, 0)}, ValueError, "lower difference first"),
        ({"sprt": (0, math.nan)}, ValueError, "each bound of sprt"),
        ({"on_error": "ignore"}, ValueError, "'raise' or 'forfeit'"),
        ({"games": 10**8}, ValueError, "games must be from 1 to 10,000,000"),
        ({"second": Greedy}, TypeError, "second must be a bot"),
    ],
)
def test_errors_name_their_cause(keywords, error, words):
    with pytest.raises(error, match=words):
        tb.match(**{"game": SMALL, "first": first, "second": last} | keywords)


def test_the_command_plays_the_library_s_match(tmp_path, capsys):
    expected = tb.match(SMALL, Greedy(), Random(), sprt=(-5, 50), seed=1)
    line = ["match", "tonga", "greedy", "random", "--size", "5", "--sprt", "-5,50", "--seed", "1"]
    assert main([*line, "--save", str(tmp_path / "games.txt")]) == 0
    assert capsys.readouterr().out == f"{expected}\n"
    assert list(tb.read_records(tmp_path / "games.txt")) == expected.records()
    assert main([*line, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["elo"]["low"]) == ("stronger", expected.elo.low)
