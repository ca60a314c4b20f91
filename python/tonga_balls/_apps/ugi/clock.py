"""Time management: turning the limits of a `go` command into a bot's budget."""

from dataclasses import replace
from typing import TypeVar

import tonga_balls as tb
from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_PUCT_SIMULATIONS, MAX_SECONDS, MAX_SIMULATIONS
from tonga_balls._native import level_simulations

_N = TypeVar("_N", int, float)

PLAYERS = ("p1", "p2", "p3", "p4")
_LIMITS = {"movetime", "nodes", "depth", "movestogo"} | {
    player + kind for player in PLAYERS for kind in ("time", "inc")
}
_OVERHEAD_MS = 3
"""Move overhead: the time that the pipes and the scheduler may take."""
_RESERVE_MS = 50


def limits_in(words: list[str]) -> dict[str, int]:
    """Words that the protocol does not have are skipped, as UCI asks."""
    limits = {"infinite": 1} if "infinite" in words else {}
    for name, number in zip(words, [*words[1:], ""], strict=False):
        if name in _LIMITS:
            if not number.removeprefix("-").isdecimal() or len(number) > 20:
                raise ValueError(f"{name} must be a whole number, not {shown(number)}")
            limits[name] = max(0, int(number))
    return limits


def seconds_for(state: tb.State, limits: dict[str, int]) -> float | None:
    """How long a search may take, with a reserve for the answer."""
    movetime = limits.get("movetime")
    if movetime is not None:
        movetime -= min(_OVERHEAD_MS, movetime // 4)
    times = [time for time in (movetime, _share(state, limits)) if time is not None]
    if not times or "infinite" in limits:
        return None
    return max(1e-4, min(min(times) / 1000, MAX_SECONDS))


def budgeted(bot: tb.Bot, game: tb.Game, limits: dict[str, int], seconds: float | None) -> tb.Bot:
    """The bot with these limits added to its own. It stops at the first that it reaches."""
    nodes = _nodes(limits)
    if isinstance(bot, tb.bots.MCTS | tb.bots.Expert) and limits:
        if "infinite" in limits:
            return replace(bot, simulations=MAX_SIMULATIONS, seconds=None)
        simulations = _least(bot.simulations, nodes)
        return replace(bot, simulations=simulations, seconds=_least(bot.seconds, seconds))
    # The session stops any other bot when its time is up.
    if nodes and isinstance(bot, tb.bots.PUCT):
        return replace(bot, simulations=_least(bot.simulations, nodes, MAX_PUCT_SIMULATIONS))
    if nodes and isinstance(bot, tb.bots.Level) and nodes < level_simulations(game, bot.n):
        return tb.bots.Expert(simulations=nodes)
    return bot


def _nodes(limits: dict[str, int]) -> int | None:
    """The most simulations that `nodes` and `depth` allow."""
    depth = 2 ** min(limits["depth"] + 4, 60) if "depth" in limits else None
    nodes = _least(limits.get("nodes"), depth)
    return None if nodes is None or "infinite" in limits else max(1, min(nodes, MAX_SIMULATIONS))


def _least(*limits: _N | None) -> _N | None:
    return min((limit for limit in limits if limit is not None), default=None)


def _share(state: tb.State, limits: dict[str, int]) -> float | None:
    """The mover's milliseconds for this move. Random playouts estimate how many moves remain."""
    mover = PLAYERS[state.to_move]
    if (left := limits.get(f"{mover}time")) is None:
        return None
    actions = tb.simulate(state, 64, seed=0, threads=1, keep=False).mean_length
    moves = min(actions / state.game.players + 2, limits.get("movestogo") or 1000)
    usable = left - _RESERVE_MS
    return min(usable / moves + limits.get(f"{mover}inc", 0), usable / 2) - _OVERHEAD_MS
