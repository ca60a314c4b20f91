"""The progress bar moves while the games are played."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import tonga_balls as tb
from evaluators import Flat
from per_game import counted

SMALL = tb.Tonga(3)
# The bar is drawn at most ten times a second, so each run here lasts half a second or more.
THINKER = tb.bots.MCTS(seconds=0.02)


def dawdler(state, rng):
    time.sleep(0.02)
    return state.legal_moves()[0]


def slow_evaluator(observations, masks):
    time.sleep(0.01)
    return Flat(SMALL)(observations, masks)


def on_an_executor():
    with ThreadPoolExecutor(1) as executor:
        tb.simulate(SMALL, 8, dawdler, progress=True, executor=executor, seed=1)


RUNS = {
    "Python bots": lambda: tb.simulate(SMALL, 8, dawdler, threads=1, progress=True),
    "built-in bots": lambda: tb.simulate(SMALL, 8, THINKER, threads=1, progress=True),
    "random games": lambda: tb.simulate(
        tb.Balls(), 4 * 10**6, threads=1, keep=False, progress=True
    ),
    "executor": on_an_executor,
    "tournament": lambda: tb.tournament(
        SMALL, dict.fromkeys("ab", dawdler), 8, threads=1, progress=True
    ),
    "selfplay": lambda: tb.selfplay(
        SMALL, slow_evaluator, 8, simulations=1, batch_size=1, progress=True
    ),
}


@pytest.mark.parametrize("name", RUNS)
def test_the_bar_rises_through_the_run(name, capsys):
    RUNS[name]()
    percents = [int(number) for number in re.findall(r"(\d+)%\|", capsys.readouterr().err)]
    assert (percents[0], percents[-1]) == (0, 100)
    assert percents == sorted(percents)
    assert len(set(percents)) >= 4


def test_the_bar_goes_to_standard_error_and_only_on_request(capfd):
    quiet = tb.simulate(tb.Tonga(), 1000, seed=1)
    assert capfd.readouterr() == ("", "")
    shown = tb.simulate(tb.Tonga(), 1000, seed=1, progress=True)
    output, errors = capfd.readouterr()
    assert (output, "100%" in errors) == ("", True)
    assert counted(shown) == counted(quiet)
