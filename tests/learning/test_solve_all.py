"""`solve_all`, against `solve`."""

import pickle
from concurrent.futures import CancelledError

import numpy as np
import pytest

import tonga_balls as tb
from processes import call_in_process, ctrl_c_after
from variants import label

ENDLESS = tb.Tonga().start()


def endings(game, plies):
    """The last positions of three random games, the finished ones too."""
    records = map(tb.simulate(game, 3, seed=1).replay, range(3))
    return tb.Positions([state for record in records for state in record.states()[-plies:]])


@pytest.mark.parametrize("margin", [False, True])
@pytest.mark.parametrize(
    "game",
    [
        tb.Tonga(4),
        tb.Tonga(7, scoring="product", ties="second_player", head_start=(0, 9)),
        tb.Balls(),
        tb.Balls(size=5, claims=True, head_start=(1, 0)),
    ],
    ids=label,
)
def test_each_row_is_what_solve_finds_on_any_number_of_threads(game, margin):
    positions = endings(game, 8)
    expected = [tb.solve(state, margin=margin) for state in positions]
    pairs = zip(positions, expected, strict=True)
    actions = [state.action(each.move) if each.line else -1 for state, each in pairs]
    for threads in (1, 2, 1024):
        found = tb.solve_all(positions, margin=margin, threads=threads)
        assert found.values.tolist() == [each.value for each in expected]
        assert found.actions.tolist() == actions
        assert found.is_solved.all()
        if margin:
            assert found.margins.tolist() == [each.margin for each in expected]
        else:
            assert found.margins is None


def test_a_position_that_takes_too_long_spoils_no_other():
    last = endings(tb.Tonga(), 2)[0]
    positions = tb.Positions([ENDLESS, last, ENDLESS, last])
    found = tb.solve_all(positions, margin=True, seconds=0.2, threads=1)
    assert found.is_solved.tolist() == [False, True, False, True]
    assert np.isnan([found.values[::2], found.margins[::2]]).all()
    assert found.actions[::2].tolist() == [-1, -1]
    assert found.margins[3] == tb.solve(last, margin=True).margin
    assert repr(found) == "<Solutions of 4 positions: 2 solved>"


def test_no_positions_give_empty_arrays():
    found = tb.solve_all(tb.Positions([ENDLESS])[:0], margin=True)
    arrays = found.values, found.margins, found.actions, found.is_solved
    assert [array.dtype for array in arrays] == [np.float32, np.float32, np.int64, np.bool_]
    assert {len(found), *map(len, arrays)} == {0}


def test_solutions_pickle_under_their_public_name():
    found = tb.solve_all(endings(tb.Tonga(3), 4), margin=True)
    assert b"tonga_balls._" not in (data := pickle.dumps(found))
    assert (pickle.loads(data).margins == found.margins).all()


def test_the_bar_counts_positions(capsys):
    tb.solve_all(tb.Positions([ENDLESS] * 3), seconds=0.01, progress=True)
    assert "3/3" in capsys.readouterr().err


def interrupt():
    ctrl_c_after(0.1)
    with pytest.raises(KeyboardInterrupt):
        tb.solve_all(tb.Positions([ENDLESS] * 1000))
    return len(tb.solve_all(endings(tb.Tonga(3), 1)))


def test_ctrl_c_stops_it():
    assert call_in_process(interrupt) == 3


def test_a_stop_cancels_it():
    search = tb.submit(tb.solve_all, tb.Positions([ENDLESS] * 1000))
    search.stop()
    with pytest.raises(CancelledError):
        search.result(60)


@pytest.mark.parametrize(
    ("positions", "keywords", "error", "words"),
    [
        ([ENDLESS], {}, TypeError, "must be Positions"),
        (tb.Positions([tb.Balls(3).start(1)]), {}, ValueError, "two players, not 3"),
        (tb.Positions([ENDLESS]), {"seconds": 0}, ValueError, "seconds"),
        (tb.Positions([ENDLESS]), {"threads": 0}, ValueError, "threads"),
        (tb.Positions([ENDLESS]), {"margin": "yes"}, TypeError, "margin"),
    ],
)
def test_errors_name_their_cause(positions, keywords, error, words):
    with pytest.raises(error, match=words):
        tb.solve_all(positions, **keywords)
