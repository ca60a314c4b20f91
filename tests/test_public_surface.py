"""A program written against a release keeps working, so the snapshot may only ever grow.

`scripts/store_expectations.py surface.txt` rewrites it. A line may change only by gaining an
argument that has a default.
"""

from pathlib import Path

import pytest

from surface import public_modules, surface

STORED = (Path(__file__).parent / "stored" / "surface.txt").read_text().splitlines()


def test_nothing_that_was_released_is_gone_or_changed():
    assert sorted(set(STORED) - set(surface())) == []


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
