"""The server's queue of searches, with their time limit and their cancellation."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

import tonga_balls as tb
from tonga_balls import _native
from tonga_balls._core import limits

_T = TypeVar("_T")


class SearchQueue:
    def __init__(self) -> None:
        self._running = asyncio.Semaphore(limits.MAX_SEARCHES_RUNNING)
        self._accepted = 0

    async def answer(self, work: _native.Request) -> str:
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


async def while_connected(request: Request, work: Awaitable[_T]) -> _T:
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
