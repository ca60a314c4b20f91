"""`puzzle`, and its command."""

import pickle
import random

import pytest

import tonga_balls as tb
from processes import run_python
from variants import BALLS_BOARDS, label

GAMES = [tb.Tonga(), tb.Tonga.taiji(7), tb.Balls(), tb.Balls(size=5, claims=True)]


def wins(state, move):
    after = state.play(move)
    return tb.solve(after).value == (1 if after.to_move == state.to_move else -1)


@pytest.mark.parametrize("game", GAMES, ids=label)
@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_exactly_one_move_wins(game, difficulty):
    puzzle, rng = tb.puzzle(game, seed=1, difficulty=difficulty), random.Random(1)
    state, key = puzzle.state, puzzle.solution[0]
    assert (state.game, puzzle.difficulty) == (game, difficulty)
    assert len(state.legal_moves()) > 1
    assert [move for move in state.legal_moves() if wins(state, move)] == [key]
    assert list(tb.Record(state, puzzle.solution).final.outcome.winners) == [state.to_move]
    if difficulty > 1:
        assert key not in {tb.bots.Greedy()(state, rng) for _ in range(200)}


def test_a_seed_gives_one_puzzle():
    puzzle = tb.puzzle(tb.Balls(), seed=3)
    assert puzzle == tb.puzzle(tb.Balls(), seed=puzzle.seed) == pickle.loads(pickle.dumps(puzzle))
    assert tb.puzzle(tb.Balls(), seed=1).state != tb.puzzle(tb.Balls(), seed=2).state


def test_what_has_no_puzzle_is_refused():
    with pytest.raises(ValueError, match="two players"):
        tb.puzzle(tb.Balls(3))
    with pytest.raises(ValueError, match="difficulty"):
        tb.puzzle(tb.Balls(), difficulty=4)


def test_the_command_asks_until_the_move_is_found():
    puzzle = tb.puzzle(tb.Balls(), seed=3)
    key = puzzle.solution[0]
    wrong = next(move for move in puzzle.state.legal_moves() if move != key)
    typed = f"nonsense\n{wrong}\n{key}\n"
    done = run_python("-m", "tonga_balls", "puzzle", "balls", "--seed", "3", typed=typed)
    assert f"{wrong} does not win" in done.stdout
    assert f"{key} wins" in done.stdout


@pytest.mark.parametrize(("size", "colors"), BALLS_BOARDS)
@pytest.mark.parametrize(("difficulty", "most"), [(1, 4), (2, 6), (3, 8)])
def test_a_puzzle_of_balls_is_a_short_ending(size, colors, difficulty, most):
    puzzle = tb.puzzle(tb.Balls(size=size, colors=colors), seed=2, difficulty=difficulty)
    assert len(puzzle.solution) <= most
    assert tb.Record(puzzle.state, puzzle.solution).outcome.winners == (puzzle.state.to_move,)


@pytest.mark.parametrize(
    "game",
    [
        tb.Tonga(head_start=(0, 1)),
        tb.Tonga(head_start=(0, 10)),
        tb.Tonga(head_start=(22, 0)),
        tb.Tonga(head_start=(100, 97)),
        tb.Tonga(7, scoring="squares", head_start=(0, 100)),
        tb.Balls(head_start=(5, 0)),
        tb.Balls(claims=True, head_start=(0, 4)),
    ],
    ids=label,
)
@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_a_head_start_that_can_be_made_up_has_puzzles(game, difficulty):
    test_exactly_one_move_wins(game, difficulty)


@pytest.mark.parametrize(
    ("game", "lead"),
    [
        (tb.Tonga(head_start=(0, 100)), 100),
        (tb.Tonga(5, head_start=(15, 3)), 12),
        (tb.Balls(head_start=(13, 0)), 13),
        (tb.Balls(size=5, claims=True, head_start=(0, 7)), 7),
    ],
    ids=lambda value: label(value) if isinstance(value, tb.Game) else str(value),
)
def test_a_head_start_that_decides_the_game_is_named_as_the_cause(game, lead):
    with pytest.raises(ValueError, match=f"a head start of {lead} is too large"):
        tb.puzzle(game, seed=1)


@pytest.mark.parametrize(
    ("game", "advice"),
    [
        (tb.Tonga(3), "try a larger board"),
        (tb.Tonga(3, head_start=(9, 9)), "try a larger board"),
        (tb.Tonga(4, head_start=(0, 2)), "try a smaller head start, a larger board"),
    ],
    ids=["no head start", "equal head starts", "a head start"],
)
def test_rules_with_no_hard_puzzle_get_advice_that_fits(game, advice):
    with pytest.raises(ValueError, match=f"no puzzle of difficulty 3: {advice}"):
        tb.puzzle(game, seed=1, difficulty=3)


def test_a_puzzle_begins_with_a_turn():
    game = tb.Balls(size=5, claims=True)
    phases = {tb.puzzle(game, seed=seed, difficulty=1).state.phase for seed in range(300)}
    assert phases == {"turn"}
