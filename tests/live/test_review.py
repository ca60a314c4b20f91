"""`review`, and its command."""

import json
import pickle

import pytest
from rich.cells import cell_len

import tonga_balls as tb
from processes import run_python
from variants import label, some_games


def random_game(game, seed=1):
    return tb.simulate(game, 1, seed=seed).replay(0)


def value_for(seat, state):
    return tb.solve(state).value * (1 if state.to_move == seat else -1)


@pytest.mark.parametrize("game", [tb.Tonga(4), tb.Balls(size=5, claims=True)], ids=label)
def test_proven_losses_are_the_solvers(game):
    labels = set()
    for seed in range(3):
        played = random_game(game, seed)
        record = tb.Record(played.states()[2], played.moves[2:])
        for state, judged in zip(record.states(), tb.review(record, seed=1).moves, strict=False):
            best, found = tb.solve(state).value, value_for(judged.seat, state.play(judged.move))
            assert (judged.seat, judged.exact, judged.loss) == (state.to_move, True, best - found)
            assert value_for(judged.seat, state.play(judged.best)) == best
            assert (judged.label == "blunder") == (found < best)
            labels.add(judged.label)
    assert labels >= {"best", "good", "blunder"}


@pytest.mark.parametrize("simulations", [30, 300, None])
@pytest.mark.parametrize("game", [tb.Tonga(6), tb.Balls(size=5, claims=True)], ids=label)
def test_no_budget_calls_a_loss_proven_that_the_solver_refutes(game, simulations):
    proofs = 0
    for seed in range(389079, 389079 + (40 if simulations else 1)):
        record = tb.simulate(game, 1, tb.bots.Level(5), seed=seed).replay(0)
        review = tb.review(record, simulations=simulations, seed=1)
        for state, judged in zip(record.states(), review.moves, strict=False):
            if judged.exact:
                value = value_for(judged.seat, state.play(judged.move))
                assert (judged.value, judged.loss) == (value, tb.solve(state).value - value)
                proofs += 1
    assert proofs > 3


@some_games
def test_every_move_is_judged_and_a_seed_repeats_it(game):
    record = random_game(game)
    review = tb.review(record, simulations=60, seed=1)
    assert tuple(judged.move for judged in review.moves) == record.moves
    for judged in review.moves:
        assert min(judged.loss, judged.points_lost) >= 0
        assert (judged.label == "best") == (judged.best == judged.move)
    assert tb.review(record, simulations=60, seed=review.seed) == review
    assert pickle.loads(pickle.dumps(review)) == review


def test_points_count_once_the_result_is_settled():
    """White has won, and can still join its two islands on c3."""
    state = tb.Tonga(5, islands=1).position("wwwww/bbwbw/b...b/bwwbw/.bbb.")
    (judged,) = tb.review(tb.Record(state, ["b3,c3"]), seed=1).moves
    assert (judged.loss, judged.label, judged.best.white) == (0, "mistake", "c3")
    assert judged.points_lost == 2


def test_every_name_is_in_the_legend_and_aligned_in_the_table():
    played, names = random_game(tb.Balls(3, size=5)), ["_ana", "李雷雷雷", "Bo"]
    review = tb.review(tb.Record(played.start, played.moves, names=names), simulations=30, seed=1)
    assert [text.get_text() for text in review.plot().legends[0].get_texts()][:3] == names
    assert len({cell_len(line) for line in review.table().splitlines()[-6:-2]}) == 1


def test_a_record_without_moves_has_an_empty_review():
    review = tb.review(tb.Record(tb.Tonga().start(), []), seed=1)
    assert (review.moves, len(review.plot().axes)) == ((), 2)
    with pytest.raises(TypeError, match="Record"):
        tb.review(tb.Tonga().start())


def test_the_command_prints_and_plots(tmp_path):
    played = random_game(tb.Balls(size=5))
    record = tb.Record(played.start, played.moves, names=["$\\frac$", "Ана"])
    tb.write_records(tmp_path / "game.txt", [record])
    line, review = (
        ["-m", "tonga_balls", "review", "game.txt", "--seed", "1"],
        tb.review(record, seed=1),
    )
    printed = run_python(*line, "--plot", "course.png", cwd=tmp_path).stdout
    assert printed == f"{review}\n".replace("print(review.table())", "--all")
    assert run_python(*line, "--all", cwd=tmp_path).stdout == f"{review.table()}\n"
    assert (tmp_path / "course.png").read_bytes().startswith(b"\x89PNG")
    moves = json.loads(run_python(*line, "--json", cwd=tmp_path).stdout)["moves"]
    assert [move["label"] for move in moves] == [judged.label for judged in review.moves]


def test_a_notebook_shows_short_tables():
    record = tb.simulate(tb.Tonga(7), 1, seed=1).replay(0)
    review = tb.review(record, simulations=200, seed=1)
    faults = [move for move in review.moves if move.label in ("mistake", "blunder")]
    assert str(max(faults, key=lambda move: move.points_lost).move) in repr(review)
    assert "experts" in repr(review)
    analysis = tb.analyze(record.start, simulations=200, seed=1)
    assert str(analysis.moves[0].move) in repr(analysis)
    assert max(len(repr(each).splitlines()) for each in (review, analysis)) < 15
