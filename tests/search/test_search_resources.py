"""Searches keep to their memory and stop for Ctrl-C. Each scene has a process of its own."""

from pathlib import Path

import pytest

import tonga_balls as tb
from platforms import needs_rlimits
from processes import call_in_process, ctrl_c_after, peak_megabytes
from tonga_balls.bots import MCTS, Expert

SEARCHES = {
    "mcts": lambda state, **limits: MCTS(**limits)(state),
    "expert": lambda state, **limits: Expert(**limits)(state),
    "threads": lambda state, **limits: Expert(threads=2, **limits)(state),
    "analyze": lambda state, **limits: tb.analyze(state, **limits).moves[0].move,
}


def megabytes(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def growth(name, state, simulations):
    SEARCHES[name](state, simulations=10)
    before = peak_megabytes()
    move = SEARCHES[name](state, simulations=simulations, memory_mb=3)
    return move, peak_megabytes() - before


@pytest.mark.parametrize(
    ("name", "game", "simulations"),  # Each would take over 10 MB.
    [
        ("mcts", tb.Tonga(6), 300_000),
        ("expert", tb.Tonga(), 30_000),
        ("expert", tb.Balls(size=9), 60_000),
        ("analyze", tb.Balls(4), 80_000),
    ],
)
def test_a_long_search_stays_under_its_cap(name, game, simulations):
    move, grown = call_in_process(growth, name, game.start(1), simulations)
    assert move in game.start(1).legal_moves()
    assert grown < 4.5


def test_the_least_memory_holds_every_move_of_the_largest_board():
    assert len(tb.analyze(tb.Tonga(11).start(), simulations=2000, memory_mb=1, seed=1).moves) == 840


def search_short_of_memory(state):
    import resource

    room = int((megabytes("VmSize") + 40) * 2**20)
    resource.setrlimit(resource.RLIMIT_AS, (room, room))
    return [search(state, seconds=0.05, memory_mb=2**20) for search in SEARCHES.values()]


@needs_rlimits
def test_a_search_makes_do_with_the_memory_that_the_system_gives():
    state = tb.Tonga().start()
    assert all(
        move in state.legal_moves() for move in call_in_process(search_short_of_memory, state)
    )


def interrupt_endless_searches(state):
    inside = {"simulate": lambda state, **limits: tb.simulate(state, 2, Expert(**limits))}
    interrupted = []
    for name, search in (SEARCHES | inside).items():
        ctrl_c_after(0.05)
        try:
            search(state, seconds=10**6)
        except KeyboardInterrupt:
            interrupted.append(name)
    return interrupted, Expert(simulations=10)(state) in state.legal_moves()


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Balls(size=9)], ids=repr)
def test_ctrl_c_stops_every_search(game):
    stopped = [*SEARCHES, "simulate"]
    assert call_in_process(interrupt_endless_searches, game.start(1)) == (stopped, True)
