"""`analyze`, and its command."""

import json
import pickle
from collections import defaultdict

import numpy as np
import pytest

import tonga_balls as tb
from endgames import GAMES, endgames, random_line
from processes import run_python
from variants import both_games, label, some_games


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_small_endgames_are_exact_wherever_the_value_is_certain(game):
    for state, values in endgames(game):
        for rated in tb.analyze(state, seed=1).moves:
            possible = values[state.action(rated.move)]
            assert rated.exact == (len(possible) == 1), tb.dumps(state)
            if rated.exact:
                assert rated.value == pytest.approx(min(possible), abs=1e-12)
            else:
                assert min(possible) <= rated.value <= max(possible)


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_a_short_search_calls_nothing_exact_that_is_not(game):
    for state, values in endgames(game):
        for rated in tb.analyze(state, simulations=12, seed=1).moves:
            if rated.exact:
                assert list(values[state.action(rated.move)]) == [pytest.approx(rated.value)]


@some_games
def test_every_legal_move_is_listed_once_and_the_best_first(game):
    state = game.start(2)
    moves = tb.analyze(state, simulations=1, seed=2).moves
    assert sorted(state.action(rated.move) for rated in moves) == state.legal_actions()
    values = [rated.value for rated in moves]
    assert values == sorted(values, reverse=True)
    assert -1 / (game.players - 1) <= values[-1] <= values[0] <= 1


def test_the_solver_proves_what_the_tree_cannot():
    state = random_line(tb.Balls(), 1)[4]
    for rated in tb.analyze(state, seed=1).moves:
        after = state.play(rated.move)
        sign = 1 if after.to_move == state.to_move else -1
        assert (rated.value, rated.exact) == (sign * tb.solve(after).value, True)


@pytest.mark.parametrize("seat", [0, 1])
def test_estimates_are_the_movers(seat):
    """White has one long island, and black only lone stones."""
    state = tb.Tonga().position(
        "b.b.b.b.b/wwwwwwwww/b.b.b.b.b/w......../" + "/".join(["." * 9] * 5)
    )
    state = state.play("a1,b1") if seat else state
    best = tb.analyze(state, simulations=2000, seed=3).moves[0]
    assert not best.exact
    assert best.value < -0.2 if seat else best.value > 0.2
    assert best.margin < -1 if seat else best.margin > 1


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_a_line_can_be_played_and_a_last_move_has_the_true_margin(game):
    states = random_line(game, 1)
    best = tb.analyze(states[0], simulations=3000, seed=1).moves[0]
    assert len(tb.Record(states[0], [best.move, *best.line]).moves) > 1
    state = [state for state in states if not state.is_over][-1]
    ends = [(m, state.play(m.move)) for m in tb.analyze(state, seed=1).moves]
    margins = [(m.margin, m.line, list(end.scores)) for m, end in ends if end.is_over]
    assert margins
    for margin, line, scores in margins:
        assert (margin, line) == (scores.pop(state.to_move) - max(scores), ())


@pytest.mark.parametrize("simulations", [1, 600, 5000])
def test_an_open_game_looks_open_at_any_budget(simulations):
    state = tb.Tonga().start().play("a1,a2").play("i8,i9")
    assert abs(tb.analyze(state, simulations=simulations, seed=1).moves[0].value) < 0.75


@pytest.mark.parametrize(("simulations", "tolerance"), [(1, 0.35), (3000, 0.2)])
def test_values_at_every_rank_are_the_returns_that_follow(simulations, tolerance):
    """Only a coarse check: `make bench BENCH=calibration` is the fine one.

    With one visit each, good moves below the best are rated about 0.2 too low on this board.
    """
    game, bot = tb.Tonga(7), tb.bots.Expert(simulations=50)
    games = tb.simulate(game, 120, bot, opening=2, seed=1)
    states = [games.replay(index).states()[6] for index in range(120)]
    analyses = [tb.analyze(state, simulations=simulations, seed=1) for state in states]
    for rank in (0, 10, 60, -1):
        rated = [analysis.moves[rank] for analysis in analyses]
        starts = tb.Positions([state.play(m.move) for state, m in zip(states, rated, strict=True)])
        # The values assume 500 simulations. With 50, too many lost games are turned around.
        played = tb.simulate(starts, 240, tb.bots.Expert(simulations=250), seed=2)
        returned = (played.wins[0] - played.wins[1]) / 240
        assert np.mean([m.value for m in rated]) == pytest.approx(returned, abs=tolerance)
        lead = played.mean_scores[0] - played.mean_scores[1]
        assert np.mean([m.margin for m in rated]) == pytest.approx(lead, abs=1)


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Tonga.taiji(7), tb.Balls(3)], ids=label)
def test_turns_and_mirrors_get_the_same_figures(game):
    def figures(state):
        found = defaultdict(set)
        for m in tb.analyze(state, simulations=2000, seed=1).moves:
            end = tb.Record(state, [m.move, *m.line]).final
            found[state.play(m.move).canonical()].add(
                (m.value, m.margin, m.visits, end.canonical())
            )
        return found

    for state in random_line(game, 1)[:3]:
        mirrored = "/".join(row[::-1] for row in state.board.split("/"))
        trays = getattr(state, "trays", None)
        found = figures(state)
        assert {len(each) for each in found.values()} == {1}
        assert figures(game.position(mirrored, to_move=state.to_move, trays=trays)) == found


