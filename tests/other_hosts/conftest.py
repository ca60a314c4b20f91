"""The static page, on a host that does it no favours."""

import pytest

from browsers import browser, page  # noqa: F401
from other_hosts.built import WEB, static_host


@pytest.fixture(scope="session")
def site():
    with static_host(WEB) as address:
        yield address


@pytest.fixture
def set_day(page):  # noqa: F811
    return lambda day: page.clock.set_fixed_time(f"{day}T12:00")
