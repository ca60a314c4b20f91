"""Checks of arguments. The binding has the checks of integers, flags, seeds and states."""

import inspect
import numbers
import os
import random
from collections.abc import Mapping
from typing import IO, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tonga_balls._core import limits
from tonga_balls._core.errors import shown
from tonga_balls._core.values import Bot
from tonga_balls._native import (
    Game,
    Positions,
    State,
    checked_state,
    integer,
    seed_or_fresh,
    usable_cores,
)

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]


class Limits(NamedTuple):
    """What a search may spend on one position."""

    simulations: int | None
    seconds: float | None
    memory_mb: int


def checked_limits(simulations: object, seconds: object, memory_mb: object) -> Limits:
    most = limits.MAX_SIMULATIONS
    return Limits(
        None if simulations is None else integer("simulations", simulations, 1, most),
        None if seconds is None else duration("seconds", seconds),
        integer("memory_mb", memory_mb, 1, limits.MAX_MEMORY_MB),
    )


def real(name: str, value: object, high: float, *, low: float = 0) -> float:
    """The value as a `float` from `low` to `high`."""
    if not low <= (checked := number(name, value)) <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, not {shown(value)}")
    return float(checked)


def duration(name: str, value: object, most: int = limits.MAX_SECONDS) -> float:
    if not 0 < (checked := number(name, value)) <= most:
        raise ValueError(f"{name} must be above 0 and at most {most:,}, not {shown(value)}")
    return float(checked)


def number(name: str, value: object) -> Any:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {shown(value)}")
    return value


def thread_count(threads: object, executor: object = None) -> int:
    """By default, the cores that this process may use, or 1 for each task of an executor."""
    if threads is not None:
        return integer("threads", threads, 1, limits.MAX_THREADS)
    return min(usable_cores(), limits.MAX_THREADS) if executor is None else 1


def checked_rng(rng: object) -> random.Random | None:
    if rng is not None and not isinstance(rng, random.Random):
        raise TypeError(f"rng must be a random.Random, not {shown(rng)}")
    return rng


def seed_from(rng: object) -> int:
    """A seed for one move of a bot: from its `rng`, or else from fresh entropy."""
    checked = checked_rng(rng)
    return seed_or_fresh(None) if checked is None else checked.getrandbits(64)


def checked_bot(bot: Bot, name: str = "each of the bots") -> Bot:
    if isinstance(bot, type):
        raise TypeError(f"{name} must be a bot, such as {bot.__name__}(), not its class")
    if not callable(bot):
        raise TypeError(f"{name} must be a bot: a callable bot(state, rng), not {shown(bot)}")
    if inspect.iscoroutinefunction(bot) or inspect.iscoroutinefunction(type(bot).__call__):
        raise TypeError(
            f"{name} must be a plain function, not the `async def` {shown(bot)}. To reach a "
            "coroutine from a bot, use asyncio.run_coroutine_threadsafe(coroutine, loop).result()"
        )
    return bot


def named_bots(bots: Mapping[str, Bot], contest: str, *, fewest: int) -> dict[str, Bot]:
    if not isinstance(bots, Mapping):
        raise TypeError(f"bots must be a mapping from names to bots, not {shown(bots)}")
    most = limits.MAX_TOURNAMENT_BOTS
    if not fewest <= len(bots) <= most:
        raise ValueError(f"{contest} needs {fewest} to {most} bots, not {len(bots):,}")
    for name in bots:
        if not isinstance(name, str):
            raise TypeError(f"a bot's name must be a string, not {shown(name)}")
    return {name: checked_bot(bot) for name, bot in bots.items()}


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game, such as Tonga() or Balls(), not {shown(game)}")
    return game


def unfinished(state: object) -> State:
    """Checks that the argument is a state whose game is not over."""
    checked: State = checked_state("state", state)
    if checked.is_over:
        raise ValueError("the game is over, so there is no move to choose")
    return checked


def checked_actions(
    actions: ArrayLike, games: int, noun: str = "game"
) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """One action for each game: as given, and as a copy that Rust can read."""
    given = np.asarray(actions)
    if given.shape != (games,):
        raise ValueError(
            f"actions must have the shape ({games},), one for each {noun}, not {given.shape}"
        )
    if games and given.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {given.dtype}: {shown(actions)}")
    # The largest unsigned number would otherwise wrap around to -1.
    wraps = given.dtype.kind == "u" and given.itemsize == 8
    return given, (np.minimum(given, np.uint64(2**62)) if wraps else given).astype(np.int64)


