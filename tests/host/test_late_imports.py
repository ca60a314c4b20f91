"""A child that is forked during a late import would wait for ever for that module's lock."""

import pytest

from import_scenes import fork_during_an_import, late_imports
from platforms import needs_fork
from processes import call_in_process


@needs_fork
@pytest.mark.parametrize(
    ("use", "file"),
    [
        ("progress", "tqdm/std.py"),
        ("encoding", "encodings/cp1250.py"),
        ("plot of a simulation", "matplotlib/figure.py"),
        ("plot of a study", "matplotlib/figure.py"),
        ("plot of a review", "matplotlib/figure.py"),
    ],
)
def test_a_child_forked_during_an_import_can_use_the_module(use, file):
    assert call_in_process(fork_during_an_import, use, file) == 0


def test_a_fork_would_wait_for_every_late_import():
    found = call_in_process(late_imports)
    assert "tqdm.std" in found
    assert [module for module, is_awaited in found.items() if not is_awaited] == []
