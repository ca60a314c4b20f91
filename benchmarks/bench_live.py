"""What a live game waits for: stopping, frames, a crowd of games, levels, reviews and puzzles."""

import asyncio
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import tonga_balls as tb
from harness import Figure, own_peak_bytes
from tonga_balls.bots import MCTS, Expert, Level

GAMES = tb.Tonga(), tb.Balls()
FRAME = 1 / 60
JITTER = 0.005
"""Below this many seconds, a worst delay depends on the scheduler more than on the code."""
PUZZLES = 60
"""Each commit makes other puzzles, whose times vary widely."""


def seconds_for(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def delay(name: str, seconds: float, most: float | None = None) -> Figure:
    target, met = ("", None) if most is None else (f"{1000 * most:g} ms", seconds <= most)
    return Figure(name, f"{1000 * seconds:,.1f} ms", "", "", target, met, max(seconds, JITTER))


def seconds_to_end(bot: tb.Bot, state: tb.State, how: str, after: float) -> tuple[float, float]:
    """Until the search is done, and until its thread is free."""
    with ThreadPoolExecutor(1) as pool:
        search, done = tb.think(bot, state, executor=pool), threading.Event()
        search.add_done_callback(lambda _: done.set())
        time.sleep(after)
        to_be_done = seconds_for(lambda: (getattr(search, how)(), done.wait()))
        return to_be_done, to_be_done + seconds_for(lambda: pool.submit(int).result())


def endings() -> Iterator[Figure]:
    starts = tb.Tonga().start(), tb.Balls(size=9).start(1)
    cases = [(kind(seconds=60), state) for kind in (MCTS, Expert) for state in starts]
    # The longer search fills Tonga's trees, so there is most to free.
    for after in (0.3, 5):
        times = [seconds_to_end(*case, how, after) for case in cases for how in ("stop", "cancel")]
        done, free = map(max, zip(*times, strict=True))
        yield delay(f"stop or cancel after {after} s, until done", done, 0.02)
        yield delay(f"The same after {after} s, until the thread is free", free, 0.02)


def cancellations() -> Iterator[Figure]:
    game, endless = tb.Tonga(), Expert(seconds=60)
    calls: dict[str, Callable[[], object]] = {
        "random games": partial(tb.simulate, game, 10**12, keep=False),
        "games of Greedy": partial(tb.simulate, game, 10**12, tb.bots.Greedy(), keep=False),
        "a tournament": partial(tb.tournament, game, dict.fromkeys("abc", endless), 100),
        "a study": partial(tb.study, game, 10**6),
        "solve": partial(tb.solve, game.start()),
        "review": partial(tb.review, tb.simulate(game, 1, seed=1).replay(0), seconds=60),
        "a puzzle": partial(tb.puzzle, tb.Tonga(3), difficulty=3),
        "playouts": partial(game.start().children().playouts, 10**9),
    }
    for name, call in calls.items():
        slowest = max(seconds_to_leave(call) for _ in range(5))
        yield delay(f"Cancel {name}, until the thread is free", slowest, 0.02)


def seconds_to_leave(call: Callable[[], object]) -> float:
    def watched() -> None:
        try:
            call()
        finally:
            has_left.set()

    has_left = threading.Event()
    search = tb.submit(watched)
    time.sleep(0.2)
    return seconds_for(lambda: (search.cancel(), has_left.wait()))


def latest_frame() -> float:
    with ThreadPoolExecutor(1) as pool:
        search = tb.think(Expert(seconds=60), tb.Tonga().start(), executor=pool)
        latest = max(seconds_for(lambda: (time.sleep(FRAME), search.best)) for _ in range(120))
        search.cancel()
    return latest - FRAME


async def longest_pause_among(games: int) -> float:
    async def play(state: tb.State) -> None:
        while not state.is_over:
            state = state.play(await tb.think(Level(9), state))

    crowd, longest = asyncio.gather(*map(play, [tb.Tonga().start()] * games)), 0.0
    while not crowd.done():
        began = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - began)
    return longest


def reviews() -> Iterator[Figure]:
    games = tb.simulate(tb.Tonga(), 3, Level(7), opening=2, seed=1)
    times, both, either = [], 0, 0
    for record in map(games.replay, range(3)):
        found = []
        for seed in (1, 2):
            began = time.perf_counter()
            moves = tb.review(record, seed=seed).moves
            times.append(time.perf_counter() - began)
            found.append({judged.move for judged in moves if judged.label == "blunder"})
        both, either = both + len(found[0] & found[1]), either + len(found[0] | found[1])
    yield delay("A review of Tonga, median", statistics.median(times), 2.5)
    yield Figure("Blunders that both of two seeds find", f"{both} of {either}")


def figures() -> Iterator[Figure]:
    yield delay(
        "200 games at level 9: the loop's longest pause", asyncio.run(longest_pause_among(200))
    )
    yield Figure("The process's peak after that", f"{own_peak_bytes() / 1e6:.0f} MB")
    yield from endings()
    yield from cancellations()
    yield delay("The latest of 120 frames during a search", latest_frame(), FRAME)
    for game in GAMES:
        name, states = type(game).__name__, tb.simulate(game, 1, seed=1).replay(0).states()[:-1]
        for n, most in ((7, 0.005), (9, None), (10, None)):
            slowest = max(seconds_for(partial(Level(n), state)) for state in states)
            yield delay(f"{name}: level {n}'s slowest move", slowest, most)
        for difficulty in (1, 2, 3):
            make = partial(tb.puzzle, game, difficulty=difficulty)
            times = [seconds_for(partial(make, seed=seed)) for seed in range(PUZZLES)]
            title = f"{name}: a puzzle of difficulty {difficulty}, mean"
            yield delay(title, statistics.mean(times), 1)
    yield from reviews()
