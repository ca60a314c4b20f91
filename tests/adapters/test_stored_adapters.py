"""An adapter that a release pickled in mid-game shows the same games, and plays on."""

import base64
import json
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest

from adapter_samples import ADAPTERS, games_of

STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.skipif(np.__version__ < "2", reason="the samples hold generators of NumPy 2")
@pytest.mark.parametrize("name", ADAPTERS)
@pytest.mark.parametrize("file", ["adapters.json", "adapters-2.json", "adapters-3.json"])
def test_an_old_adapter_shows_its_games_and_plays_on(file, name):
    entry = json.loads((STORED / file).read_text())[name]
    adapter = pickle.loads(zlib.decompress(base64.b64decode(entry["pickle"])))
    assert games_of(adapter) == entry["games"]
    twin, step = pickle.loads(pickle.dumps(adapter)), ADAPTERS[name][1]
    assert [step(adapter) for _ in range(30)] == [step(twin) for _ in range(30)]
