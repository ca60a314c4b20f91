"""JSON objects one at a time, whether they stand a line each, indented, or in one huge array."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from tonga_balls._core import json_values
from tonga_balls._core.errors import ParseError, shown
from tonga_balls._core.limits import MAX_JSON_DEPTH, MAX_RECORD_LENGTH
from tonga_balls._records.source import Source, check_decoded, check_text, fault

_SPACE = re.compile(r"[\s,]*")
_SHORT_LINE = 4096
_T = TypeVar("_T")


@dataclass(slots=True)
class JsonObject:
    fields: dict[str, Any]
    text: str
    line: int

    def line_of(self, *landmarks: str) -> int:
        """The line of the last of these keys or strings, each looked for after the one before."""
        at = 0
        for landmark in landmarks:
            at = max(at, self.text.find(json.dumps(landmark), at) + 1)
        return self.line + self.text.count("\n", 0, at)

    def shaped(self, shape: type[_T]) -> _T:
        try:
            return json_values.shaped(self.fields, shape)
        except ValueError as error:
            keys = re.findall(r"\.([\w-]+)", str(error).partition("`$")[2])
            raise fault(self.line_of(*keys), str(error)) from None


def objects(source: Source) -> Iterator[JsonObject | ValueError]:
    """Each object, or its fault."""
    array_line: int | None = None
    while char := _next_character(source):
        if char == "{":
            try:
                yield _take_one_line(source) or _take_object(source)
            except ValueError as error:
                yield error
                _skip_object(source)
        elif char == ("[" if array_line is None else "]"):
            array_line = source.line if char == "[" else None
            source.advance(source.at + 1)
        else:
            line = source.peek_line() or ""
            if not line.startswith(("#", "```")):
                yield fault(source.line, f"expected a game as a JSON object, not {shown(line)}")
            source.skip_line()
    if array_line is not None:
        yield fault(array_line, "this array is never closed: the file is cut short")


def _next_character(source: Source) -> str:
    while True:
        space = _SPACE.match(source.text, source.at)
        source.advance(space.end() if space else source.at)
        if source.at < len(source.text) or not source.more():
            return source.text[source.at : source.at + 1]


def _take_one_line(source: Source) -> JsonObject | None:
    """An object that fills a line, with too few brackets to be too deep and no key given twice."""
    end = source.text.find("\n", source.at, source.at + _SHORT_LINE)
    line = source.text[source.at : max(end, source.at)]
    if line.count("{") + line.count("[") > MAX_JSON_DEPTH:
        return None
    try:
        fields = json_values.LINE_DECODER.decode(line)
    except (ValueError, msgspec.DecodeError):
        return None
    inner = sum(len(value) for value in fields.values() if isinstance(value, dict))
    if line.count(":") != len(fields) + inner:
        return None
    source.at = end
    return JsonObject(fields, line, source.line)


def _take_object(source: Source) -> JsonObject | ValueError:
    """An object in any layout. It raises only if it cannot find the object's end."""
    line, has_more = source.line, True
    while True:
        text = source.text[source.at : source.at + MAX_RECORD_LENGTH + 1]
        try:
            fields, end = json_values.decode(text)
            break
        except ParseError as error:
            raise fault(line, str(error)) from None
        except json.JSONDecodeError as error:
            # On the last line that has come, the object may only be unfinished.
            if has_more and "\n" not in text[error.pos :]:
                check_text(line, text[:200], len(text))
                has_more = source.more()
                continue
            check_text(line, text[: error.pos + 1], error.pos)
            check_decoded(line, text[: error.pos + 1])
            place = f"line {line + error.lineno - 1}, column {error.colno}"
            raise fault(line, f"this record is not valid JSON: {error.msg}: {place}") from None
    check_text(line, text[:end], end)
    source.advance(source.at + end)
    try:
        return JsonObject(json_values.checked(fields), text[:end], line)
    except ParseError as error:
        return fault(line, str(error))


def _skip_object(source: Source) -> None:
    """Go on at the next line, no deeper than a broken object, that opens one."""
    indent = source.at - source.text.rfind("\n", 0, source.at) - 1
    sibling = re.compile(rf"[ \t,]{{0,{indent}}}\{{|\]")
    source.skip_line()
    while (line := source.peek_line()) is not None and not sibling.match(line):
        source.skip_line()
