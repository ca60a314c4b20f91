"""A real server, and a real browser."""

import re
import subprocess
import sys

import pytest

from browsers import browser, page  # noqa: F401


@pytest.fixture(scope="session")
def server():
    command = [sys.executable, "-m", "tonga_balls", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()


@pytest.fixture
def site(server):
    return f"{server}/"


@pytest.fixture
def set_day(page):  # noqa: F811
    def set_day(day):
        def with_seed(route):
            seed = int(f"{day:%Y%m%d}")
            route.continue_(post_data={"seed": seed} | route.request.post_data_json)

        page.route("**/api/puzzle", with_seed)

    return set_day
