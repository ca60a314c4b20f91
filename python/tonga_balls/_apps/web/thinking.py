"""Bots, hints, reviews and puzzles, each as a search in the background."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

import tonga_balls as tb
from tonga_balls._apps import coaching
from tonga_balls._apps.opponents import DEFAULT_SECONDS, built_in
from tonga_balls._apps.web import views
from tonga_balls._core import limits, narration
from tonga_balls._core.arguments import duration
from tonga_balls._core.games import build_game
from tonga_balls._core.json_values import Shape

_T = TypeVar("_T")


class Hint(Shape):
    state: str
    moves: list[str] | None = None
    seconds: float | None = None


class BotMove(Hint, kw_only=True):
    bot: str


class Puzzle(views.New):
    difficulty: int | None = None


_REVIEW_SIMULATIONS = {tb.Tonga: 15_000, tb.Balls: 60_000}


class Work(NamedTuple):
    answer: Callable[[], dict[str, Any]]
    is_quick: bool = False
    """Whether it takes milliseconds, and so never waits its turn."""


def bot_move(request: BotMove) -> Work:
    state, seconds = _task(request)
    bot = built_in(request.bot, seconds)
    is_quick = bot != tb.bots.Level(10)
    if isinstance(bot, tb.bots.MCTS | tb.bots.Expert):
        limit = limits.MAX_THINKING_SECONDS
        bot = replace(bot, seconds=duration("a bot's time", bot.seconds or limit, limit))
        is_quick = False
    return Work(lambda: {"move": str(bot(state, Random()))}, is_quick)


def hint(request: Hint) -> Work:
    state, seconds = _task(request)
    return Work(lambda: {"moves": list(map(coaching.as_json, tb.hint(state, seconds=seconds)))})


def review(request: views.View) -> Work:
    record = views.record_of(request)
    names = narration.seat_names(record.start.game, record.names)
    simulations = _REVIEW_SIMULATIONS[type(record.start.game)]
    seconds = limits.MAX_THINKING_SECONDS / max(len(record.moves), 1)

    def answer() -> dict[str, Any]:
        moves = tb.review(record, simulations=simulations, seconds=seconds, seed=0).moves
        return {
            "moves": [coaching.as_json(m) | {"comment": coaching.comment(m, names)} for m in moves]
        }

    return Work(answer)


def puzzle(request: Puzzle) -> Work:
    game = build_game(request.game, request.rules or {})
    seed = coaching.daily_seed() if request.seed is None else request.seed
    difficulty = 2 if request.difficulty is None else request.difficulty

    def answer() -> dict[str, Any]:
        found = tb.puzzle(game, seed=seed, difficulty=difficulty)
        return {
            "start": tb.dumps(found.state),
            "to_move": found.state.to_move,
            "solution": list(map(str, found.solution)),
            "seed": seed,
        }

    return Work(answer)


def _task(request: Hint) -> tuple[tb.State, float]:
    state = tb.Record(tb.loads(request.state), request.moves or []).final
    if state.is_over:
        raise ValueError("the game is over")
    seconds = DEFAULT_SECONDS if request.seconds is None else request.seconds
    return state, duration("seconds", seconds, limits.MAX_THINKING_SECONDS)


class SearchQueue:
    def __init__(self) -> None:
        self._running = asyncio.Semaphore(limits.MAX_SEARCHES_RUNNING)
        self._accepted = 0

    async def answer(self, work: Work) -> dict[str, Any]:
        if work.is_quick:
            return await tb.submit(work.answer)
        if self._accepted >= limits.MAX_SEARCHES_ACCEPTED:
            raise HTTPException(503, "too many bots are thinking; try again", {"Retry-After": "1"})
        self._accepted += 1
        try:
            async with self._running, asyncio.timeout(limits.MAX_ANSWER_SECONDS):
                return await tb.submit(work.answer)
        except TimeoutError:
            cause = f"there was no answer within {limits.MAX_ANSWER_SECONDS} seconds"
            raise HTTPException(503, cause) from None
        finally:
            self._accepted -= 1


async def while_wanted(request: Request, work: Awaitable[_T]) -> _T:
    """Cancels the work if the client hangs up, as a page does when a move is undone."""
    answer = asyncio.ensure_future(work)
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
