"""`--scheduler ADDRESS`: playing a command's games on a Dask cluster."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tonga_balls._core.errors import shown
from tonga_balls._core.extras import require

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CONNECT_SECONDS = 5


def add_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="play on the Dask cluster with this scheduler, such as tcp://127.0.0.1:8786",
    )


@contextmanager
def executor_from(args: argparse.Namespace) -> Iterator["Executor | None"]:
    """The cluster's executor while connected to it, or `None` without `--scheduler`."""
    if args.scheduler is None:
        yield None
        return
    distributed = require("distributed", "dask")
    address = args.scheduler.strip()
    try:
        # Without an address, Dask would look for a scheduler in its own settings.
        if not address:
            raise ValueError("the address is empty")
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause = str(error)[:200]
        raise ConnectionError(f"no Dask scheduler answers at {shown(address)}: {cause}") from error
    with client:
        yield client.get_executor()
