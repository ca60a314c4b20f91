"""Every kernel plays, game for game, what the plain rules play."""

import platform
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import tonga_balls as tb
from kernels import KERNELS, ask_for, available_kernels
from per_game import counted, digest, replayed, summarize, totals
from platforms import needs_linux_files
from playthroughs import landmarks
from processes import call_in_process
from variants import ALL_GAMES, BALLS_GAMES, SOME_GAMES

# Each run is (start, games, seed). An odd number of games leaves the last vector partly filled.
RUNS = {
    "start": [(game, 127, seed) for seed, game in enumerate(ALL_GAMES)],
    "mid-game": [
        (state, 61, 2**64 - 1)
        for game in dict.fromkeys(SOME_GAMES + BALLS_GAMES + ALL_GAMES[::13])
        for state in landmarks(game).values()
    ],
    # Several of the widest vectors, and enough games for rare endings.
    "many": [(game, 1501, 7) for game in SOME_GAMES],
    "defaults": [(game, 30_011, 9) for game in (tb.Tonga(), tb.Balls())],
}


@pytest.fixture(params=KERNELS)
def kernel(request):
    if request.param not in available_kernels():
        pytest.skip(f"this processor lacks {request.param}")
    return request.param


@cache
def simulated(name):
    return [tb.simulate(start, games, seed=seed) for start, games, seed in RUNS[name]]


def worth_replaying(results, spread):
    """Games from all over a run, and one of each length, set of winners and depth of tie-break."""
    kinds = (results.lengths, results.winners, results.tie_break_depths)
    firsts = [np.unique(kind, axis=0, return_index=True)[1].tolist() for kind in kinds]
    return sorted(set(range(results.games - 1, -1, -(results.games // spread))).union(*firsts))


@pytest.mark.parametrize(
    ("name", "spread"), [("start", 8), ("mid-game", 5), ("many", 100), ("defaults", 1000)]
)
def test_the_games_counted_are_those_that_the_rules_replay(name, spread):
    for run, results in zip(RUNS[name], simulated(name), strict=True):
        rows, indexes = counted(results), worth_replaying(results, spread)
        assert [rows[index] for index in indexes] == replayed(results, indexes), run


def test_every_kernel_counts_those_same_games(kernel):
    runs = [run for name in RUNS for run in RUNS[name]]
    expected = [results for name in RUNS for results in simulated(name)]
    found = call_in_process(summarize, digest, runs, kernel=kernel)
    for run, summary, results in zip(runs, found, expected, strict=True):
        assert summary == digest(results), run


def test_every_kernel_gives_the_same_totals_when_it_keeps_no_games(kernel):
    found = call_in_process(summarize, totals, RUNS["many"], False, kernel=kernel)
    assert found == [totals(results) for results in simulated("many")]


def test_the_games_compared_include_deep_tie_breaks_and_shared_wins():
    rows = [row for results in simulated("many") for row in counted(results)]
    assert {depth for *_, depth in rows} >= set(range(8))
    assert {sum(winners) for _, winners, *_ in rows} >= {1, 2, 3}


@pytest.mark.parametrize("name", KERNELS)
def test_a_kernel_can_be_forced_if_the_processor_has_it(name):
    process = ask_for(name)
    if name in available_kernels():
        assert process.stdout.strip() == name
    else:
        assert process.returncode == 1
        assert name in process.stderr.splitlines()[-1]


def test_an_unknown_kernel_is_a_clear_error():
    process = ask_for("abacus")
    assert process.returncode == 1
    assert "panic" not in process.stderr.lower()
    for word in ("TONGA_BALLS_KERNEL", "abacus", *KERNELS):
        assert word in process.stderr.splitlines()[-1]


@needs_linux_files
def test_the_best_kernel_is_the_default():
    """Without this, a fault in detection would only make the other tests skip."""
    cpuinfo = Path("/proc/cpuinfo")
    # An emulator shows its host's features.
    flags = set(cpuinfo.read_text().split()) if platform.machine() == "x86_64" else set()
    if {"avx512f", "avx512bw", "avx512dq", "avx512vl"} <= flags:
        assert available_kernels() == KERNELS
    else:
        assert ("avx2" in available_kernels()) == ({"avx2", "bmi2", "popcnt"} <= flags)
