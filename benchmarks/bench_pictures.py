"""A PNG of a finished game, in yardstick games."""

from collections.abc import Iterator

import tonga_balls as tb
from harness import Figure, best_rates, one_core
from peers import yardstick


def figures() -> Iterator[Figure]:
    end = tb.simulate(tb.Tonga(), 1, seed=1).replay(0).final
    with one_core():
        peer, rate = best_rates(yardstick, lambda: len([tb.render.png(end, scale=1)]), rounds=9)
    yield Figure(
        "render.png", f"{1000 / rate:.1f} ms", "", f"{peer / rate:.0f} games", cost=1 / rate
    )
