"""A small call of everything public, found by name, so that a new feature is in it at once."""

import contextlib
import inspect
import io
import pickle
import sys
import time
from concurrent.futures import CancelledError
from functools import partial

import tonga_balls as tb
from evaluators import Flat
from surface import UNBUILT, members

NO_MOVE = r"print('ugiok\nreadyok\nreadyok\nbestmove none', flush=True); input()"
"""An engine whose move is refused."""


class Slow:
    """An argument whose conversions run Python code, which gives the GIL away."""

    def __index__(self):
        time.sleep(0.001)
        return 1

    def __repr__(self):
        return f"Slow({self.__index__()})"

    def __iter__(self):
        return iter([self.__index__()])


def masks(positions):
    return positions.action_masks()


def python_bot(state, rng):
    return state.legal_actions()[0]


def arguments_for(game):
    """A value for each name that a required argument has. A new name needs one here."""
    state = game.start(1)
    for _ in range(2):
        state = state.play(state.legal_actions()[0])
    move, record = state.legal_moves()[0], tb.Record(state, [])
    return {
        "game": game,
        "state": state,
        "start": state,
        "states": [state, state],
        "positions": tb.Positions([state, state]),
        "count": 3,
        "board": state.board,
        "text": tb.dumps(state),
        "move": move,
        "moves": [move],
        "action": state.action(move),
        "actions": [-1] * 2,
        "array": tb.Positions([state]).pack(),
        "k": 1,
        "logits": [[0] * game.num_actions] * 2,
        "records": [record],
        "games": 2,
        "seat": 0,
        "i": 0,
        "white": "a1",
        "black": "a2",
        "line": "1",
        "way": "L",
        "bots": {"python": python_bot, "greedy": tb.bots.Greedy()},
        "value": state,
        "rules": game,
        "first": python_bot,
        "second": tb.bots.Greedy(),
        "command": [sys.executable, "-S", "-c", NO_MOVE],
        "evaluate": Flat(game),
        "rate": masks,
        "simulations": 4,
        "scale": 0.1,
        "memory_mb": 1,
        "bot": tb.bots.Greedy(),
        "n": 2,
        "record": record.play(move),
        "fn": repr,
        "name": "greedy",
        "cell": "a1",
        "x": 99,
        "y": 99,
        "reason": "time",
        "end": (99, 199),
        "color": game.palette[0],
    }


def bound(function, values):
    """`function` with its required arguments, and with those that keep it small."""
    small = {"games", "simulations", "scale", "memory_mb"}
    parameters = inspect.signature(function).parameters.values()
    names = [p.name for p in parameters if p.default is p.empty or p.name in small]
    by_place = [p.name for p in parameters if p.kind is p.POSITIONAL_ONLY and p.name in names]
    by_name = {name: values[name] for name in names if name not in by_place}
    return partial(function, *map(values.get, by_place), **by_name)


def calls_for(game):
    values = arguments_for(game)
    state, (record,) = values["state"], values["records"]
    calls = {
        "read_records": lambda: list(tb.read_records(io.BytesIO(b"Game: Tonga\ne5,e6"))),
        "write_records": lambda: tb.write_records(io.BytesIO(), [record]),
        "puzzle": partial(tb.puzzle, tb.Balls(size=5), seed=1, difficulty=1),
        "handle": partial(tb.handle, "hint", {"state": values["text"], "simulations": 4}),
        "from_text": lambda: tb.Record.from_text(values["record"].to_text()).undo(),
        "think to the end": lambda: tb.think(python_bot, state).result(),
        "submit": lambda: tb.submit(tb.simulate, game, 2, python_bot).result(),
        "think and cancel": lambda: tb.think(tb.bots.MCTS(seconds=1), state).cancel(),
        "simulate with a Python bot": lambda: tb.simulate(game, 2, python_bot),
        "simulate with progress": lambda: tb.simulate(game, 10**4, progress=True, threads=2),
    }
    samples = [state, values["move"], tb.simulate(game, 2, seed=1).replay(0).final]
    for module in (tb, tb.bots, tb.render):
        for name in set(module.__all__) - UNBUILT - set(calls):
            value = getattr(module, name)
            if callable(value) and not is_plain_data(value):
                calls[name] = bound(value, values)
                samples.append(calls[name]())
    for number, sample in enumerate(samples):
        if type(sample).__module__.startswith("tonga_balls") and is_of(sample, game):
            found = calls_on(sample, values)
            calls |= {f"{type(sample).__name__}.{k} {number}": call for k, call in found.items()}
    return calls


def is_plain_data(value):
    return isinstance(value, type) and issubclass(value, (tb.Ownership, Exception))


def is_of(sample, game):
    return not isinstance(sample, tb.Game) or type(sample) is type(game)


def calls_on(sample, values):
    calls = {
        "repr": partial(repr, sample),
        "str": partial(str, sample),
        "pickle": lambda: pickle.loads(pickle.dumps(sample)),
    }
    if isinstance(sample, tb.Search):
        del calls["pickle"]
        sample.result()
    others = ("trays",) if type(values["game"]) is tb.Tonga else ()
    for member in members(type(sample)):
        name, bracket, _ = member.partition("(")
        if name in ("__call__", "__iter__"):
            calls[name] = partial(
                *(sample, values["state"]) if callable(sample) else (list, sample)
            )
        elif name == "swipe":
            calls[name] = partial(sample.swipe, start=(99, 99), end=values["end"])
        elif name == "trajectories":
            calls[name] = sample.trajectories
        elif bracket and name not in ("plot", "from_text", "undo", "__await__"):
            calls[name] = bound(getattr(sample, name), values)
        elif not name.startswith("_") and name not in others:
            calls[name] = partial(getattr, sample, name)
    return calls


def refused_is_fine(call):
    with contextlib.suppress(TypeError, ValueError, CancelledError):
        call()


def every_call(is_wanted=lambda name: True):
    """Each call under small rules of both games, and again with `Slow` arguments."""
    named = [each for game in (tb.Tonga(3), tb.Balls(size=5)) for each in calls_for(game).items()]
    found = [call for name, call in named if is_wanted(name)]
    slow = [
        partial(call, **{name: Slow()}) for call in found for name in getattr(call, "keywords", {})
    ]
    return [partial(refused_is_fine, call) for call in found + slow]
