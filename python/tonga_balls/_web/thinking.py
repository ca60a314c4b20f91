"""Bots and hints, on threads of their own so that other requests do not wait for them."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import Request

import tonga_balls as tb
from tonga_balls import _limits
from tonga_balls._errors import shown
from tonga_balls._json import Object
from tonga_balls._opponents import DEFAULT_SECONDS, OPPONENTS

BOT = Object({"state": str, "bot": str}, {"seconds": (int, float)})
HINT = Object({"state": str}, {"seconds": (int, float)})
_HINTS = 3

Search = Callable[[], dict[str, Any]]


def bot_move(fields: dict[str, Any]) -> Search:
    state, seconds = _task(fields)
    if fields["bot"] not in OPPONENTS:
        raise ValueError(f"unknown bot {shown(fields['bot'])}; there are {', '.join(OPPONENTS)}")
    bot = OPPONENTS[fields["bot"]].build(seconds)
    return lambda: {"move": str(state.move(bot(state, random.Random())))}


def hint(fields: dict[str, Any]) -> Search:
    state, seconds = _task(fields)
    return lambda: {
        "moves": [
            {"move": str(rated.move), "value": rated.value, "exact": rated.exact}
            for rated in tb.analyze(state, seconds=seconds).moves[:_HINTS]
        ]
    }


def _task(fields: dict[str, Any]) -> tuple[tb.State, float]:
    state = tb.loads(fields["state"])
    if state.is_over:
        raise ValueError("the game is over")
    seconds = fields.get("seconds", DEFAULT_SECONDS)
    if not 0 < seconds <= _limits.MAX_THINKING_SECONDS:
        raise ValueError(
            f"seconds must be above 0 and at most {_limits.MAX_THINKING_SECONDS}, not {seconds}"
        )
    return state, seconds


class Thinkers:
    def __init__(self) -> None:
        self._running = anyio.Semaphore(_limits.MAX_SEARCHES_RUNNING)
        self._accepted = 0

    async def run(self, search: Search, request: Request) -> dict[str, Any]:
        if self._accepted >= _limits.MAX_SEARCHES_ACCEPTED:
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
