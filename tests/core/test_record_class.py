"""A `Record` is a start and the checked moves from it."""

import pickle

import pytest

import tonga_balls as tb
from playthroughs import landmarks, playthrough
from variants import both_games, some_games


@some_games
def test_a_record_holds_a_whole_game(game):
    states, actions = playthrough(game)
    record = tb.Record(states[0], actions)
    assert (record.start, record.final) == (states[0], states[-1])
    assert tuple(record.states()) == tuple(record.states()) == states
    assert list(record.moves) == [s.move(a) for s, a in zip(states, actions, strict=False)]


@both_games
def test_a_record_may_be_unfinished_or_start_late(game):
    states, actions = playthrough(game)
    assert tb.Record(states[3], actions[3:6]).final == states[6]
    for state in landmarks(game).values():
        assert list(tb.Record(state, []).states()) == [state]


@both_games
def test_records_compare_by_value(game):
    states, actions = playthrough(game)
    record = tb.Record(states[0], actions)
    assert record == tb.Record(states[0], record.moves)
    assert record == tb.Record(states[0], map(str, record.moves))
    assert record == pickle.loads(pickle.dumps(record))
    assert record != tb.Record(states[0], actions[:-1])
    assert record != tb.Record(states[0], actions, names=["x"] * game.players)
    assert tb.Record(states[0], []) != tb.Record(states[1], [])


def test_a_record_keeps_its_own_moves_and_names():
    moves, names = ["e5,e6"], ["White", "Black"]
    record = tb.Record(tb.Tonga().start(), moves, names=names)
    moves.clear()
    names.clear()
    assert (list(record.moves), list(record.names)) == (
        [tb.TongaMove("e5", "e6")],
        ["White", "Black"],
    )


@pytest.mark.parametrize(("move", "kind"), [("e6,e7", tb.IllegalMoveError), ("e?", tb.ParseError)])
def test_a_record_checks_its_moves(move, kind):
    with pytest.raises(kind) as caught:
        tb.Record(tb.Tonga().start(), ["e5,e6", move])
    assert move in str(caught.value)


@both_games
def test_a_record_has_no_move_after_the_end(game):
    states, actions = playthrough(game)
    with pytest.raises(tb.IllegalMoveError):
        tb.Record(states[0], [*actions, actions[-1]])


def test_a_record_has_a_name_for_each_seat():
    with pytest.raises(ValueError, match="3"):
        tb.Record(tb.Balls(3).start(0), [], names=["one", "two"])


def test_playing_and_undoing_make_new_records():
    start = tb.Record(tb.Tonga().start(), [], names=["Ana", "Bo"])
    two = start.play("E5 e6").play(tb.TongaMove("a1", "a2"))
    assert two == tb.Record(start.start, ["e5,e6", "a1,a2"], names=start.names)
    assert two.final == start.start.play("e5,e6").play("a1,a2")
    assert (two.undo(0), two.undo(), two.undo(2)) == (two, start.play("e5,e6"), start)
    with pytest.raises(ValueError, match="cannot undo 3"):
        two.undo(3)
    with pytest.raises(tb.IllegalMoveError):
        two.play("e5,e4")


@pytest.mark.parametrize("game", [tb.Tonga.taiji(7), tb.Balls(3, claims=True)], ids=repr)
@pytest.mark.parametrize("name", ["Ана", "a, b # c", " two\nlines", ""])
def test_a_record_at_any_move_comes_back_from_its_text(game, name):
    played = tb.simulate(game, 1, seed=1).replay(0)
    for count in range(len(played.moves) + 1):
        record = tb.Record(played.start, played.moves[:count], names=[name] * game.players)
        assert tb.Record.from_text(record.to_text()) == record


@pytest.mark.parametrize("text", ["", "Game: Tonga\ne5,e6\n" * 2])
def test_a_text_holds_one_record(text):
    with pytest.raises(ValueError, match="game"):
        tb.Record.from_text(text)
