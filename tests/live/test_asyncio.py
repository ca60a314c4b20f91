"""Each of asyncio's functions treats a `Search` as it treats one of its own futures."""

import asyncio
import threading
from contextvars import ContextVar
from itertools import combinations_with_replacement

import pytest

import tonga_balls as tb
from processes import PATIENCE

KINDS = ["finished", "failed", "cancelled", "running", "failing"]
variable = ContextVar("variable", default="unset")


def own_future(kind, releases):
    future = asyncio.get_running_loop().create_future()
    end = {
        "cancelled": future.cancel,
        **dict.fromkeys(["finished", "running"], lambda: future.set_result(kind)),
        **dict.fromkeys(["failed", "failing"], lambda: future.set_exception(KeyError(kind))),
    }[kind]
    if kind.endswith("ing"):
        releases.append(end)
    else:
        end()
    return future


def search(kind, releases):
    def call():
        assert may_end.wait(PATIENCE)
        if kind.startswith("fail"):
            raise KeyError(kind)
        return kind

    may_end = threading.Event()
    found = tb.submit(call)
    if kind.endswith("ing"):
        releases.append(lambda: (may_end.set(), found.exception(PATIENCE)))
        return found
    if kind == "cancelled":
        found.cancel()
    may_end.set()
    if kind != "cancelled":
        found.exception(PATIENCE)
    return found


async def ending_of(awaitable):
    try:
        return "returned", repr(await awaitable)
    except asyncio.CancelledError:
        return "cancelled", ""
    except Exception as error:
        return "raised", repr(error)


async def gathering(futures):
    return await asyncio.gather(*futures)


async def gathering_exceptions(futures):
    found = await asyncio.gather(*futures, return_exceptions=True)
    return [isinstance(each, asyncio.CancelledError) or each for each in found]


async def as_they_complete(futures):
    return sorted([await ending_of(each) for each in asyncio.as_completed(futures)])


async def waiting(futures):
    done, pending = await asyncio.wait(futures)
    return sorted([await ending_of(each) for each in done]), pending


async def waiting_for_each(futures):
    return [await ending_of(asyncio.wait_for(each, PATIENCE)) for each in futures]


async def shielding(futures):
    return [await ending_of(asyncio.shield(each)) for each in futures]


async def wrapping(futures):
    return [await ending_of(asyncio.wrap_future(asyncio.ensure_future(each))) for each in futures]


async def calling_back(futures):
    events, called = [], asyncio.Queue()
    variable.set("the caller's")
    for future in futures:
        future.add_done_callback(lambda _: called.put_nowait((variable.get(), len(events))))
    events.append("all added")
    variable.set("changed since")
    return [await called.get() for _ in futures]


WAYS = [
    gathering,
    gathering_exceptions,
    as_they_complete,
    waiting,
    waiting_for_each,
    shielding,
    wrapping,
    calling_back,
]


@pytest.mark.parametrize("way", WAYS)
def test_it_ends_as_with_asyncios_own_futures(way):
    async def story(make, kinds):
        loop, releases, errors = asyncio.get_running_loop(), [], []
        loop.set_exception_handler(lambda _, context: errors.append(context))
        futures = [make(kind, releases) for kind in kinds]
        for release in releases:
            loop.call_soon(release)
        async with asyncio.timeout(PATIENCE):
            ending = await ending_of(way(futures))
            await asyncio.gather(*futures, return_exceptions=True)
        return ending, errors

    for kinds in combinations_with_replacement(KINDS, 2):
        assert asyncio.run(story(search, kinds)) == asyncio.run(story(own_future, kinds)), kinds


def test_a_callback_outside_a_loop_keeps_its_context_too():
    may_end, seen = threading.Event(), []
    running, has_called = tb.submit(may_end.wait, PATIENCE), threading.Event()
    token = variable.set("the caller's")
    running.add_done_callback(lambda _: (seen.append(variable.get()), has_called.set()))
    variable.reset(token)
    may_end.set()
    assert has_called.wait(PATIENCE)
    assert seen == ["the caller's"]
