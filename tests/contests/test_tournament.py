"""`tb.tournament` and its command."""

import json
import multiprocessing
import pickle
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple

import numpy as np
import pytest
from distributed import LocalCluster

import cluster_bots
import tonga_balls as tb
from tonga_balls._apps.cli import main
from tonga_balls._simulation import pace

SMALL = tb.Tonga(5)
MIXED = {"random": tb.bots.Random(), "greedy": tb.bots.Greedy(), "own": cluster_bots.any_action}


def first(state, rng):
    return state.legal_moves()[0]


def last(state, rng):
    return state.legal_moves()[-1]


def watched_games(game, games):
    """A tournament of two bots, and each game as its deal, its bots by seat and its outcome."""
    seen = []

    def bot(name):
        def choose(state, rng):
            if not seen or seen[-1]["outcome"]:
                seen.append({"deal": state.board, "seats": {}, "outcome": None})
            action = rng.choice(state.legal_actions())
            seen[-1]["seats"][state.to_move] = name
            seen[-1]["outcome"] = state.play(action).outcome
            return action

        return choose

    return tb.tournament(game, {name: bot(name) for name in "ab"}, games, seed=3, threads=1), seen


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_seating_plays_the_same_deals(players):
    _, seen = watched_games(tb.Balls(players), 24)
    deals, seats = defaultdict(list), Counter()
    for game in seen:
        deals[tuple(sorted(game["seats"].items()))].append(game["deal"])
        seats.update(game["seats"].items())
    some, *others = deals.values()
    assert len(deals) == (2 if players == 2 else 6)
    assert len(set(some)) == len(some)
    assert all(other == some for other in others)
    assert seats == {(seat, name): 12 for seat in range(players) for name in "ab"}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_wins_and_draws_go_to_the_bots_in_the_winning_seats(players):
    results, seen = watched_games(tb.Balls(players, size=5), 101)
    counts = Counter(
        "".join(sorted({game["seats"][seat] for seat in game["outcome"].winners})) for game in seen
    )
    assert len(seen) == results.games == 101
    assert counts["ab"] > 0
    for name, other in ("ab", "ba"):
        standing = results.standings[name]
        assert (standing.games, standing.wins, standing.draws) == (101, counts[name], counts["ab"])
        score = (counts[name] + counts["ab"] / 2) / 101
        assert standing.score == results.cross_table[name][other] == score


def test_a_round_robin_adds_up_and_ranks_the_best_first():
    results = tb.tournament(SMALL, MIXED, 60, seed=1)
    standings = list(results.standings.values())
    assert next(iter(results.standings)) == "greedy"
    assert [standing.games for standing in standings] == [120] * 3
    assert sum(standing.score for standing in standings) == pytest.approx(1.5)
    assert sum(standing.elo.value for standing in standings) == pytest.approx(0, abs=1e-9)
    assert standings[0].elo.low > standings[1].elo.high
    assert "180 games after an opening of 2 random actions, 180 of them distinct, seed 1" in str(
        results
    )


def test_distinct_games_are_counted():
    assert tb.tournament(SMALL, {"a": first, "b": last}, 10, opening=0, seed=1).distinct_games == 2
    assert (
        tb.tournament(SMALL, dict.fromkeys("abc", first), 10, opening=0, seed=1).distinct_games == 1
    )
    assert tb.tournament(tb.Balls(), {"a": first, "b": first}, 10, seed=1).distinct_games == 5
    assert (
        tb.tournament(SMALL, dict.fromkeys("abc", tb.bots.Random()), 10, seed=1).distinct_games
        == 30
    )


@pytest.mark.parametrize("bot", [tb.bots.Random(), lambda s, rng: rng.choice(s.legal_moves())])
def test_seatings_share_deals_but_not_random_numbers(bot):
    assert tb.tournament(tb.Balls(), dict.fromkeys("abc", bot), 10, seed=1).distinct_games == 30


@pytest.mark.parametrize("game", [SMALL, tb.Balls(3)], ids=repr)
def test_a_seed_repeats_however_the_games_are_cut(game, monkeypatch):
    results = tb.tournament(game, MIXED, 20, threads=1, seed=1)
    monkeypatch.setattr(pace, "_MAX_GROWTH", 1)
    assert tb.tournament(game, MIXED, 20, seed=results.seed, threads=2) == results


def test_results_pickle_under_public_names():
    results = tb.tournament(SMALL, MIXED, 2, seed=1)
    assert pickle.loads(pickle.dumps(results)) == results
    assert b"tonga_balls._" not in pickle.dumps(results)


