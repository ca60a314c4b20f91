"""Batches and self-play live with every kernel, and with forks and signals."""

import sys

import pytest

from kernels import available_kernels
from processes import call_in_process
from variants import SOME_GAMES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and /proc")


@pytest.fixture
def scenes():
    return pytest.importorskip("learning_scenes")


def test_every_kernel_gives_the_same_arrays(scenes):
    expected = scenes.digest(SOME_GAMES)
    for kernel in available_kernels():
        assert call_in_process(scenes.digest, SOME_GAMES, kernel=kernel) == expected, kernel


def test_a_batch_works_before_and_after_a_fork(scenes):
    assert call_in_process(scenes.step_around_a_fork) == (scenes.threaded_step(),) * 3


def test_ctrl_c_stops_long_work_and_moves_no_game(scenes):
    assert call_in_process(scenes.interrupt_long_work) == [True] * 4
