"""`make mutants` takes long, so the tests at least see that each of its faults still applies."""

import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
MUTANTS = tomllib.loads((ROOT / "scripts" / "mutants.toml").read_text("utf-8"))


@pytest.mark.parametrize("mutant", MUTANTS.values(), ids=MUTANTS)
def test_a_mutant_has_one_place(mutant):
    source = (ROOT / "rust" / mutant["crate"] / "src" / mutant["file"]).read_text("utf-8")
    assert source.count(mutant["right"]) == 1
