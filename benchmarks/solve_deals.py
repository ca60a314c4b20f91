"""Counts who wins two-player Balls deals with perfect play.

Usage: solve_deals.py [FIRST END], for the deals of seeds FIRST up to END. By default, 0 and 10000.
"""

import sys
from collections import Counter

import tonga_balls as tb


def main(first: int = 0, end: int = 10_000) -> None:
    values = Counter(tb.solve(tb.Balls().start(seed)).value for seed in range(first, end))
    for name, value in (("wins", 1), ("draws", 0), ("loses", -1)):
        print(f"the first player {name} {values[value]:,} ({values[value] / values.total():.1%})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
