"""Each number in a report or a plot, against plain counting over the games' own moves."""

import re
from collections import Counter

import numpy as np
import pytest

import tonga_balls as tb
from tonga_balls._apps.cli import main
from tonga_balls.bots import Greedy, Level, Random

GAMES = pytest.mark.parametrize("game", [tb.Tonga(5), tb.Balls(3, size=5)], ids=repr)


def numbers(report, start, nth=0):
    """Those on the nth line that begins so, after that beginning."""
    line = [line for line in str(report).splitlines() if line.strip().startswith(start)][nth]
    rest = line.strip().removeprefix(start).replace(",", "")
    return [float(number) for number in re.findall(r"(?<![\w.])[-+]?\d+\.?\d*", rest)]


def printed(values):
    return pytest.approx(values, abs=0.051)


def ends(results):
    return [results.replay(index) for index in range(results.games)]


@GAMES
def test_a_simulation(game):
    results = tb.simulate(game, 300, opening=1, seed=1)
    outcomes = [record.final.outcome for record in ends(results)]
    axes = results.plot().axes[0]
    for seat, line in enumerate(axes.lines):
        wins = sum(outcome.winners == (seat,) for outcome in outcomes)
        scores = [outcome.scores[seat] for outcome in outcomes]
        found = numbers(results, f"{seat} ")
        assert [*found[:2], found[4]] == printed([wins, wins / 3, np.mean(scores)])
        assert found[2] < wins / 3 < found[3]
        assert {x: round(300 * y) for x, y in line.get_xydata() if y} == Counter(scores)
        assert line.get_label().endswith(f"{np.mean(scores):.2f}")
    kinds = Counter(outcome.decided_by for outcome in outcomes)
    assert numbers(results, "draws") == printed([kinds["draw"], kinds["draw"] / 3])
    length = np.mean([len(record.moves) for record in ends(results)])
    assert numbers(results, "Mean length") == printed([length, kinds["tie_break"] / 3])
    assert "after an opening of 1 random action," in str(results)
    assert "opening of 1" in axes.get_title("left")


def test_a_simulation_says_which_starts_it_holds_for():
    deals = tb.Positions([tb.Balls().start(seed) for seed in range(5)])
    assert "hold for the 5 given starts only" in str(tb.simulate(deals, 1000, seed=1))
    assert "hold for the given start only" in str(tb.simulate(deals[0], 1000, seed=1))
    assert "hold for" not in str(tb.simulate(tb.Balls(), 1000, seed=1))


def points(records, name):
    """For each of a bot's games: 1 if all winners are that bot, a half if some are, else 0."""
    own = [record for record in records if name in record.names]
    winners = [{record.names[seat] for seat in record.final.outcome.winners} for record in own]
    return [(name in names) / len(names) for names in winners]


@GAMES
def test_a_match(game):
    results = tb.match(game, Greedy(), Random(), 75, seed=1)
    scored = points(results.records(), "greedy")
    assert numbers(results, "greedy  ") == [scored.count(1), scored.count(0.5), 0]
    assert numbers(results, "random") == [scored.count(0), scored.count(0.5), 0]
    found, score = numbers(results, "greedy scores"), np.mean(scored)
    assert found[0] == printed(100 * score)
    elos = [400 * np.log10(percent / (100 - percent)) for percent in found[:3]]
    assert found[3:6] == pytest.approx(elos, rel=0.02)


@GAMES
def test_a_tournament(game):
    bots = {"a": Greedy(), "b": Random(), "c": Level(2)}
    results = tb.tournament(game, bots, 25, keep=True, seed=1)
    records = results.records()
    assert results.distinct_games == len({(record.start, record.moves) for record in records})
    for name in bots:
        scored = points(records, name)
        expected = [50, scored.count(1), scored.count(0.5), 100 * np.mean(scored)]
        assert numbers(results, f"{name} ")[:4] == printed(expected)
        others = [other for other in results.standings if other != name]
        against = [points([r for r in records if other in r.names], name) for other in others]
        assert numbers(results, f"{name} ", 1) == printed([100 * np.mean(s) for s in against])


@pytest.mark.parametrize("game", [tb.Tonga(5, ties="second_player"), tb.Balls(3, size=5)], ids=repr)
def test_a_study(game):
    results = tb.study(game, 200, bots={"only": Greedy()}, seed=1)
    outcomes = [record.final.outcome for record in ends(tb.simulate(game, 200, Greedy(), seed=1))]
    rates = [sum(end.winners == (seat,) for end in outcomes) / 2 for seat in range(game.players)]
    assert numbers(results, "only")[::3] == printed(rates)
    drawn = [container[0].get_xdata()[0] for container in results.plot().axes[0].containers]
    assert [100 * rate for rate in drawn] == printed(rates)
    verdict = [np.argmax(rates), np.argmin(rates), max(rates) - min(rates)]
    assert numbers(results, "With only") == pytest.approx(verdict, abs=0.5)


def test_a_review():
    record = tb.simulate(tb.Balls(size=5), 1, seed=2).replay(0)
    review, states = tb.review(record, seed=1), record.states()
    first_seats = [tb.solve(state).value * (1 - 2 * state.to_move) for state in states]
    assert list(review.plot().axes[1].lines[0].get_ydata()) == first_seats[1:]
    for seat in (0, 1):
        own = [at for at, state in enumerate(states[:-1]) if state.to_move == seat]
        blunders = sum(first_seats[at] != first_seats[at + 1] for at in own)
        assert numbers(review.table(), f"Player {seat + 1}")[1] == blunders


def test_a_solution(capsys):
    assert main(["solve", "balls", "--size", "5", "--seed", "3"]) == 0
    report = capsys.readouterr().out
    end = tb.Record(tb.Balls(size=5).start(3), re.search("Line: (.*)", report)[1].split()).final
    assert numbers(report, "Scores at its end") == list(end.scores)
    assert f"{['loses', 'draws', 'wins'][int(end.outcome.returns[0]) + 1]} with perfect" in report
