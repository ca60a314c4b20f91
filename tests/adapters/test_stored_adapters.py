"""An adapter that a release pickled in mid-game goes on as it would have in that release."""

import base64
import json
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest

from adapter_samples import ADAPTERS

STORED = json.loads((Path(__file__).parent.parent / "stored" / "adapters.json").read_text())


@pytest.mark.skipif(np.__version__ < "2", reason="the samples hold generators of NumPy 2")
@pytest.mark.parametrize("name", ADAPTERS)
def test_an_old_adapter_goes_on_as_it_would_have(name):
    adapter = pickle.loads(zlib.decompress(base64.b64decode(STORED[name]["pickle"])))
    steps, step = json.loads(STORED[name]["steps"]), ADAPTERS[name][1]
    assert [step(adapter) for _ in steps] == steps
