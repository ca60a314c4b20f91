"""`tb.solve` and its command."""

import json
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tonga_balls as tb
from kernels import available_kernels
from large_endings import in_play
from minimax import minimax, value_and_margin
from platforms import needs_rlimits
from processes import call_in_process, ctrl_c_after, peak_megabytes
from tonga_balls._apps.cli import main
from variants import BALLS_GAMES, TONGA_GAMES, is_tonga, label, model_of, with_head_start

TWO_PLAYER_BALLS = [game for game in BALLS_GAMES if game.players == 2]
ENDLESS = [tb.Tonga().start(), tb.Balls(size=9, claims=True).start(1)]
STORED = (Path(__file__).parent.parent / "stored" / "endings.jsonl").read_text().splitlines()
LARGE_ENDINGS = list(map(json.loads, STORED))


def played_until(game, seed, left):
    """A random game's first state with at most `left` balls or empty cells."""
    rng, state = random.Random(seed), game.start(seed)
    counted = "." if is_tonga(game) else game.palette
    while not state.is_over and sum(map(state.board.count, counted)) > left:
        state = state.play(rng.choice(state.legal_actions()))
    return state


def for_seat_0(state, **limits):
    return tb.solve(state, **limits).value * (1 if state.to_move == 0 else -1)


def check_against_minimax(state, model, rng):
    """The solver's lines keep what minimax finds, and it finds the same along a random line."""
    known = {}
    for margin, kept in [(False, slice(1)), (True, slice(2))]:
        end, results = model, {value_and_margin(minimax(model, known), 0)[kept]}
        for move in tb.solve(state, margin=margin).line:
            end = end.play(str(move))
            results.add(value_and_margin(minimax(end, known), 0)[kept])
        assert (len(results), end.is_over) == (1, True)
    while True:
        value, margin = value_and_margin(minimax(model, known), state.to_move)
        plain, exact = tb.solve(state), tb.solve(state, margin=True)
        assert (plain.value, plain.margin) == (value, None)
        assert (exact.value, exact.margin) == (value, margin)
        if state.is_over:
            return
        action = rng.choice(state.legal_actions())
        state, model = state.play(action), model.play(action)


@settings(max_examples=50)
@given(st.sampled_from(TONGA_GAMES), st.integers(0, 2**32))
def test_tonga_endings_agree_with_minimax(game, seed):
    rng, state = random.Random(seed), game.start()
    while len(state.legal_moves()) > 14:
        state = state.play(rng.choice(state.legal_actions()))
    check_against_minimax(state, model_of(game).position(state.board), rng)


