"""Batches and self-play live with every kernel, and with forks and signals."""

import learning_scenes as scenes
from kernels import available_kernels
from platforms import needs_fork
from processes import call_in_process
from variants import SOME_GAMES


def test_every_kernel_gives_the_same_arrays():
    expected = scenes.digest(SOME_GAMES)
    for kernel in available_kernels():
        assert call_in_process(scenes.digest, SOME_GAMES, kernel=kernel) == expected, kernel


@needs_fork
def test_a_batch_works_before_and_after_a_fork():
    assert call_in_process(scenes.step_around_a_fork) == (scenes.threaded_step(),) * 3


def test_ctrl_c_stops_long_work_and_moves_no_game():
    assert call_in_process(scenes.interrupt_long_work) == [True] * 4