def checked_places(given: Any, count: int, noun: str) -> NDArray[np.int64]:
    """The indices that a slice, a list of indices or a mask selects from `count` items."""
    if isinstance(given, slice):
        places = range(count)[given]
        return np.arange(len(places)) * (places.step if len(places) > 1 else 0) + places.start
    array = np.asarray(None if isinstance(given, tuple) else given)
    if not array.ndim or (array.size and array.dtype.kind not in "iub"):
        raise TypeError(
            f"{noun}s are chosen by a slice, a list or an array of integers, or a mask, "
            f"not {shown(given)}"
        )
    if array.ndim > 1 or (array.dtype.kind == "b" and len(array) != count):
        wanted = f"the shape ({count},)" if array.dtype.kind == "b" else "one dimension"
        raise IndexError(f"the array that chooses {noun}s must have {wanted}, not {array.shape}")
    if array.dtype.kind == "b":
        return np.flatnonzero(array)
    _check_count(len(array), "indices")
    if array.size and not -count <= int(array.min()) <= int(array.max()) < count:
        at = next(at for at, index in enumerate(array) if not -count <= int(index) < count)
        raise IndexError(f"there is no {noun} {array[at]} among {count:,}, at index {at}")
    indices = array.astype(np.int64)
    indices[indices < 0] += count
    return indices


def _check_count(count: int, items: str) -> None:
    if count > limits.MAX_POSITIONS:
        raise ValueError(
            f"Positions holds at most {limits.MAX_POSITIONS:,} states, not {count:,}: "
            f"take the {items} a slice at a time"
        )


def check_positions(positions: object) -> None:
    if not isinstance(positions, Positions):
        raise TypeError(f"positions must be Positions(states), not {shown(positions)}")


def checked_start(name: str, start: object) -> Game | State | Positions:
    if not isinstance(start, Game | State | Positions):
        raise TypeError(
            f"{name} must be a game, such as Tonga(), a state or Positions, not {shown(start)}"
        )
    if isinstance(start, Positions) and not start:
        raise ValueError(f"{name} holds no positions")
    return start


def checked_book(game: object) -> Game | Positions:
    """A game, or an opening book in which no position is finished."""
    start = checked_start("game", game)
    book = Positions([start]) if isinstance(start, State) else start
    if isinstance(book, Positions) and (is_over := book.is_over).any():
        raise ValueError(f"the game is over already in the start at index {is_over.argmax()}")
    return book


def checked_floats(name: str, given: object, shape: tuple[int, int], layout: str) -> NDArray[Any]:
    """An array that Rust can read. `float64` is kept, since rounding could create ties."""
    try:
        array = np.asarray(given)
    except Exception as error:
        error.add_note(f"while reading {name} as an array")
        raise
    if not np.can_cast(array.dtype, np.float64, "same_kind"):
        raise TypeError(f"{name} must be real numbers, not {shown(given)}")
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, with {layout}, not {array.shape}")
    array = np.ascontiguousarray(array, np.float32 if np.can_cast(array.dtype, "f4") else "f8")
    return array if array.flags.aligned else array.copy()


def checked_bytes(given: Any, width: int) -> NDArray[np.uint8]:
    """Packed positions as an array that Rust can read, also from a table's column of rows."""
    if (array := np.asarray(given)).ndim == 1 and (array.dtype.kind in "OS" or not array.size):
        # NumPy would drop a row's last zeros from a list of bytes.
        column = array if array.dtype.kind == "O" else given
        rows = [memoryview(row) if isinstance(row, bytes) else row for row in column]
        array = np.array(rows) if rows else np.empty((0, width), np.uint8)
    if array.dtype.kind not in "iu":
        raise TypeError(f"packed positions must be integers, not {array.dtype}: {shown(given)}")
    if array.shape[1:] != (width,):
        raise ValueError(
            f"packed positions of these rules have the shape (n, {width}), not {array.shape}"
        )
    _check_count(len(array), "rows")
    if array.dtype != np.uint8 and (is_no_byte := array != array.astype(np.uint8)).any():
        row, column = np.unravel_index(is_no_byte.argmax(), array.shape)
        raise ValueError(f"packed positions are bytes, but row {row} holds {array[row, column]}")
    return np.ascontiguousarray(array, np.uint8)


def check_file(file: object, method: str) -> None:
    if not isinstance(file, str | os.PathLike) and not hasattr(file, method):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")


def checked_opening(opening: object) -> int:
    return integer("opening", opening, 0, limits.MAX_OPENING)
