"""No input reaches a panic: `PanicException` is no `Exception`, so it fails any test here."""

import contextlib
import string

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tonga_balls as tb
from playthroughs import landmarks
from variants import both_games

TONGA, BALLS = tb.Tonga(3).start(), tb.Balls(size=5, colors=4).start(0)
EMPTY = "/".join(["....."] * 5)
RESULTS = tb.simulate(tb.Tonga(3), 3, seed=1)

HUGE = [2**64, 2**64 + 1, -(2**63) - 1, 10**30, 10**5000, -(10**5000)]
BOOLS = [True, False, np.True_]
FLOATS = [1.0, 2.5, float("nan"), float("inf"), np.float32(3)]
TEXTS = ["", "\0", "\ud800", "a1,\udfff", "é" * 100_000, "a" + "9" * 100_000, "/" * 100_000, "٤L"]
OBJECTS = [object(), b"a1,a2", [[]], {"a": 1}, 1j, np.zeros((2, 2))]

# Each takes one integer.
NUMBER_SLOTS = {
    "Tonga size": tb.Tonga,
    "Tonga islands": lambda x: tb.Tonga(islands=x),
    "taiji": tb.Tonga.taiji,
    "Balls players": tb.Balls,
    "Balls size": lambda x: tb.Balls(size=x),
    "Balls colors": lambda x: tb.Balls(colors=x),
    "start": BALLS.game.start,
    "Tonga to_move": lambda x: TONGA.game.position(TONGA.board, to_move=x),
    "Balls to_move": lambda x: BALLS.game.position(EMPTY, to_move=x),
    "tray count": lambda x: BALLS.game.position(EMPTY, trays=[[x, 0, 0, 0], [0, 0, 0, 0]]),
    "Tonga move": TONGA.move,
    "Balls move": BALLS.move,
    "Tonga observation": TONGA.observation,
    "Balls observation": BALLS.observation,
    "islands": TONGA.islands,
    "island_sizes": TONGA.island_sizes,
    "games": lambda x: tb.simulate(TONGA, x),
    "seed": lambda x: tb.simulate(TONGA, 1, seed=x),
    "threads": lambda x: tb.simulate(TONGA, 1, threads=x),
    "win_rate": RESULTS.win_rate,
    "replay": RESULTS.replay,
}
# Each takes text, a move, or something else that none of the bad values is.
OTHER_SLOTS = {
    "scoring": lambda x: tb.Tonga(scoring=x),
    "ties": lambda x: tb.Tonga(ties=x),
    "Tonga position": TONGA.game.position,
    "Balls position": BALLS.game.position,
    "Tonga trays": lambda x: TONGA.game.position(TONGA.board, trays=x),
    "Balls trays": lambda x: BALLS.game.position(EMPTY, trays=x),
    "Tonga cell": TONGA.__getitem__,
    "Balls cell": BALLS.__getitem__,
    "Tonga play": TONGA.play,
    "Balls play": BALLS.play,
    "Tonga preview": TONGA.preview,
    "Balls preview": BALLS.preview,
    "Tonga action": TONGA.action,
    "Balls action": BALLS.action,
    "white": lambda x: tb.TongaMove(x, "a1"),
    "black": lambda x: tb.TongaMove("a1", x),
    "line": lambda x: tb.BallsMove(x, "L"),
    "way": lambda x: tb.BallsMove("4", x),
    "dumps": tb.dumps,
    "loads": tb.loads,
    "simulate start": lambda x: tb.simulate(x, 1),
    "bots": lambda x: tb.simulate(TONGA, 1, x),
    "record start": lambda x: tb.Record(x, []),
    "record move": lambda x: tb.Record(TONGA, [x]),
    "Random": tb.bots.Random(),
}
SLOTS = NUMBER_SLOTS | OTHER_SLOTS
# Where the input is an index or a key, Python's own errors for those are right too.
LOOKUPS = {"replay", "win_rate", "Tonga cell", "Balls cell"}


@pytest.mark.parametrize("slot", SLOTS)
@pytest.mark.parametrize(
    "values",
    [HUGE, BOOLS, FLOATS, TEXTS, OBJECTS],
    ids=["huge", "bools", "floats", "texts", "objects"],
)
def test_nonsense_is_refused_with_a_message_of_readable_length(slot, values):
    kinds = (ValueError, TypeError, *([LookupError] if slot in LOOKUPS else []))
    for value in values:
        with pytest.raises(kinds) as caught:
            SLOTS[slot](value)
        assert 0 < len(str(caught.value).encode()) < 1000


