"""Settings for the whole suite."""

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("comparison", "chance")

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
