"""A program written against a release keeps working, so the snapshot may only ever grow.

`scripts/store_expectations.py surface.txt` rewrites it, and refuses a loss.
"""

import inspect
from functools import cached_property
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


def callables_and_properties(module):
    for name in getattr(module, "__all__", []):
        value = getattr(module, name)
        if inspect.isclass(value) or inspect.isroutine(value):
            yield name, value
        for owner in value.__mro__ if inspect.isclass(value) else ():
            for key, member in vars(owner).items():
                is_ours = owner.__module__.startswith("tonga_balls") and not key.startswith("_")
                is_property = isinstance(member, property | cached_property)
                if is_ours and (
                    is_property or inspect.isroutine(member) or inspect.isgetsetdescriptor(member)
                ):
                    yield f"{name}.{key}", getattr(value, key)


@pytest.mark.parametrize("module", public_modules(), ids=lambda module: module.__name__)
def test_help_has_an_answer_for_every_public_name(module):
    named = [(module.__name__, module), *callables_and_properties(module)]
    assert [name for name, value in named if not inspect.getdoc(value)] == []
