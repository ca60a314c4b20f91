"""What a `go` line allows a search to spend."""

from dataclasses import replace

import tonga_balls as tb
from tonga_balls._core.errors import shown
from tonga_balls._core.fen import seat_name
from tonga_balls._core.limits import MAX_SECONDS, MAX_SIMULATIONS
from tonga_balls._search.bots import SearchingBot

_LIMITS = {"movetime", "nodes", "depth", "movestogo"} | {
    seat_name(seat) + kind for seat in range(4) for kind in ("time", "inc")
}
_OVERHEAD_MS = 3
"""For each move, kept back for the pipes and the scheduler."""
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


def budgeted(bot: tb.Bot, state: tb.State, limits: dict[str, int]) -> tb.Bot:
    """The bot under these limits and its own, of which the first reached stops it."""
    if not isinstance(bot, SearchingBot) or not limits:
        return bot
    if "infinite" in limits:
        return replace(bot, simulations=MAX_SIMULATIONS, seconds=None)
    depth = 2 ** min(limits["depth"] + 4, 60) if "depth" in limits else None
    nodes = [n for n in (bot.simulations, limits.get("nodes"), depth) if n is not None]
    own = bot.seconds and 1000 * bot.seconds
    times = [t for t in (own, limits.get("movetime"), _share(state, limits)) if t is not None]
    return replace(
        bot,
        simulations=max(1, min(*nodes, MAX_SIMULATIONS)) if nodes else None,
        seconds=max(1e-4, min(min(times) / 1000, MAX_SECONDS)) if times else None,
    )


def _share(state: tb.State, limits: dict[str, int]) -> float | None:
    """Milliseconds of the mover's clock: an even share for the moves that random games leave it."""
    mover = seat_name(state.to_move)
    if (left := limits.get(f"{mover}time")) is None:
        return None
    actions = tb.simulate(state, 64, seed=0, threads=1, keep=False).mean_length
    moves = min(actions / state.game.players + 2, limits.get("movestogo") or 1000)
    usable = left - _RESERVE_MS
    return min(usable / moves + limits.get(f"{mover}inc", 0), usable / 2) - _OVERHEAD_MS
