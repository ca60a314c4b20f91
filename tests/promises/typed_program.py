"""Never run: `make lint` has mypy check that results keep their game's types."""

from typing import assert_type

import tonga_balls as tb

state = tb.Tonga().start()
record = tb.Record(state, []).play("e5,e6").end("time").undo()
assert_type(record.final, tb.TongaState)
assert_type(record.states()[0], tb.TongaState)
assert_type(record.moves[0], tb.TongaMove)
assert_type(tb.bots.Level(3)(state), tb.TongaMove)
assert_type(tb.think(tb.bots.Greedy(), state).result(), tb.TongaMove)
assert_type(tb.think(tb.bots.Greedy(), state).best, tb.TongaMove | None)
assert_type(tb.analyze(state).moves[0].line[0], tb.TongaMove)
assert_type(tb.hint(state)[0].move, tb.TongaMove)
assert_type(tb.solve(state).move, tb.TongaMove | None)
assert_type(tb.review(record).moves[0].best, tb.TongaMove)
assert_type(tb.puzzle(tb.Balls()).state, tb.BallsState)
assert_type(tb.puzzle(tb.Balls()).solution[0], tb.BallsMove)
assert_type(tb.Record.from_text("").final, tb.State)
of_either_game: tb.Record = record
