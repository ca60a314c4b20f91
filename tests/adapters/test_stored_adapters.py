"""An adapter that a release pickled in mid-game goes on as it would have in that release."""

import base64
import json
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest

from adapter_samples import ADAPTERS

STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.skipif(np.__version__ < "2", reason="the samples hold generators of NumPy 2")
@pytest.mark.parametrize("name", ADAPTERS)
@pytest.mark.parametrize("file", ["adapters.json", "adapters-2.json"])
def test_an_old_adapter_goes_on_as_it_would_have(file, name):
    entry = json.loads((STORED / file).read_text())[name]
    adapter = pickle.loads(zlib.decompress(base64.b64decode(entry["pickle"])))
    steps, step = json.loads(entry["steps"]), ADAPTERS[name][1]
    assert [step(adapter) for _ in steps] == steps
