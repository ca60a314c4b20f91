"""The comparisons of the test suite, at a length that does not fit in it.

Holds the package to the reference model move by move, and the kernels to each other game for
game. Half of each comparison is Tonga and half is Balls, and both go through all the options.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import tonga_balls as tb

sys.path[:0] = [
    str(Path(__file__).resolve().parent.parent / to) for to in ("tests", "tests/support")
]

from comparison import compare_random_game, start_both
from kernels import available_kernels
from per_game import digest, summarize
from processes import call_in_process
from variants import BALLS_GAMES, TONGA_GAMES

CHUNK = 50_000
CHUNKS_A_PROCESS = 500


def in_turn(*lists: list[tb.Game]) -> Iterator[tb.Game]:
    """One game from each list, over and over."""
    for games in zip(*map(cycle, lists), strict=True):
        yield from games


def compare_one_game(game: tb.Game, seed: int) -> Counter[str]:
    reached: Counter[str] = Counter()
    try:
        compare_random_game(*start_both(game, seed), random.Random(seed), reached)
    except Exception as error:
        error.add_note(f"in the game of {game!r} with seed {seed}")
        raise
    return reached


def compare_with_model(games: int, seed: int, processes: int | None) -> None:
    reached: Counter[str] = Counter()
    variants = list(islice(in_turn(TONGA_GAMES, BALLS_GAMES), games))
    with ProcessPoolExecutor(processes) as pool:
        seeds = range(seed, seed + games)
        for done, counts in enumerate(pool.map(compare_one_game, variants, seeds, chunksize=50), 1):
            reached += counts
            if done % 5000 == 0:
                print(f"model: {done:,} of {games:,} games", file=sys.stderr)
    print(f"{games:,} games under {len(set(variants))} sets of rules agree with the model")
    for feature in sorted(reached, key=lambda name: (name.startswith("depth"), -reached[name])):
        print(f"  {feature}: {reached[feature]:,}")


def compare_kernels(games: int, seed: int) -> None:
    kernels = available_kernels()
    if len(kernels) < 2:
        sys.exit("This processor runs only the portable kernel: there is nothing to compare.")
    # The default rules have the most tuned code, so they get half of the games.
    variants = in_turn([tb.Tonga()], [tb.Balls()], TONGA_GAMES, BALLS_GAMES)
    chunk = min(CHUNK, max(1, games // (4 * len(TONGA_GAMES))))
    runs = [
        (next(variants), min(chunk, games - first), seed + number)
        for number, first in enumerate(range(0, games, chunk))
    ]
    for first in range(0, len(runs), CHUNKS_A_PROCESS):
        part = runs[first : first + CHUNKS_A_PROCESS]
        found = [call_in_process(summarize, digest, part, kernel=k, timeout=None) for k in kernels]
        for run, *digests in zip(part, *found, strict=True):
            if len(set(digests)) > 1:
                by_kernel = dict(zip(kernels, digests, strict=True))
                sys.exit(f"The kernels differ on (rules, games, seed) = {run}: {by_kernel}")
        print(f"kernels: {first + len(part):,} of {len(runs):,} chunks", file=sys.stderr)
    rules = len({game for game, *_ in runs})
    print(f"{games:,} games under {rules} sets of rules are the same on {', '.join(kernels)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model-games", type=int, default=100_000, help="0 skips them")
    parser.add_argument("--kernel-games", type=int, default=100_000_000, help="0 skips them")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int, help="for the model; the default is every core")
    arguments = parser.parse_args()
    if not __debug__:
        parser.error("the comparison is made of assertions, which -O turns off")
    if arguments.model_games > 0:
        compare_with_model(arguments.model_games, arguments.seed, arguments.processes)
    if arguments.kernel_games > 0:
        compare_kernels(arguments.kernel_games, arguments.seed)


if __name__ == "__main__":
    main()
