"""Every kernel plays, game for game, what the plain rules play."""

from functools import cache
from pathlib import Path

import pytest

import tonga_balls as tb
from kernels import KERNELS, ask_for, available_kernels
from per_game import counted, digest, replayed, summarize, totals
from playthroughs import landmarks
from processes import call_in_process
from variants import ALL_GAMES, BALLS_GAMES, SOME_GAMES

# Odd numbers of games leave vectors partly filled.
FROM_THE_START = tuple((game, 21, seed) for seed, game in enumerate(ALL_GAMES))
FROM_MID_GAME = tuple(
    (state, 11, 2**64 - 1)
    for game in dict.fromkeys(SOME_GAMES + BALLS_GAMES + ALL_GAMES[::13])
    for state in landmarks(game).values()
)
# Enough games for lanes to be refilled, and for rare endings.
MANY_GAMES = tuple((game, 601, 7) for game in SOME_GAMES)
TOO_MANY_TO_REPLAY = (
    *((game, 131, 8) for game in ALL_GAMES),
    *((game, 30_011, 9) for game in (tb.Tonga(), tb.Balls())),
)


@pytest.fixture(params=KERNELS)
def kernel(request):
    if request.param not in available_kernels():
        pytest.skip(f"this processor lacks {request.param}")
    return request.param


@cache
def here(summary, runs):
    return summarize(summary, runs)


def assert_alike(runs, found, expected):
    for run, one, other in zip(runs, found, expected, strict=True):
        assert one == other, run


@pytest.mark.parametrize(
    "runs", [FROM_THE_START, FROM_MID_GAME, MANY_GAMES], ids=["start", "mid-game", "many"]
)
def test_a_kernel_counts_the_games_that_the_rules_replay(kernel, runs):
    found = call_in_process(summarize, counted, runs, kernel=kernel)
    assert_alike(runs, found, here(replayed, runs))


def test_kernels_agree_with_each_other(kernel):
    found = call_in_process(summarize, digest, TOO_MANY_TO_REPLAY, kernel=kernel)
    assert_alike(TOO_MANY_TO_REPLAY, found, here(digest, TOO_MANY_TO_REPLAY))


def test_a_kernel_gives_the_same_totals_when_it_keeps_no_games(kernel):
    runs = FROM_THE_START + FROM_MID_GAME + MANY_GAMES
    found = call_in_process(summarize, totals, runs, False, kernel=kernel)
    assert_alike(runs, found, here(totals, runs))


def test_the_replayed_games_include_deep_tie_breaks_and_draws():
    rows = [row for rows in here(replayed, MANY_GAMES) for row in rows]
    assert {depth for *_, depth in rows} >= set(range(6))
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


def test_the_best_kernel_is_the_default():
    """Without this, a fault in detection would only make the other tests skip."""
    cpuinfo = Path("/proc/cpuinfo")
    if not cpuinfo.exists():
        pytest.skip("only Linux lists the processor's features")
    flags = set(cpuinfo.read_text().split())
    avx512 = {f"avx512{part}" for part in ("f", "bw", "cd", "dq", "vl", "vbmi", "ifma")}
    avx512 |= {f"avx512_{part}" for part in ("vbmi2", "bitalg", "vpopcntdq", "vnni")}
    if avx512 <= flags:
        assert available_kernels() == KERNELS
    else:
        assert ("avx2" in available_kernels()) == ({"avx2", "bmi2", "popcnt"} <= flags)
