"""`Positions.pack`, `game.unpack`, and the turns and mirrors of `Positions`."""

import pickle
import time

import numpy as np
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

import tonga_balls as tb
from processes import PATIENCE
from variants import ALL_GAMES, both_games, is_tonga, some_games

PHASES = ["turn", "claim", "forced", "second_push"]


def played(game, games=5):
    return tb.simulate(game, games, seed=1).trajectories()[0]


def as_documented(state):
    """A state's row, from its public attributes."""
    game, cells = state.game, state.board.replace("/", "")
    bits, head = 2, []
    if not is_tonga(game):
        bits, head = (
            4,
            [state.to_move, state.turn, PHASES.index(state.phase), *sum(state.trays, ())],
        )
    number = sum((".", *game.palette).index(cell) << bits * at for at, cell in enumerate(cells))
    return [*head, *number.to_bytes(-(-bits * len(cells) // 8), "little")]


def test_every_set_of_rules_packs_as_documented_and_unpacks():
    for game in ALL_GAMES:
        positions = played(game, 1)
        rows = positions.pack()
        assert (rows.dtype, rows.flags.writeable) == (np.uint8, True)
        assert rows[::4].tolist() == list(map(as_documented, positions[::4]))
        assert game.unpack(rows) == positions


@some_games
def test_unpacked_states_play_on_alike(game):
    positions = played(game, 40)
    opened = game.unpack(positions.pack())
    assert_array_equal(opened.action_masks(), positions.action_masks())
    assert_array_equal(opened.observations(), positions.observations())


@pytest.mark.parametrize("game", [tb.Tonga(3), tb.Balls(3, size=5, claims=True)], ids=repr)
def test_rows_are_equal_exactly_where_states_are(game):
    positions = played(game, 300)[:40].expand()[0].expand()[0]
    distinct = np.unique(positions.pack(), axis=0)
    assert len(distinct) == len(set(positions)) < len(positions)


def state_of(game, row):
    """By `game.position`, for a row at the start of a turn. `None` if it is no state."""
    bits, first = (2, 0) if is_tonga(game) else (4, 3 + game.players * game.colors)
    number, cells = int.from_bytes(row[first:].tobytes(), "little"), game.size**2
    codes = [number >> bits * at & 2**bits - 1 for at in range(cells)]
    if number >> bits * cells or max(codes) > len(game.palette):
        return None
    letters = np.array([".", *game.palette])[codes].reshape(game.size, -1)
    trays = None if is_tonga(game) else row[3:first].reshape(game.players, -1)
    try:
        board = "/".join(map("".join, letters))
        return game.position(board, to_move=None if is_tonga(game) else row[0], trays=trays)
    except tb.InvalidPositionError:
        return None


@some_games
def test_a_damaged_row_is_refused_unless_it_is_another_state(game):
    rng, rows, refused = np.random.default_rng(1), played(game).pack(), 0
    first = 0 if is_tonga(game) else 3
    rows = rows if is_tonga(game) else rows[rows[:, 2] == 0]
    for row in rows[rng.integers(len(rows), size=300)]:
        for _ in range(rng.integers(1, 3)):
            row[rng.integers(first, len(row))] ^= 1 << rng.integers(8)
        if state := state_of(game, row):
            assert list(game.unpack([row])) == [state]
        else:
            refused += 1
            with pytest.raises(tb.InvalidPositionError, match="in row 1 cannot occur"):
                game.unpack([rows[0], row])
    assert 30 < refused < 300


@pytest.mark.parametrize(
    ("claims", "head", "words"),
    [
        (False, [3, 3, 0], "seat to move must be from 0 to 2"),
        (True, [3, 0, 1], "seat to move must be from 0 to 2"),
        (True, [1, 0, 0], "phase does not fit"),
        (False, [1, 0, 1], "phase does not fit"),
        (True, [0, 0, 4], "a phase that the game does not have"),
    ],
)
def test_seats_and_a_phase_that_cannot_be_are_refused(claims, head, words):
    game = tb.Balls(3, claims=claims)
    rows = tb.Positions([game.start(1)]).pack()
    rows[0, :3] = head
    with pytest.raises(tb.InvalidPositionError, match=words):
        game.unpack(rows)


def test_a_refusal_counts_its_row_from_the_first():
    rows = np.zeros((200_000, 21), np.uint8)
    rows[[140_000, 190_000], 0] = 1
    with pytest.raises(tb.InvalidPositionError, match=r"row 140000 .* 1 white and 0 black"):
        tb.Tonga().unpack(rows)


@both_games
@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        np.ndarray.tobytes,
        list,
        memoryview,
        lambda rows: list(map(bytes, rows)),
        lambda rows: pa.table({"rows": list(rows)})["rows"],
        lambda rows: pa.table({"rows": list(map(bytes, rows))})["rows"],
        lambda rows: rows.astype(">i2"),
        lambda rows: rows.astype(np.uint64),
        lambda rows: np.repeat(rows, 2, axis=0)[::2],
    ],
)
def test_rows_may_come_in_any_layout_and_integer_type(game, convert):
    positions = played(game)
    assert game.unpack(convert(positions.pack())) == positions


@pytest.mark.parametrize(
    ("rows", "error", "words"),
    [
        (np.zeros(21, np.uint8), ValueError, r"shape \(n, 21\), not \(21,\)"),
        (np.zeros((2, 13), np.uint8), ValueError, r"shape \(n, 21\), not \(2, 13\)"),
        (bytes(43), ValueError, "21 bytes each, so 43 bytes"),
        ([[0] * 21, [256] * 21], ValueError, "row 1 holds 256"),
        (np.full((1, 21), -1, np.int8), ValueError, "row 0 holds -1"),
        (np.broadcast_to(np.int64(0), (10**9, 21)), ValueError, "at most 50,000,000"),
        (np.zeros((1, 21)), TypeError, "must be integers, not float64"),
        ([bytes(20)], ValueError, r"not \(1, 20\)"),
        (None, TypeError, "not object: None"),
    ],
    ids=range(9),
)
def test_what_is_no_rows_is_named(rows, error, words):
    with pytest.raises(error, match=words):
        tb.Tonga().unpack(rows)


@both_games
@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_none_or_many_go_through_a_pickle(game, protocol):
    for positions in (played(game)[:0], played(game)):
        data = pickle.dumps(positions, protocol)
        assert pickle.loads(data) == game.unpack(positions.pack()) == positions
        assert b"numpy" not in data


def test_no_rows_are_no_positions():
    assert {len(tb.Tonga().unpack(rows)) for rows in ([], b"", np.empty((0, 21), int))} == {0}


def test_a_pickle_holds_little_but_the_rows():
    positions = played(tb.Tonga(), 100)
    assert len(pickle.dumps(positions)) < positions.pack().size + 300


def test_a_call_that_was_stopped_can_still_pickle_positions():
    positions, searches = played(tb.Tonga(), 4000), []

    def save():
        while not searches:
            time.sleep(0.001)
        searches[0].stop()
        return pickle.loads(pickle.dumps(positions))

    searches.append(tb.submit(save))
    assert searches[0].result(PATIENCE) == positions


@some_games
@pytest.mark.parametrize("k", range(8))
def test_turned_positions_and_actions_are_the_same_game(game, k):
    positions, _, actions = tb.simulate(game, 3, seed=1).trajectories()
    turned, images = positions.turned(k), game.turned_actions(k)
    boards = positions.boards[:, :, ::-1] if k >= 4 else positions.boards
    assert_array_equal(turned.boards, np.rot90(boards, k, axes=(1, 2)))
    assert (images.dtype, sorted(images)) == (np.int64, list(range(game.num_actions)))
    assert_array_equal(turned.action_masks()[:, images], positions.action_masks())
    assert_array_equal(turned.scores, positions.scores)
    after = turned.play(np.where(actions < 0, -1, images[actions]))
    assert after == positions.play(actions).turned(k)
    assert turned.canonical() == positions.canonical()


@some_games
def test_canonical_positions_are_those_of_their_states(game):
    positions = played(game)
    canonical = positions.canonical()
    assert list(canonical) == [state.canonical() for state in positions]
    images = zip(*map(positions.turned, range(8)), strict=True)
    assert all(state in eight for state, eight in zip(canonical, images, strict=True))


@pytest.mark.parametrize(("k", "error"), [(8, ValueError), (-1, ValueError), (1.0, TypeError)])
def test_there_are_eight_turns(k, error):
    for turn in (tb.Tonga().turned_actions, played(tb.Tonga()).turned):
        with pytest.raises(error, match="k must be"):
            turn(k)
