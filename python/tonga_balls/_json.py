"""JSON from strangers: bounded in depth, and held to a shape before it is used."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from tonga_balls._errors import shown
from tonga_balls._limits import MAX_JSON_DEPTH

_TO_NEXT_BRACKET = re.compile(r'[^"{}[\]]*(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*"[^"{}[\]]*)*')
_LONGEST_NUMBER = 40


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


@dataclass(frozen=True)
class Object:
    """The shape of an object. An optional key may also be null."""

    required: Mapping[str, Shape]
    optional: Mapping[str, Shape] = field(default_factory=dict)
    others: bool = False


# A type, a list of one shape for an array of such items, or a tuple of alternatives.
Shape: TypeAlias = "type | Object | list[Shape] | tuple[Shape, ...]"

_WORDS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "an array",
    dict: "an object",
    type(None): "null",
}


class ShapeError(ValueError):
    def __init__(self, path: tuple[str | int, ...], problem: str) -> None:
        steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        super().__init__(f"{steps.lstrip('.') or 'the JSON value'} {problem}")
        self.keys = [step for step in path if isinstance(step, str)]


def check(value: Any, shape: Shape, path: tuple[str | int, ...] = ()) -> None:
    kind = type(value)
    if kind is dict and isinstance(shape, Object):
        _check_object(value, shape, path)
    elif kind is list and isinstance(shape, list):
        [wanted] = shape
        for index, item in enumerate(value):
            if type(item) is not wanted:
                check(item, wanted, (*path, index))
    elif kind is not shape:
        check(value, _choice_for(value, shape, path), path)


def _choice_for(value: Any, shape: Shape, path: tuple[str | int, ...]) -> Shape:
    choices = shape if isinstance(shape, tuple) else (shape,)
    for choice in choices:
        if _kind(choice) is type(value):
            return choice
    wanted = " or ".join(_WORDS[_kind(choice)] for choice in choices)
    wanted = wanted.replace(f"{_WORDS[int]} or {_WORDS[float]}", _WORDS[float])
    raise ShapeError(path, f"must be {wanted}, not {shown(value)}")


def _kind(shape: Shape) -> type:
    if isinstance(shape, type):
        return shape
    return dict if isinstance(shape, Object) else list


def _check_object(value: dict[str, Any], shape: Object, path: tuple[str | int, ...]) -> None:
    for key, item in value.items():
        wanted = shape.required.get(key) or shape.optional.get(key)
        if wanted is None:
            if not shape.others:
                known = ", ".join([*shape.required, *shape.optional])
                raise ShapeError(path, f"has the unknown key {shown(key)}; its keys are {known}")
        elif type(item) is not wanted and (item is not None or key in shape.required):
            check(item, wanted, (*path, key))
    for key in shape.required:
        if key not in value:
            raise ShapeError(path, f"lacks the key {key!r}")
