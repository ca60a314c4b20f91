"""JSON objects one at a time, whether they stand a line each, indented, or in one huge array."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_JSON_DEPTH, MAX_RECORD_LENGTH
from tonga_balls._records import json_values
from tonga_balls._records.source import Source, fault, too_long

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


def objects(source: Source) -> Iterator[JsonObject]:
    array_line: int | None = None
    while char := _next_character(source):
        if char == "{":
            yield _take_one_line(source) or _take_object(source)
        elif char == "#" or (char == "`" and (source.peek_line() or "").startswith("```")):
            source.take_line()
        elif char == ("[" if array_line is None else "]"):
            array_line = source.line if char == "[" else None
            source.advance(source.at + 1)
        else:
            found = shown(source.peek_line() or "")
            raise fault(source.line, f"expected a game as a JSON object, not {found}")
    if array_line is not None:
        raise fault(array_line, "this array is never closed: the file is cut short")


def _next_character(source: Source) -> str:
    while True:
        space = _SPACE.match(source.text, source.at)
        source.advance(space.end() if space else source.at)
        if source.at < len(source.text) or not source.more():
            return source.text[source.at : source.at + 1]


def _take_one_line(source: Source) -> JsonObject | None:
    """The quick way, for a good object on a short line with too few brackets to be too deep."""
    end = source.text.find("\n", source.at, source.at + _SHORT_LINE)
    line = source.text[source.at : max(end, source.at)]
    if line.count("{") + line.count("[") > MAX_JSON_DEPTH:
        return None
    try:
        fields, length = json_values.DECODER.raw_decode(line)
    except ValueError:
        return None
    source.at += length
    return JsonObject(fields, line[:length], source.line)


def _take_object(source: Source) -> JsonObject:
    line = source.line
    try:
        while (end := json_values.end_of_value(source.text, source.at)) is None:
            if len(source.text) - source.at > MAX_RECORD_LENGTH or not source.more():
                break
        text = source.text[source.at : end]
        fields = json_values.DECODER.decode(text)
    except json.JSONDecodeError as error:
        # What was read of an endless record is broken only because it stops.
        if len(text) > MAX_RECORD_LENGTH and "\n" not in text[error.pos :]:
            raise too_long(line, text) from None
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        raise fault(line, f"this record is not valid JSON: {error.msg}: {place}") from None
    except json_values.RefusedError as error:
        raise fault(line, str(error)) from None
    if len(text) > MAX_RECORD_LENGTH:
        raise too_long(line, text)
    source.advance(source.at + len(text))
    return JsonObject(fields, text, line)
