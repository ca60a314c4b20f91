"""JSON from strangers: bounded in depth, and held to a shape before it is used."""

import json
import re
import textwrap
from typing import Any, TypeVar

import msgspec

from tonga_balls._core.errors import ParseError, shown
from tonga_balls._core.limits import MAX_JSON_DEPTH
from tonga_balls._core.text import harmless

_TO_NEXT_BRACKET = re.compile(r'[^"{}[\]]*(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*"[^"{}[\]]*)*')
_LONGEST_NUMBER = 40
_T = TypeVar("_T")


class RefusedError(ValueError):
    """Valid JSON that is too deep, or ambiguous."""


def end_of_value(text: str, at: int) -> int | None:
    """Where the object or array that opens at `at` closes; None if it does not.

    Call this before decoding: the decoder recurses, and deep input would exhaust the stack.
    """
    depth = 0
    while found := _TO_NEXT_BRACKET.match(text, at):
        at = found.end() + 1
        char = text[at - 1 : at]
        if char in ("", '"'):
            break
        depth += 1 if char in "{[" else -1
        if depth <= 0:
            return at
        if depth > MAX_JSON_DEPTH:
            raise RefusedError(f"JSON may be nested at most {MAX_JSON_DEPTH} deep")
    return None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise RefusedError(f"the key {shown(key)} is given twice")
        fields[key] = value
    return fields


def _integer(text: str) -> int:
    if len(text) > _LONGEST_NUMBER:
        raise RefusedError(f"the number {shown(text)} is too long")
    return int(text)


def _number(text: str) -> float:
    """Spreadsheets and data frames write 9 as 9.0, and to JSON they are one number."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_float=_number)


class Shape(msgspec.Struct, forbid_unknown_fields=True):
    """The base of an object's shape, if it may have no further keys."""


def shaped(value: object, shape: type[_T]) -> _T:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ParseError(harmless(textwrap.shorten(str(error), 200))) from None
