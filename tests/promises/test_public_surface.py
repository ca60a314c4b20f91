"""A program written against a release keeps working, so the snapshot may only ever grow.

`scripts/store_expectations.py surface.txt` rewrites it, and refuses a loss.
"""

from pathlib import Path

import pytest

from surface import losses, public_modules, surface

STORED = (Path(__file__).parent.parent / "stored" / "surface.txt").read_text().splitlines()


def test_nothing_that_was_released_is_gone_or_changed():
    assert losses(STORED, surface()) == []


@pytest.mark.parametrize(
    ("now", "is_lost"),
    [
        ("f(a, b=1, *, c=2)", False),
        ("f(a, b=1, d=0, *, e=None, c=2)", False),
        ("g(a, b=1, *, c=2)", True),
        ("f", True),
        ("f(a, b=1)", True),
        ("f(a, d=0, b=1, *, c=2)", True),
        ("f(a, *, b=1, c=2)", True),
        ("f(a, b=3, *, c=2)", True),
        ("f(a, b=1, *, c=2, needed)", True),
    ],
)
def test_only_an_argument_with_a_default_may_be_gained(now, is_lost):
    assert bool(losses(["f(a, b=1, *, c=2)"], [now])) == is_lost


def test_nothing_becomes_public_unnoticed():
    assert sorted(set(surface()) - set(STORED)) == []


@pytest.mark.parametrize("module", public_modules(), ids=lambda module: module.__name__)
def test_a_module_shows_only_what_it_exports(module):
    shown = {
        name
        for name, value in vars(module).items()
        if not name.startswith("_") and getattr(value, "__module__", "").startswith("tonga_balls")
    }
    assert shown <= set(getattr(module, "__all__", []))
