"""A bot's move, found while the caller's frames or other games go on."""

import random
from concurrent import futures
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any

from tonga_balls._core.arguments import checked_bot, checked_rng, seed_from, unfinished
from tonga_balls._core.errors import shown
from tonga_balls._core.generics import MoveT, StateOf
from tonga_balls._core.public import public
from tonga_balls._core.values import Bot
from tonga_balls._live import pool
from tonga_balls._live.search import Search
from tonga_balls._native import EngineBot, Move, State
from tonga_balls._search.bots import engine_of


@public
def think(
    bot: Bot,
    state: StateOf[State, MoveT],
    rng: random.Random | None = None,
    *,
    executor: Executor | None = None,
) -> Search[MoveT]:
    """Start a bot thinking on another thread, and return its `Search` immediately.

    Args:
        bot: Any bot.
        state: A game that is not over.
        rng: The generator to pass to `bot(state, rng)`. By default, a freshly seeded one.
        executor: A thread pool to think on. By default, the search has a thread of its own.
    """
    search: Search[Any]
    if engine := engine_of(checked_bot(bot, "bot")):
        search = _BuiltInSearch(engine, unfinished(state), seed_from(rng))
    else:
        search = Search(
            partial(_move_of, bot, unfinished(state), checked_rng(rng) or random.Random())
        )
    if executor is not None:
        if not isinstance(executor, Executor) or isinstance(executor, futures.ProcessPoolExecutor):
            raise TypeError(f"executor must be a thread pool, not {shown(executor)}")
        executor.submit(search._run).add_done_callback(partial(_pass_on_failure, search))
    elif engine and not engine.is_brief():
        pool.start_in_turn(search)
    else:
        search._start()
    return search


def _move_of(bot: Bot, state: State, rng: random.Random) -> Move:
    move = bot(state, rng)
    state.play(move)
    return state.move(move)


def _pass_on_failure(search: Search[Move], task: Future[None]) -> None:
    if task.cancelled():
        search.cancel()
    elif error := task.exception():
        search._end(search.set_exception, error)


class _BuiltInSearch(Search[Any]):
    def __init__(self, engine: EngineBot, state: State, seed: int) -> None:
        super().__init__(partial(engine.choose, state, seed))
        self._position = state

    @property
    def best(self) -> Move | None:
        action = self._token.best
        return super().best or (None if action is None else self._position.move(action))

    def stop(self) -> None:
        super().stop()
        if move := self.best:
            # The search itself answers only after freeing its tree, which can take over a frame.
            self._end(self.set_result, move)
        elif self._unstarted:
            self._start()
