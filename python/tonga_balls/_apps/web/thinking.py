"""Bots and hints, on threads of their own so that other requests do not wait for them."""

import random
from collections.abc import Callable
from typing import Any

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import Request

import tonga_balls as tb
from tonga_balls._apps.opponents import DEFAULT_SECONDS, OPPONENTS
from tonga_balls._core import limits
from tonga_balls._core.arguments import duration
from tonga_balls._core.errors import shown
from tonga_balls._records.json_values import Shape


class Hint(Shape):
    state: str
    seconds: float | None = None


class BotMove(Hint, kw_only=True):
    bot: str


_HINTS = 3

Search = Callable[[], dict[str, Any]]


def bot_move(request: BotMove) -> Search:
    state, seconds = _task(request)
    if request.bot not in OPPONENTS:
        raise ValueError(f"unknown bot {shown(request.bot)}; there are {', '.join(OPPONENTS)}")
    bot = OPPONENTS[request.bot].build(seconds)
    return lambda: {"move": str(state.move(bot(state, random.Random())))}


def hint(request: Hint) -> Search:
    state, seconds = _task(request)
    return lambda: {
        "moves": [
            {"move": str(rated.move), "value": rated.value, "exact": rated.exact}
            for rated in tb.analyze(state, seconds=seconds).moves[:_HINTS]
        ]
    }


def _task(request: Hint) -> tuple[tb.State, float]:
    state = tb.loads(request.state)
    if state.is_over:
        raise ValueError("the game is over")
    seconds = DEFAULT_SECONDS if request.seconds is None else request.seconds
    return state, duration("seconds", seconds, limits.MAX_THINKING_SECONDS)


class Thinkers:
    def __init__(self) -> None:
        self._running = anyio.Semaphore(limits.MAX_SEARCHES_RUNNING)
        self._accepted = 0

    async def run(self, search: Search, request: Request) -> dict[str, Any]:
        if self._accepted >= limits.MAX_SEARCHES_ACCEPTED:
            raise HTTPException(503, "too many bots are thinking; try again", {"Retry-After": "1"})
        self._accepted += 1
        try:
            async with self._running:
                # A page hangs up when its player undoes a move or starts another game.
                if await request.is_disconnected():
                    raise HTTPException(400, "the request was withdrawn")
                return await anyio.to_thread.run_sync(search)
        finally:
            self._accepted -= 1
