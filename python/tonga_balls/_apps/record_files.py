"""A file's games and faults in one sequence, as the commands and the page list them."""

from collections.abc import Iterator
from typing import IO

import tonga_balls as tb


def games_and_faults(
    file: str | IO[bytes], encoding: str | None
) -> Iterator[tb.Record | ValueError]:
    faults: list[ValueError] = []
    for record in tb.read_records(file, encoding=encoding, on_error=faults.append):
        yield from faults
        faults.clear()
        yield record
    yield from faults