@pytest.mark.parametrize("slot", sorted(set(NUMBER_SLOTS) - {"replay", "win_rate"}))
def test_negative_numbers_are_refused(slot):
    with pytest.raises(ValueError, match="-1"):
        NUMBER_SLOTS[slot](-1)


@pytest.mark.parametrize(
    ("slot", "value"),
    [
        *(
            (f"{game} {name}", 2)
            for game in ("Tonga", "Balls")
            for name in ("observation", "to_move")
        ),
        ("islands", 2),
        ("island_sizes", 2),
        ("win_rate", 2),
        ("replay", 3),
        ("replay", -4),
        ("threads", 0),
        ("tray count", 7),
        ("tray count", 256),
        ("Tonga cell", "d1"),
        ("Balls cell", "a6"),
        ("Balls cell", "a0"),
        ("Balls trays", [[0, 0, 0, 0]]),
        ("Balls trays", [[0, 0, 0, 0]] * 5),
        ("Balls trays", [[0, 0, 0]] * 2),
        ("Balls trays", [[0] * 9] * 2),
        ("Balls trays", [[128, 0, 0, 0]] * 2),
        ("way", "U"),
        ("way", None),
        ("line", None),
        ("bots", []),
        ("bots", [tb.bots.Random()] * 3),
    ],
)
def test_values_just_out_of_range_are_refused(slot, value):
    with pytest.raises((ValueError, LookupError) if slot in LOOKUPS else (ValueError, TypeError)):
        SLOTS[slot](value)


@pytest.mark.parametrize("value", ["no", 2, 0.0, None])
def test_a_switch_takes_only_a_bool(value):
    with pytest.raises((TypeError, ValueError)):
        tb.Tonga(diagonal=value)
    with pytest.raises((TypeError, ValueError)):
        tb.Balls(claims=value)


def test_more_games_than_memory_can_keep_are_refused():
    with pytest.raises(ValueError, match="keep"):
        tb.simulate(TONGA, 10**13)


@both_games
def test_the_class_of_the_error_tells_what_was_wrong_with_a_move(game):
    state = game.start(0)
    wrapping = [state.legal_actions()[0] + 2**bits for bits in (16, 32, 64)]
    for kind, moves in [
        (tb.IllegalMoveError, [*HUGE, *wrapping, np.uint64(2**64 - 1), np.int8(-1)]),
        (tb.ParseError, TEXTS),
        (TypeError, [*FLOATS, *OBJECTS, None]),
    ]:
        for move in moves:
            with pytest.raises(kind):
                state.play(move)


@pytest.mark.parametrize("read", [tb.loads, TONGA.game.position, BALLS.game.position])
def test_unreadable_text_is_a_parse_error(read):
    for text in TEXTS:
        with pytest.raises(tb.ParseError):
            read(text)


@settings(max_examples=300)
@given(st.text("abdkwrLRUDps019./,- \n\t", max_size=16) | st.text(st.characters(), max_size=8))
def test_any_text_is_played_or_refused(text):
    for state in (TONGA, BALLS):
        try:
            state.play(text)
        except (tb.ParseError, tb.IllegalMoveError):
            assert text not in state.legal_moves()
        else:
            assert text in state.legal_moves()
        with contextlib.suppress(tb.ParseError, tb.InvalidPositionError):
            board = state.game.position(text).board
            assert state.game.position(board).board == board


def near_misses(text):
    alphabet = string.ascii_letters + string.digits + "-_.~"
    for index in range(len(text)):
        yield text[:index]
        yield text[:index] + text[index + 1 :]
        for letter in alphabet[index % 7 :: 7]:
            yield text[:index] + letter + text[index + 1 :]


@both_games
def test_a_damaged_dump_is_refused_or_is_a_state_that_can_be_played(game):
    refused = 0
    for name, original in landmarks(game).items():
        for text in near_misses(tb.dumps(original)):
            try:
                state = tb.loads(text)
            except (tb.ParseError, tb.InvalidPositionError):
                refused += 1
                continue
            assert tb.loads(tb.dumps(state)) == state, name
            assert state.is_over == (not state.legal_actions())
            assert tb.simulate(state, 1, seed=0, threads=1).replay(0).final.is_over
    assert refused