def test_visits_add_up_to_the_budget():
    moves = tb.analyze(tb.Tonga().start().play("b3,c3"), simulations=5000, seed=1).moves
    assert sum(m.visits for m in moves) == pytest.approx(5000, abs=16)
    assert moves[0].visits > moves[-1].visits > 0


@both_games
def test_a_likely_winner_is_not_expected_to_trail(game):
    for state in random_line(game, 2)[:-1:3]:
        for m in tb.analyze(state, simulations=300, seed=1).moves:
            assert m.value * m.margin >= 0 or (game.players > 2 and m.value < 0.5)


def test_ownership_is_that_of_games_from_the_best_move():
    state = tb.Tonga(5).start().play("d2,e1")
    analysis = tb.analyze(state, simulations=1, seed=1)
    played = tb.simulate(state.play(analysis.moves[0].move), 4000, seed=1)
    ends = [played.replay(index).final for index in range(4000)]
    for cell, chances in analysis.ownership.items():
        shares = [np.mean([end[cell] == color for end in ends]) for color in "wb"]
        assert list(chances) == pytest.approx(shares, abs=0.05)


def test_ownership_keeps_the_stones_and_follows_the_best_move():
    state = tb.Tonga(7).start().play("a2,b1").play("b2,b3")
    analysis = tb.analyze(state, simulations=3000, seed=4)
    ownership, best = analysis.ownership, analysis.moves[0].move
    assert tuple(ownership) == state.game.cells
    assert ownership["a2"] == ownership[best.white] == (1, 0)
    assert ownership["b1"] == ownership[best.black] == (0, 1)
    assert ownership["a1"] == (0, 0)
    assert all(0 <= white + black <= 1 for white, black in ownership.values())
    whites, blacks = map(sum, zip(*ownership.values(), strict=True))
    assert whites == pytest.approx(blacks)
    assert 20 < whites < 24
    assert tb.analyze(tb.Balls().start(1), simulations=9, seed=1).ownership is None


@both_games
def test_an_analysis_repeats_from_its_seed_and_pickles(game):
    analysis = tb.analyze(game.start(1), simulations=1000, seed=1)
    assert analysis == tb.analyze(game.start(1), simulations=1000, seed=analysis.seed)
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    assert b"tonga_balls._" not in pickle.dumps(analysis)


def test_a_finished_game_has_no_moves_and_certain_owners():
    state = tb.simulate(tb.Tonga(), 1, seed=1).replay(0).final
    analysis = tb.analyze(state, seed=1)
    assert (analysis.moves, str(analysis)) == ((), "The game is over.")
    assert analysis.ownership == {c: (state[c] == "w", state[c] == "b") for c in state.game.cells}


def test_only_a_state_is_analyzed():
    with pytest.raises(TypeError, match="state"):
        tb.analyze(tb.Tonga())


def command(line):
    return run_python("-m", "tonga_balls", "analyze", *line.split())


def test_the_command_prints_moves_and_owners():
    output = command("tonga --size 3 --board wb./.../... --seed 1 --all").stdout
    assert str(tb.analyze(tb.Tonga(3).position("wb./.../..."), seed=1)) in output
    assert "100/0  0/100" in output


def test_the_command_prints_json():
    report = json.loads(command("balls --players 3 --seed 7 --simulations 500 --json").stdout)
    analysis = tb.analyze(tb.Balls(3).start(7), simulations=500, seed=7)
    assert tb.loads(report["state"]) == analysis.state
    for told, rated in zip(report["moves"], analysis.moves, strict=True):
        assert told == vars(rated) | {"move": str(rated.move), "line": list(map(str, rated.line))}


def test_the_command_names_a_mistake_in_one_line():
    done = command("tonga --seconds -1")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "seconds must be above 0" in done.stderr