@pytest.mark.parametrize("game", TWO_PLAYER_BALLS, ids=label)
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_close_balls_endings_agree_with_minimax(game, seed):
    """The trays are made up, so that the last balls decide."""
    rng, board = random.Random(seed), played_until(game, seed, 6 if game.size > 5 else 7).board
    spare = [(game.size**2 - 1) // game.colors - board.count(color) for color in game.palette]
    trays = [[rng.randint(0, min(count // 2, 2)) for count in spare] for _ in range(2)]
    keywords = {"to_move": rng.randrange(2), "trays": trays}
    state, model = game.position(board, **keywords), model_of(game).position(board, **keywords)
    check_against_minimax(state, model, rng)


def game_of(entry):
    return getattr(tb, entry["game"])(**entry["options"])


large_endings = pytest.mark.parametrize("entry", LARGE_ENDINGS, ids=lambda e: label(game_of(e)))


@large_endings
@pytest.mark.parametrize("limits", [{}, {"threads": 2, "memory_mb": 1}], ids=["alone", "cramped"])
def test_large_endings_agree_with_the_model(entry, limits):
    state = game_of(entry).position(**entry["position"])
    plain, exact = tb.solve(state, **limits), tb.solve(state, margin=True, **limits)
    assert (plain.value, exact.value) == (entry["value"], entry["value"])
    assert exact.margin == entry["margin"]
    assert state.action(plain.move) in entry["keeping"]
    assert state.action(exact.move) in entry["best"]

    def found_in(positions):
        solutions = tb.solve_all(positions, margin=True)
        signs = 1 - 2 * (positions.to_move != state.to_move)
        return list(zip(signs * solutions.values, signs * solutions.margins, strict=True))

    result = entry["value"], entry["margin"]
    children = dict(zip(state.legal_actions(), found_in(state.children()), strict=True))
    assert [action for action in children if children[action] == result] == entry["best"]
    assert [action for action in children if children[action][0] == result[0]] == entry["keeping"]
    assert set(found_in(tb.Positions(tb.Record(state, exact.line).states()))) == {result}


def test_the_large_endings_are_large():
    states = [game_of(entry).position(**entry["position"]) for entry in LARGE_ENDINGS]
    assert sum(in_play(state) >= (19 if is_tonga(state.game) else 32) for state in states) >= 9


@large_endings
def test_a_head_start_only_shifts_the_margin(entry):
    game, seat = game_of(entry), entry["position"]["to_move"]
    before = game.options.get("head_start") or (0, 0)
    for points in [(100, 0), (0, 100), (7, 9)]:
        state = with_head_start(game, *points).position(**entry["position"])
        gain = points[seat] - points[1 - seat] - before[seat] + before[1 - seat]
        assert tb.solve(state, margin=True).margin == entry["margin"] + gain


@pytest.mark.parametrize("game", [*TWO_PLAYER_BALLS, *TONGA_GAMES[::23]], ids=label)
def test_a_value_is_the_best_of_its_children(game):
    """In positions too deep for minimax, where the table is in use."""
    state = played_until(game, 1, (game.size + 8) if is_tonga(game) else 16)
    rng = random.Random(1)
    while not state.is_over:
        children = [state.play(action) for action in state.legal_actions()]
        choose = max if state.to_move == 0 else min
        assert for_seat_0(state) == choose(map(for_seat_0, children))
        state = rng.choice(children)


def test_a_double_push_is_the_same_seats():
    board = "r..o..r/" + "/".join(["......."] * 6)
    solution = tb.solve(tb.Balls().position(board, to_move=1))
    assert (solution.value, str(solution.move), len(solution.line)) == (1, "dD", 2)


def test_the_smallest_board_is_a_draw():
    assert tb.solve(tb.Tonga(3).start()).value == 0
    assert tb.solve(tb.Tonga(3, ties="second_player").start()).value == -1


def test_a_finished_game_has_a_value_and_no_move():
    state = tb.simulate(tb.Balls(), 1, seed=1).replay(0).final
    solution = tb.solve(state)
    assert solution.value == state.outcome.returns[state.to_move]
    assert (solution.move, solution.line) == (None, ())


def test_a_solution_prints_a_margin_that_it_has():
    state = tb.Tonga(3, head_start=(0, 2)).start()
    assert repr(tb.solve(state, margin=True)).startswith(
        "<Solution: the seat to move loses, margin -2; "
    )
    assert "margin" not in repr(tb.solve(state))


def solve_some():
    games = [tb.Balls(), tb.Balls(size=5, claims=True), tb.Balls(size=9), tb.Tonga()]
    return [tb.solve(played_until(game, seed, 15)) for game in games for seed in range(4)]


def test_every_kernel_finds_the_same_lines():
    expected = solve_some()
    for kernel in available_kernels()[:-1]:
        assert call_in_process(solve_some, kernel=kernel) == expected


def test_a_full_table_changes_no_value():
    for seed in range(4):
        for state in (tb.Balls().start(seed), played_until(tb.Tonga(), seed, 21)):
            solution = tb.solve(state, memory_mb=1)
            assert solution.value == tb.solve(state).value
            assert tb.Record(state, solution.line).final.outcome.returns[state.to_move] == (
                solution.value
            )


def kilobytes(name):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name))


def peak_growth(state, memory_mb):
    """How many megabytes a search adds to the peak, with time to fill its tables."""
    with pytest.raises(TimeoutError):
        tb.solve(state, seconds=0.01, memory_mb=1)
    before = peak_megabytes()
    with pytest.raises(TimeoutError):
        tb.solve(state, seconds=0.7, memory_mb=memory_mb)
    return peak_megabytes() - before


@pytest.mark.parametrize("state", ENDLESS, ids=["tonga", "balls"])
def test_memory_stays_under_the_cap(state):
    # The system counts pages of code too, and only to within some hundred kilobytes.
    assert call_in_process(peak_growth, state, 3) < 4.5


def solve_when_memory_is_refused(state):
    import resource

    # After this, the allocator has set aside address space for the search's thread.
    tb.solve(tb.Tonga(3).start())
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, ((kilobytes("VmData") + 3 * 1024) * 1024, usual[1]))
    with pytest.raises((TimeoutError, MemoryError)):
        tb.solve(state, seconds=0.7)
    resource.setrlimit(resource.RLIMIT_DATA, usual)
    return tb.solve(tb.Tonga(3).start()).value


@needs_rlimits
@pytest.mark.parametrize("state", ENDLESS, ids=["tonga", "balls"])
def test_refused_memory_does_not_abort(state):
    assert call_in_process(solve_when_memory_is_refused, state) == 0


def interrupt_searches():
    for state in ENDLESS:
        ctrl_c_after(0.1)
        with pytest.raises(KeyboardInterrupt):
            tb.solve(state)
    return tb.solve(tb.Tonga(3).start()).value


def test_ctrl_c_stops_a_search():
    assert call_in_process(interrupt_searches) == 0


def test_a_solution_pickles_under_its_public_name():
    solution = tb.solve(tb.Tonga(3).start())
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert b"tonga_balls._" not in pickle.dumps(solution)


@pytest.mark.parametrize(
    ("state", "limits", "error", "words"),
    [
        (tb.Balls(3).start(1), {}, ValueError, "two players, not 3"),
        (tb.Tonga(), {}, TypeError, "state must be a State"),
        (ENDLESS[0], {"seconds": 0.01}, TimeoutError, "within 0.01 s"),
        (ENDLESS[0], {"seconds": 0.01, "margin": True}, TimeoutError, "within 0.01 s"),
        (ENDLESS[0], {"margin": 3}, TypeError, "margin"),
        (ENDLESS[0], {"seconds": 0}, ValueError, "seconds"),
        (ENDLESS[0], {"seconds": float("nan")}, ValueError, "seconds"),
        (ENDLESS[0], {"memory_mb": 0}, ValueError, "memory_mb"),
    ],
)
def test_errors_name_their_cause(state, limits, error, words):
    with pytest.raises(error, match=words):
        tb.solve(state, **limits)


def test_the_command_prints_what_solve_finds(capsys):
    solution = tb.solve(tb.Balls(size=5).start(7))
    line = ["solve", "balls", "--size", "5", "--seed", "7"]
    assert main(line) == 0
    assert f"Line: {' '.join(map(str, solution.line))}" in capsys.readouterr().out
    assert main([*line, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["value"], report["move"]) == (solution.value, str(solution.move))


def test_the_command_finds_the_margin_if_asked(capsys):
    line = ["solve", "tonga", "--size", "3", "--head-start", "0,2", "--margin"]
    assert main(line) == 0
    assert "Seat 0, to move, loses by 2 with perfect play." in capsys.readouterr().out
    assert main([*line, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["margin"] == -2


def test_the_command_takes_a_finished_board(capsys):
    assert main(["solve", "tonga", "--size", "3", "--board", "wwb/w.b/wbb"]) == 0
    assert "The game is over: seat 0 draws." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "words"), [("balls --players 3", "two players"), ("tonga --seconds 0.01", "--seconds")]
)
def test_the_command_explains_a_failure(capsys, line, words):
    assert main(["solve", *line.split()]) == 1
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("game", "left"), [(tb.Tonga(), 25), (tb.Balls(claims=True), 32)], ids=repr
)
def test_threads_find_the_same_value_and_a_line_that_keeps_it(game, left):
    for seed in range(6):
        state = played_until(game, seed, left)
        solution = tb.solve(state, threads=3)
        end = tb.Record(state, solution.line).final
        assert solution.value == tb.solve(state).value == end.outcome.returns[state.to_move]
