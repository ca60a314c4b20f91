"""The values of the text form's fields. Each function raises `ValueError` with the cause."""

import json
import re
from contextlib import suppress
from functools import lru_cache

from tonga_balls._core.errors import shown
from tonga_balls._core.games import build_game, typed_head_start
from tonga_balls._native import Game

_BEFORE_COMMENT = re.compile(r'[^"#]*(?:"[^"\\]*(?:\\.?[^"\\]*)*"?[^"#]*)*')
_GAME = re.compile(r"(?:merry\s+)?(\w+)[\s,;(]*(.*)")
_OPTION = re.compile(r"""(\w+)\s*[=:]\s*["'\u201c\u2018]?([\w-]+)["'\u201d\u2019]?[\s,;)]*""")
_HEAD_START = re.compile(r"head[ _-]?start\s*[=:]\s*([(\[][^)\]]*[)\]]|none|[^a-z]*)[\s,;)]*")
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_TAG = re.compile(rf'\s*(?:({_STRING})\s*|(?![\s"])([^=]*))=\s*+(?:({_STRING})[\s,;]*|(?!")(.*))')
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NAME = re.compile(rf'\s*(?:({_STRING})\s*|(?![\s"])([^,;\t]*))([,;\t]|$)')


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
        value: object
        if option := _HEAD_START.match(rest, at):
            key, value = "head_start", typed_head_start(option[1].strip("\"' ,;\t"))
        elif option := _OPTION.match(rest, at):
            key, word = option.groups()
            value = number(word) if word.isdecimal() else _SWITCHES.get(word, word)
        else:
            raise ValueError(f"expected an option like size=7, not {shown(rest[at:])}")
        if key in options:
            raise ValueError(f"the option {shown(key)} is given twice")
        options[key], at = value, option.end()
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


def tag(text: str) -> tuple[str, str]:
    if found := _TAG.fullmatch(text):
        with suppress(ValueError):
            name = json.loads(found[1]) if found[1] else found[2].strip()
            return name, json.loads(found[3]) if found[3] else plain(found[4])
    raise ValueError(f"expected a tag like 'Date = 2026-12-29', not {shown(text.strip())}")


def trays(text: str) -> list[list[int]]:
    return [[number(count) for count in tray.replace(",", " ").split()] for tray in text.split("/")]
