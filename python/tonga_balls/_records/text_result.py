"""How a game of the text form ended, as its result and any words for an early end say."""

import re
from typing import NamedTuple

from tonga_balls._core.errors import shown
from tonga_balls._core.values import Ending, Reason
from tonga_balls._native import Tonga, early_outcome
from tonga_balls._records.transcript import Transcript

_REASONS: dict[Reason, str] = {
    "resignation": r"resign(?:s|ed|ation)?|gives up|gave up",
    "time": r"time\s?out|times out|timed out|(?:(?:loses|lost) )?on time|time(?: forfeit)?",
    "forfeit": r"forfeit(?:s|ed)?|abandon(?:s|ed)?",
    "agreement": r"(?:draw )?agreed(?: draw)?|(?:draw by )?agreement",
}
REASON = re.compile(
    rf"(?<![^\s,;.(])(?:by )?(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _REASONS.items())})\b",
    re.IGNORECASE,
)
_SCORES = re.compile(r"(?<![\w.])\d{1,9}(?:\s*[-\u2013\u2014:]\s*\d{1,9}){1,9}(?!\w)")
_SEATS = re.compile(r"seats?\s*(\d(?:(?:\s*,\s*|\s+)(?:and\s+)?\d){0,9})")
_VERDICT = re.compile(r"(?:\s|^)(?:wins?|won|draws?|drawn)$")
_MARKS = " ,;.()"


class Stated(NamedTuple):
    """Each is `None` where the text does not say."""

    scores: list[int] | None = None
    winners: list[int] | None = None
    reason: Reason | None = None
    leaver: int | None = None
    is_abandoned: bool = False
    """Unlike other words for a forfeit, this one does not blame the mover if it names nobody."""


def stated(text: str, record: Transcript) -> Stated:
    """From words like `21-20, Ana wins`, `1-0`, `White wins on time` or `Boris resigns`."""
    text = " ".join(text.lower().split())
    if text in ("unfinished", "*"):
        return Stated()
    reason = leaver = scores = None
    is_abandoned = False
    # A name may hold a word such as "time".
    if not _called(_VERDICT.sub("", _SCORES.sub("", text).strip(_MARKS)), record):
        for found in list(REASON.finditer(text))[-1:]:
            reason = next(each for each in _REASONS if found[each])
            is_abandoned = "abandon" in found[0]
            text = f"{text[: found.start()].strip(_MARKS)} {text[found.end() :]}".strip(_MARKS)
    is_chess = (reason or not record.final.is_over) or text != "{}-{}".format(*record.final.scores)
    if text in ("1-0", "0-1") and record.start.game.players == 2 and is_chess:
        return Stated(None, [int(text[2])], reason)
    if text in ("1/2-1/2", "½-½"):
        text = "draw"
    if numbers := _SCORES.search(text):
        scores = [int(score) for score in re.findall(r"\d+", numbers[0])]
        text = f"{text[: numbers.start()]} {text[numbers.end() :]}"
    who = text.strip(_MARKS)
    if reason not in (None, "agreement") and who and not _VERDICT.search(who):
        leaver, *others = _seats(who.removeprefix("by "), record)
        if others:
            raise ValueError(f"only one seat can leave a game, not {shown(who)}")
        who = ""
    if not (who or scores or reason):
        raise ValueError("the result is empty; write it like '21-20, seat 0 wins' or 'unfinished'")
    return Stated(scores, _winners(who, record) if who else None, reason, leaver, is_abandoned)


def ending(statements: list[Stated], record: Transcript) -> Ending | None:
    """The seat that left is the one named, or else the one that fits the winners, or the mover."""
    reasons = {each.reason for each in statements if each.reason}
    leavers = {each.leaver for each in statements if each.leaver is not None}
    if not reasons or record.final.is_over:
        return None
    if len(reasons) > 1 or len(leavers) > 1:
        raise ValueError("the game is said to end in two different ways")
    reason, final = reasons.pop(), record.final
    if reason == "agreement" or leavers:
        return reason, next(iter(leavers), None)
    winners = [tuple(sorted(each.winners)) for each in statements if each.winners is not None]
    if not winners and any(each.is_abandoned for each in statements):
        return None
    fitting = [
        seat
        for seat in range(final.game.players)
        if all(each == early_outcome(final, reason, seat).winners for each in winners)
    ]
    if final.to_move in fitting or not fitting:
        return reason, final.to_move
    if len(fitting) > 1:
        raise ValueError(f"say who left the game, as in 'Ending: {reason}, seat {fitting[0]}'")
    return reason, fitting[0]


def _winners(verdict: str, record: Transcript) -> list[int]:
    if verdict in ("draw", "drawn", "tie"):
        outcome = record.outcome
        shared = outcome is not None and len(outcome.winners) > 1
        return list(outcome.winners if outcome and shared else range(record.start.game.players))
    return _seats(_VERDICT.sub("", verdict), record)


def _seats(who: str, record: Transcript) -> list[int]:
    if seats := _SEATS.fullmatch(who):
        return [int(seat) for seat in re.findall(r"\d", seats[1])]
    if len(called := _called(who, record)) > 1:
        raise ValueError(f"{shown(who)} could be more than one player; name the seat instead")
    if not called:
        raise ValueError(
            f"cannot read the result, as {shown(who)} is no player; "
            "write it like '21-20, seat 0 wins', 'Ana resigns', 'draw' or 'unfinished'"
        )
    return list(called)


def _called(who: str, record: Transcript) -> set[int]:
    called = {seat for seat, name in enumerate(record.names or ()) if who and name.lower() == who}
    if isinstance(record.start.game, Tonga) and who in ("white", "black"):
        called.add(("white", "black").index(who))
    return called
