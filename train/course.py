"""`make train`: learns all that Expert knows, from nothing.

Progress is saved in the work folder after every step, and a later run goes on from there. Each step
runs in a new process, whose package has the weights of the steps before.
"""

import argparse
import multiprocessing
import os
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import balls_network
import calibration
import tonga_data
import tonga_network
import tonga_value
from files import Work, replace

Step = Callable[[Work, int], None]
"""Takes its own number as its seed."""


def tune(work: Work, *arguments: object) -> None:
    replace(work.constants, work.run_tuner(*arguments))


def spsa(seconds: float, rate: float, work: Work, seed: int, *, phase: str = "both") -> None:
    """`phase` says which of each constant's numbers move: "early", "late" or "both"."""
    tune(work, "spsa", seed, work.scaled(64), phase, seconds, rate)


def calibration_steps(name: str) -> Iterator[Step]:
    """A first fit ranks the moves well enough to gather the samples for the last."""
    varied = partial(calibration.gather, 2000, "varied")
    deep = partial(calibration.gather, 1000, "deep")
    yield from [varied, calibration.fit]
    if name == "tonga":
        # On small boards a tiny lead decides, and so their values are hardest to tell.
        level = partial(calibration.gather, 2000, "level", small=True)
        yield from [varied] * 19 + [level] * 8 + [deep] * 4 + [partial(deep, small=True)] * 6
    else:
        yield from [varied] * 5 + [deep]
    yield calibration.fit


def tonga_generation(number: int, thousands: int, simulations: int, passes: int) -> Iterator[Step]:
    """Labels `thousands` * 1,000 positions, and trains on them and on the previous generation."""
    yield from [partial(tonga_data.gather, number, simulations)] * (thousands // 10)
    for done in range(passes):
        yield partial(tonga_network.learn, number, done / passes, (done + 1) / passes)


def tonga_steps() -> Iterator[Step]:
    yield from tonga_generation(0, thousands=100, simulations=100, passes=4)
    yield from [partial(spsa, 0.002, 0.04)] * 20
    yield from tonga_generation(1, thousands=200, simulations=250, passes=8)
    yield from [partial(spsa, 0.002, 0.03)] * 28
    yield from tonga_generation(2, thousands=150, simulations=400, passes=14)
    yield from [*[partial(spsa, 0.003, 0.015)] * 3, partial(spsa, 0.012, 0.025)] * 12
    yield from tonga_generation(3, thousands=100, simulations=800, passes=16)
    yield from [
        *[tonga_value.gather] * 5,
        tonga_value.fit,
        *[tonga_value.gather] * 12,
        tonga_value.fit,
    ]
    yield from [partial(spsa, 0.0007, 0.02, phase="early")] * 75
    yield from [partial(spsa, 0.001, 0.012, phase="late")] * 60
    yield from tonga_generation(4, thousands=200, simulations=600, passes=8)
    yield from tonga_generation(5, thousands=200, simulations=800, passes=20)


def balls_steps(players: int) -> Iterator[Step]:
    for games in (6000, 30_000, 150_000):
        yield partial(balls_network.generation, games)
    yield from [partial(spsa, 0.002, 0.01)] * (20 if players == 2 else 0)


COURSES = {"tonga": list(tonga_steps())} | {f"balls{n}": list(balls_steps(n)) for n in (2, 3, 4)}


def begin(work: Work) -> None:
    for module in [tonga_network, tonga_value] if work.name == "tonga" else [balls_network]:
        module.begin(work)
    calibration.begin(work)
    tune(work, "start")
    replace(work.progress, b"0")


def begin_from(folder: Path, work: Work) -> None:
    for path in work.playing_files:
        replace(path, (folder / path.name).read_bytes())
    calibration.begin(work)
    replace(work.progress, b"0")


def one_of_each_kind(steps: list[Step]) -> list[Step]:
    kinds = [getattr(step, "func", step) for step in steps]
    return [step for at, step in enumerate(steps) if kinds.index(kinds[at]) == at]


def follow(work: Work, steps: list[Step]) -> None:
    began, context = time.monotonic(), multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["jax", "optax"])
    for number in range(int(work.progress.read_text()), len(steps)):
        with ProcessPoolExecutor(1, context) as process:
            process.submit(steps[number], work, number).result()
        replace(work.progress, str(number + 1).encode())
        minutes = (time.monotonic() - began) / 60
        print(f"{work.name}: step {number + 1} of {len(steps)}, {minutes:.1f} minutes", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tuner", type=Path, help="the program that rust/tune builds")
    parser.add_argument("work", type=Path, help="the folder for progress")
    parser.add_argument("output", type=Path, help="the folder for the finished weights")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(COURSES)}; by default, all")
    parser.add_argument(
        "--tiny", action="store_true", help="one small step of each kind, as a test"
    )
    parser.add_argument(
        "--calibrate", action="store_true", help="keep the output's play, and fit only its values"
    )
    options = parser.parse_args()
    scale = 0.01 if options.tiny else 1
    works = {
        name: Work(options.work.resolve(), name, options.tuner.resolve(), scale) for name in COURSES
    }
    for work in works.values():
        if not work.progress.exists():
            (partial(begin_from, options.output) if options.calibrate else begin)(work)
    os.environ["TONGA_BALLS_WEIGHTS"] = str(works["tonga"].weights)
    os.environ["JAX_COMPILATION_CACHE_DIR"] = str(options.work.resolve() / "compiled")
    options.output.mkdir(parents=True, exist_ok=True)
    for name in options.names or COURSES:
        steps = [*([] if options.calibrate else COURSES[name]), *calibration_steps(name)]
        follow(works[name], one_of_each_kind(steps) if options.tiny else steps)
        for path in [*works[name].playing_files, works[name].calibration]:
            shutil.copy(path, options.output)


if __name__ == "__main__":
    main()
