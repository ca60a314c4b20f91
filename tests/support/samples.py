"""One of everything that a user can store, apart from games, states and moves."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress

import numpy as np

import tonga_balls as tb
from cluster_bots import Mortal
from playthroughs import landmarks, playthrough

SMALL = tb.Tonga(3)


def sample_records():
    """Finished and unfinished, named and not, from every kind of start."""
    for game in (tb.Tonga(), tb.Tonga.taiji(7), tb.Balls(), tb.Balls(3, size=5, claims=True)):
        states, actions = playthrough(game)
        yield tb.Record(states[0], actions, names=["Ана", 'B, "b" #2', "C"][: game.players])
        yield tb.Record(states[5], actions[5:8])
    state = landmarks(tb.Balls(3, size=5, claims=True))["claim_2"]
    yield tb.Record(state, ["pass"])


def whole_records():
    """With all that needs version 2."""
    tags = {"Date": "2026-12-29", 'a = "b"': "Ана # 1\n"}
    for game, ending in [
        (tb.Tonga(7, head_start=(0, 3)), ("resignation", 1)),
        (tb.Balls(3, head_start=(0, 1, 2)), ("time", 0)),
        (tb.Balls(), ("forfeit", 1)),
        (tb.Tonga(), ("agreement",)),
    ]:
        states, actions = playthrough(game)
        yield tb.Record(states[0], actions, tags=tags)
        yield tb.Record(states[3], actions[3:5]).end(*ending)


def records_left_by_several():
    """With all that needs version 3."""
    for players, ending in [(3, ("time", (1, 2))), (4, ("forfeit", (0, 2)))]:
        states, actions = playthrough(tb.Balls(players, size=5))
        yield tb.Record(states[0], actions[:5]).end(*ending)


def even(observations, masks):
    return np.ones(masks.shape, np.float32), np.zeros((len(masks), 2), np.float32)


def batch_in_play():
    batch = tb.Batch(tb.Balls(size=5), 3, seed=1, threads=1)
    for _ in range(5):
        batch.step(batch.random_actions())
    return batch


def noted(error):
    error.add_note("in move 1 of the record")
    return error


SAMPLE_OBJECTS = {
    "record": lambda: next(sample_records()),
    "outcome": lambda: landmarks(SMALL)["over"].outcome,
    "preview": lambda: tb.Balls().start(1).preview(tb.Balls().start(1).legal_moves()[0]),
    "error": lambda: tb.IllegalMoveError("the game is over"),
    "bots": lambda: (
        tb.bots.Random(),
        tb.bots.Greedy(),
        tb.bots.MCTS(simulations=5),
        tb.bots.Expert(seconds=0.5, threads=2),
        tb.bots.PUCT(even, simulations=5),
    ),
    "random results": lambda: tb.simulate(tb.Balls(3), 5, seed=1),
    "bots' results": lambda: tb.simulate(SMALL, 5, tb.bots.Greedy(), seed=1),
    "totals": lambda: tb.simulate(tb.Tonga(), 50, seed=1, keep=False),
    "solution": lambda: tb.solve(SMALL.start()),
    "analysis": lambda: tb.analyze(SMALL.start().play("a1,a2"), seed=1),
    "tournament": lambda: tb.tournament(SMALL, dict.fromkeys("ab", tb.bots.Random()), 4, seed=1),
    "batch": batch_in_play,
    "step": lambda: tb.Batch(SMALL, 2, seed=1).reset(),
    "samples": lambda: tb.selfplay(SMALL, even, 1, simulations=4, batch_size=1, seed=1),
    "legal moves": lambda: SMALL.start().play("a1,a2").legal_moves(),
    "other errors": lambda: (noted(tb.ParseError("no")), tb.InvalidPositionError("never")),
    "small values": lambda: (
        tb.Standing(4, 2, 1, 0.625, tb.Interval(40.0, -10.0, 90.0)),
        tb.MoveValue(tb.BallsMove("4", "L"), 0.5, exact=False),
        tb.Ownership(0.25, 0.5),
    ),
}


def flat(positions):
    return np.zeros((len(positions), positions.game.num_actions))


def erratic(state, rng):
    return "a1,a1" if rng.random() < 0.2 else rng.choice(state.legal_actions())


TRIO = {"a": tb.bots.Greedy(), "b": tb.bots.Random(), "c": erratic}
FORFEITS = {"on_error": "forfeit", "seed": 1}

RELEASE_2_OBJECTS = SAMPLE_OBJECTS | {
    "more bots": lambda: (
        tb.bots.Level(3),
        tb.bots.Policy(flat, temperature=0.5, batch_size=7),
        tb.bots.Engine(["./mine", "-q"], seconds=0.25, timeout=3),
    ),
    "positions": lambda: SMALL.start().children(),
    "results from positions": lambda: tb.simulate(
        SMALL.start().children()[:3], 7, tb.bots.Level(2), opening=1, seed=1
    ),
    "match": lambda: tb.match(SMALL, TRIO["a"], erratic, 21, sprt=(0, 20), **FORFEITS),
    "match of three": lambda: tb.match(tb.Balls(3, size=5), TRIO["a"], TRIO["b"], 8, seed=1),
    "kept tournament": lambda: tb.tournament(SMALL, TRIO, 5, opening=1, keep=True, **FORFEITS),
    "study": lambda: tb.study([SMALL, tb.Balls(3, size=5)], 6, seed=1),
    "review": lambda: tb.review(tb.simulate(tb.Tonga(4), 1, seed=1).replay(0), seed=1),
    "puzzle": lambda: tb.puzzle(tb.Tonga(5), seed=1),
    "layout": lambda: tb.render.layout(tb.Balls()),
    # These came after release 2.
    "labels": lambda: tb.label(SMALL.start().children()[:3], seed=1),
    "whole records": lambda: tuple(whole_records()),
    "hints": lambda: tb.hint(SMALL.start(), seed=1),
    "match from a book": lambda: tb.match(SMALL.start().children()[:2], TRIO["a"], TRIO["b"], 4),
    "tournament from a book": lambda: tb.tournament(
        SMALL.start().children()[:9], TRIO, 10, keep=True, **FORFEITS
    ),
    "longer match from a book": lambda: tb.match(
        tb.simulate(tb.Balls(size=5), 9, seed=1).positions(1), TRIO["a"], TRIO["b"], 10, seed=1
    ),
}


def interrupted(call):
    """The `partial` of `call(bot)`, where Ctrl-C comes after some moves of that bot."""
    try:
        call(Mortal(20))
    except KeyboardInterrupt as error:
        return error.partial
    raise AssertionError("the run came to its end")


# Only what is pickled in another form than in release 3.
RELEASE_4_OBJECTS = {
    **{name: RELEASE_2_OBJECTS[name] for name in ("positions", "batch", "match from a book")},
    "positions of Balls": lambda: tb.Positions(landmarks(tb.Balls(3, claims=True)).values()),
    "no positions": lambda: SMALL.start().children()[:0],
    "partial results": lambda: interrupted(lambda bot: tb.simulate(SMALL, 99, bot, seed=1)),
    "partial match": lambda: interrupted(lambda bot: tb.match(SMALL, bot, erratic, **FORFEITS)),
    "partial tournament": lambda: interrupted(
        lambda bot: tb.tournament(SMALL, TRIO | {"c": bot}, 15, keep=True, seed=1)
    ),
    "partial study": lambda: interrupted(lambda bot: tb.study(SMALL, bots={"a": bot}, seed=1)),
}


def contents(value):
    """All that a value shows through its public names, as plain data for JSON."""
    if isinstance(value, np.ndarray):
        return contents(value.tolist())
    if isinstance(value, float) and math.isnan(value):
        return None
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, tb.Record) and value.ending:
        return {"ending": contents(value.ending), "before": repr(value.undo())}
    if isinstance(value, tb.Game | tb.State | tb.Move | tb.Record):
        return repr(value)
    if isinstance(value, Exception):
        return [repr(value), *getattr(value, "__notes__", [])]
    if isinstance(value, Mapping):
        return {str(key): contents(each) for key, each in value.items()}
    if isinstance(value, Iterable):
        return list(map(contents, value))
    shown = {"type": type(value).__name__}
    for name in (name for name in dir(value) if not name.startswith("_")):
        # Results that kept no games refuse some names.
        with suppress(ValueError):
            member = getattr(value, name)
            if name == "replay":
                shown[name] = contents(map(member, range(value.games)))
            elif name in ("records", "to_dict") and callable(member):
                shown[name] = contents(member())
            else:
                shown[name] = member.__name__ if callable(member) else contents(member)
    return shown