@pytest.mark.parametrize("game", [SMALL, tb.Balls(), tb.Balls(3, size=5)], ids=repr)
@pytest.mark.parametrize("games", [1, 45])
def test_a_tournament_of_two_is_a_match(game, games):
    bots = {"greedy": tb.bots.Greedy(), "first": first}
    results = tb.tournament(game, bots, games, keep=True, seed=1)
    match, own = tb.match(game, *bots.values(), games, seed=1), results.standings["greedy"]
    assert results.records() == match.records()
    assert (own.wins, own.draws, own.score) == (match.wins[0], match.draws, match.score.value)
    assert [2 * end for end in astuple(own.elo)] == list(astuple(match.elo))
    assert results.standings["first"].elo.low == -own.elo.high


def test_a_rare_slip_weighs_no_more_than_any_other_game():
    def slipping(state, rng):
        return rng.choice(state.legal_moves()) if rng.random() < 0.02 else first(state, rng)

    bots = {"a": slipping, "b": first, "c": last}
    results = tb.tournament(SMALL, bots, 1000, opening=0, seed=1)
    standings = results.standings
    assert results.distinct_games < 1000
    for name, own in standings.items():
        gaps = [other.elo.value - own.elo.value for other in standings.values() if other is not own]
        expected = np.mean([1 / (1 + 10 ** (gap / 400)) for gap in gaps])
        assert own.score == pytest.approx(expected, abs=0.001), name
    assert list(standings) == sorted(standings, key=lambda name: -standings[name].score)


@pytest.mark.parametrize(
    ("bot", "error"),
    [(cluster_bots.failing, KeyError), (cluster_bots.illegal, tb.IllegalMoveError)],
)
def test_a_failing_bot_is_named_with_its_position(bot, error):
    with pytest.raises(error) as caught:
        tb.tournament(SMALL, {"culprit": bot, "bystander": first}, 2, opening=0)
    (note,) = caught.value.__notes__
    assert "'culprit'" in note
    assert tb.dumps(SMALL.start()) in note


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("tonga", MIXED, 2), TypeError, "game must be a game"),
        ((SMALL, [first, last], 2), TypeError, "mapping"),
        ((SMALL, {"a": first}, 2), ValueError, "2 to 256 bots, not 1"),
        ((SMALL, {"a": first, 2: last}, 2), TypeError, "name must be a string"),
        ((SMALL, {"a": first, "b": tb.bots.Random}, 2), TypeError, "not its class"),
        ((SMALL, MIXED, 0), ValueError, "games"),
        ((SMALL, MIXED, 4_000_000), ValueError, "at most 10,000,000 games"),
    ],
)
def test_errors_name_their_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        tb.tournament(*arguments)


def test_a_process_pool_plays_the_same_games():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for game in (SMALL, tb.Balls(3)):
            remote = tb.tournament(game, MIXED, 12, seed=1, executor=pool, progress=True)
            assert remote == tb.tournament(game, MIXED, 12, seed=1)


def test_the_command_prints_the_same_here_and_on_a_cluster(capsys):
    line = ["tournament", "balls", "--bots", "random,greedy,cluster_bots:any_action"]
    line += ["--games", "6", "--seed", "1"]
    bots = dict(zip(line[3].split(","), MIXED.values(), strict=True))
    expected = f"{tb.tournament(tb.Balls(), bots, 6, seed=1)}\n"
    assert main(line) == 0
    assert capsys.readouterr().out == expected
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert main([*line, "--scheduler", cluster.scheduler_address]) == 0
    assert capsys.readouterr().out == expected


def test_the_command_prints_json_and_lets_a_bot_play_itself(capsys):
    assert main(["tournament", "tonga", "--bots", "random,random", "--games", "5", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["standings"].keys() == report["cross_table"].keys() == {"random", "random #2"}
    assert (report["game"], report["games"], report["distinct_games"]) == ("tonga", 5, 5)


def test_the_command_names_a_failing_bot(capsys):
    assert main(["tournament", "tonga", "--bots", "random,cluster_bots:failing"]) == 1
    assert "'cluster_bots:failing'" in capsys.readouterr().err


def test_a_bots_name_stays_text_in_the_table():
    bots = {"a\n\x1b[2J": tb.bots.Random(), "b": tb.bots.Random()}
    table = str(tb.tournament(tb.Tonga(3), bots, 2, seed=1))
    assert "\x1b" not in table
    assert "a\n" not in table
