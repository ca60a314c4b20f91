"""Bots, hints, reviews and puzzles, on threads of their own, so that nothing waits for them."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import Request

import tonga_balls as tb
from tonga_balls._apps import coaching, narration
from tonga_balls._apps.opponents import DEFAULT_SECONDS
from tonga_balls._apps.web import views
from tonga_balls._core import limits
from tonga_balls._core.arguments import Limits, duration
from tonga_balls._core.games import build_game
from tonga_balls._live.puzzle import puzzle_until
from tonga_balls._live.review import review_until
from tonga_balls._native import Stop, seed_or_fresh
from tonga_balls._records.json_values import Shape
from tonga_balls._search.analysis import analyze_until
from tonga_balls._search.bots import SearchingBot, choose_until
from tonga_balls._search.names import bot_named


class Hint(Shape):
    state: str
    seconds: float | None = None


class BotMove(Hint, kw_only=True):
    bot: str


class Puzzle(views.New):
    difficulty: int | None = None


_HINTS = 3

Search = Callable[[Stop], dict[str, Any]]


def bot_move(request: BotMove) -> Search:
    state, seconds = _task(request)
    bot = bot_named(request.bot, seconds)
    if isinstance(bot, SearchingBot):
        most = limits.MAX_THINKING_SECONDS
        bot = replace(bot, seconds=duration("a bot's time", bot.seconds or most, most))
    return lambda stop: {"move": str(choose_until(stop, bot, state, None))}


def hint(request: Hint) -> Search:
    state, seconds = _task(request)
    budget = Limits(None, seconds, limits.DEFAULT_MEMORY_MB)

    def search(stop: Stop) -> dict[str, Any]:
        best = analyze_until(stop, state, budget, seed_or_fresh(None)).moves[:_HINTS]
        return {
            "moves": [coaching.as_json(m) | {"reason": coaching.reason(state, m)} for m in best]
        }

    return search


def review(request: views.View) -> Search:
    record, budget = views.record_of(request), Limits(None, None, limits.DEFAULT_MEMORY_MB)
    names = narration.seat_names(record.start.game, record.names)

    def search(stop: Stop) -> dict[str, Any]:
        moves = review_until(stop, record, budget, seed=0).moves
        return {
            "moves": [coaching.as_json(m) | {"comment": coaching.comment(m, names)} for m in moves]
        }

    return search


def puzzle(request: Puzzle) -> Search:
    game = build_game(request.game, request.rules or {})
    seed = coaching.daily_seed() if request.seed is None else seed_or_fresh(request.seed)

    def search(stop: Stop) -> dict[str, Any]:
        found = puzzle_until(
            stop, game, seed, 2 if request.difficulty is None else request.difficulty
        )
        return {
            "start": tb.dumps(found.state),
            "to_move": found.state.to_move,
            "solution": list(map(str, found.solution)),
            "seed": seed,
        }

    return search


def _task(request: Hint) -> tuple[tb.State, float]:
    state = tb.loads(request.state)
    if state.is_over:
        raise ValueError("the game is over")
    seconds = DEFAULT_SECONDS if request.seconds is None else request.seconds
    return state, duration("seconds", seconds, limits.MAX_THINKING_SECONDS)


class Thinkers:
    def __init__(self) -> None:
        self._running = anyio.CapacityLimiter(limits.MAX_SEARCHES_RUNNING)
        self._accepted = 0

    async def run(self, search: Search, request: Request) -> dict[str, Any]:
        if self._accepted >= limits.MAX_SEARCHES_ACCEPTED:
            raise HTTPException(503, "too many bots are thinking; try again", {"Retry-After": "1"})
        self._accepted += 1
        stop = Stop()
        try:
            return await while_wanted(request, partial(search, stop), self._running)
        finally:
            stop.set()
            self._accepted -= 1


async def while_wanted(
    request: Request,
    work: Callable[[], dict[str, Any]],
    limiter: anyio.CapacityLimiter | None = None,
) -> dict[str, Any]:
    """Does `work` on a thread, unless the client hangs up, as a page does when a move is undone."""
    answer = asyncio.ensure_future(
        anyio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=limiter)
    )
    # The body has been read, so the only message still to come is that the client has left.
    gone = asyncio.ensure_future(request.receive())
    try:
        done, _ = await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        answer.cancel()
        gone.cancel()
    if answer not in done:
        raise HTTPException(400, "the request was withdrawn")
    return answer.result()
