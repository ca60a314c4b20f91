"""The values of the text form's fields. Each function raises `ValueError` with the cause."""

import json
import re
from functools import lru_cache

from tonga_balls._core.errors import shown
from tonga_balls._core.games import build_game
from tonga_balls._native import Game, Tonga
from tonga_balls._records.transcript import Transcript

_BEFORE_COMMENT = re.compile(r'[^"#]*(?:"[^"\\]*(?:\\.?[^"\\]*)*"?[^"#]*)*')
_GAME = re.compile(r"(?:merry\s+)?(\w+)[\s,;(]*(.*)")
_OPTION = re.compile(r"""(\w+)\s*[=:]\s*["'\u201c\u2018]?([\w-]+)["'\u201d\u2019]?[\s,;)]*""")
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NAME = re.compile(r'\s*(?:("[^"\\]*(?:\\.[^"\\]*)*")\s*|(?![\s"])([^,;\t]*))([,;\t]|$)')
_SCORES = re.compile(r"(?<![\w.])\d{1,9}(?:\s*[-\u2013\u2014:]\s*\d{1,9}){1,9}(?!\w)")
_SEATS = re.compile(r"seats?\s*(\d(?:(?:\s*,\s*|\s+)(?:and\s+)?\d){0,9})")
_VERDICT = re.compile(r"(?:\s|^)(?:wins?|won|draws?|drawn)$")


def without_comment(line: str) -> str:
    """Markdown's fences count as comments, since games get copied from chats and forums."""
    if line.startswith("```"):
        return ""
    kept = _BEFORE_COMMENT.match(line) if "#" in line else None
    return line if kept is None else kept[0]


def plain(value: str) -> str:
    """Without the empty cells that a sheet puts around it."""
    value = value.strip().strip(",;\t ")
    return value[1:-1] if value.count('"') == 2 and value[0] == value[-1] == '"' else value


def number(text: str) -> int:
    if not re.fullmatch(r"\d{1,20}", text):
        raise ValueError(f"expected a whole number, not {shown(text)}")
    return int(text)


def seat(text: str) -> int:
    return number(text.lower().removeprefix("seat").strip())


def version(text: str) -> int:
    found = re.fullmatch(r"(?:tonga.balls\s*)?(?:v|version\s*)?(\d{1,9})", text.lower())
    if found is None:
        raise ValueError(f"expected a format like 'tonga-balls 1', not {shown(text)}")
    return int(found[1])


@lru_cache(maxsize=16)
def game(text: str) -> Game:
    found = _GAME.fullmatch(text.lower())
    if found is None:
        raise ValueError(f"expected Tonga, Taiji or Balls, not {shown(text)}")
    name, rest = found[1], found[2].removeprefix(")")
    build_game(name, {})
    options: dict[str, object] = {}
    at = 0
    while at < len(rest):
        option = _OPTION.match(rest, at)
        if option is None:
            raise ValueError(f"expected an option like size=7, not {shown(rest[at:])}")
        key, value = option.groups()
        if key in options:
            raise ValueError(f"the option {shown(key)} is given twice")
        options[key] = number(value) if value.isdecimal() else _SWITCHES.get(value, value)
        at = option.end()
    return build_game(name, options)


def names(text: str, game: Game) -> list[str]:
    found = _names(text)
    # A sheet fills its rows up with empty cells.
    for end in (-1, 0):
        while len(found) > game.players and not found[end]:
            del found[end]
    if len(found) == 1:
        found = re.split(r"\s+(?:v|vs|versus|-)\.?\s+", found[0], flags=re.IGNORECASE)
    return found


def _names(text: str) -> list[str]:
    if '"' not in text and ";" not in text and "\t" not in text:
        return [name.strip() for name in text.split(",")]
    found: list[str] = []
    at = 0
    while name := _NAME.match(text, at):
        try:
            found.append(json.loads(name[1]) if name[1] else name[2].strip())
        except ValueError:
            break
        if not name[3]:
            return found
        at = name.end()
    raise ValueError(f"a name in quotes must be a whole JSON string, unlike {shown(text[at:])}")


def trays(text: str) -> list[list[int]]:
    return [[number(count) for count in tray.replace(",", " ").split()] for tray in text.split("/")]


def result(text: str, record: Transcript) -> tuple[list[int] | None, list[int] | None]:
    """The scores and the winning seats, each None where the text does not state it."""
    text = " ".join(text.lower().split())
    if text in ("unfinished", "*"):
        return None, None
    if text in ("1/2-1/2", "½-½"):
        text = "draw"
    if (
        text in ("1-0", "0-1")
        and record.start.game.players == 2
        and record.final.scores != (int(text[0]), int(text[2]))
    ):
        # As in chess, where these name the winner.
        return None, [int(text[2])]
    scores = None
    if found := _SCORES.search(text):
        scores = [int(score) for score in re.findall(r"\d+", found[0])]
        verdict = f"{text[: found.start()]} {text[found.end() :]}".strip(" ,;.()")
        if not verdict:
            return scores, None
    else:
        verdict = text.strip(" .")
    return scores, _winners(verdict, record)


def _winners(verdict: str, record: Transcript) -> list[int]:
    game = record.start.game
    if verdict in ("draw", "drawn", "tie"):
        outcome = record.final.outcome
        shared = outcome is not None and len(outcome.winners) > 1
        return list(outcome.winners if outcome and shared else range(game.players))
    who = _VERDICT.sub("", verdict)
    if seats := _SEATS.fullmatch(who):
        return [int(seat) for seat in re.findall(r"\d", seats[1])]
    called = {seat for seat, name in enumerate(record.names or ()) if name.lower() == who}
    if isinstance(game, Tonga) and who in ("white", "black"):
        called.add(("white", "black").index(who))
    if len(called) > 1:
        raise ValueError(f"{shown(who)} could be more than one player; name the seat instead")
    if not called:
        raise ValueError(
            f"cannot read the result {shown(verdict)}; "
            "write it like '21-20, seat 0 wins', 'draw' or 'unfinished'"
        )
    return list(called)
