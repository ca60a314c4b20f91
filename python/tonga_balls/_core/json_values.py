"""JSON from strangers: bounded in depth, and held to a shape before it is used."""

import json
import textwrap
from collections import Counter
from typing import Any, NamedTuple, TypeVar

import msgspec

from tonga_balls._core.errors import ParseError, shown
from tonga_balls._core.limits import MAX_JSON_DEPTH
from tonga_balls._core.text import harmless

_MAX_DIGITS = 40
_TOO_DEEP = f"JSON may be nested at most {MAX_JSON_DEPTH} deep"
_T = TypeVar("_T")


class _Refusal(NamedTuple):
    """Stands in for a value that is ambiguous or too long, so that decoding still finds the end."""

    cause: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _Refusal:
    if len(fields := dict(pairs)) == len(pairs):
        return fields
    ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
    return _Refusal(f"the key {shown(key)} is given twice")


def _integer(text: str) -> int | _Refusal:
    return (
        int(text) if len(text) <= _MAX_DIGITS else _Refusal(f"the number {shown(text)} is too long")
    )


def _number(text: str) -> float:
    """Spreadsheets and data frames write 9 as 9.0, and to JSON they are one number."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_float=_number)
LINE_DECODER = msgspec.json.Decoder(dict[str, Any], float_hook=_number)
"""Quick, but it takes only a whole text, and keeps the last of two equal keys."""


def decode(text: str, at: int = 0) -> tuple[Any, int]:
    """The value that begins there, which has yet to be `checked`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, at)
    except RecursionError:
        raise ParseError(_TOO_DEEP) from None


def checked(value: _T) -> _T:
    level: list[Any] = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        for each in level:
            if isinstance(each, _Refusal):
                raise ParseError(each.cause)
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return value
        level = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    raise ParseError(_TOO_DEEP)


class Shape(msgspec.Struct, forbid_unknown_fields=True):
    """The base of an object's shape, if it may have no further keys."""


class EndingShape(Shape):
    """An early end, in a record file or a request. The record checks its reason."""

    reason: Any
    seat: int | None = None


def shaped(value: object, shape: type[_T]) -> _T:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ParseError(harmless(textwrap.shorten(str(error), 200))) from None
