"""Scenes for batches and self-play that each need a process of their own."""

import hashlib
import multiprocessing

import tonga_balls as tb
from evaluators import Flat, Hashed
from processes import ctrl_c_after


def digest(games):
    found = hashlib.sha256()
    for game in games:
        batch = tb.Batch(game, 5, seed=1)
        samples = tb.selfplay(game, Hashed(game), 2, simulations=3, batch_size=2, seed=1)
        steps = [array for _ in range(40) for array in batch.step(batch.random_actions())]
        for array in [samples.policies, *steps]:
            found.update(array)
    return found.hexdigest()


def threaded_step(_=None):
    batch = tb.Batch(tb.Tonga(3), 20_000, seed=1, threads=2)
    return hashlib.sha256(batch.step(batch.random_actions()).observations).hexdigest()


def step_around_a_fork():
    before = threaded_step()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return before, pool.apply(threaded_step), threaded_step()


def is_interrupted(work):
    ctrl_c_after(0.02)
    try:
        work()
    except KeyboardInterrupt:
        return True
    return False


def interrupt_long_work():
    # Every action here ends the game, so this search calls the evaluator only for the root.
    last = tb.Tonga(3).position("wbw/bwb/...")
    bot = tb.bots.PUCT(Flat(last.game), simulations=10**9, memory_mb=4000)
    # Few colours make the slowest deal.
    batch = tb.Batch(tb.Balls(size=5, colors=4), 300_000, seed=1)
    before = batch[0], batch[-1]
    return [
        is_interrupted(lambda: bot(last)),
        is_interrupted(lambda: tb.selfplay(tb.Tonga(), Flat(tb.Tonga()), 10**6)),
        is_interrupted(batch.reset),
        (batch[0], batch[-1]) == before,
    ]
