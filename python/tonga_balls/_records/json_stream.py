"""JSON objects one at a time, whether they stand a line each, indented, or in one huge array."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._core.limits import MAX_JSON_DEPTH
from tonga_balls._records import json_values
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
    line, has_more = source.line, True
    while True:
        try:
            end = json_values.end_of_value(source.text, source.at)
            text = source.text[source.at : end]
            fields = json_values.DECODER.decode(text)
        except json_values.RefusedError as error:
            raise fault(line, str(error)) from None
        except json.JSONDecodeError as error:
            # On the last line that has come, the object may only be unfinished.
            if end is None and has_more and "\n" not in text[error.pos :]:
                check_text(line, text[:200], len(text))
                has_more = source.more()
                continue
            check_text(line, text[: error.pos + 1], error.pos)
            check_decoded(line, text[: error.pos + 1])
            place = f"line {line + error.lineno - 1}, column {error.colno}"
            raise fault(line, f"this record is not valid JSON: {error.msg}: {place}") from None
        check_text(line, text, len(text))
        source.advance(source.at + len(text))
        return JsonObject(fields, text, line)


def _skip_object(source: Source) -> None:
    """Go on at the end of a broken object, or at the next line, no deeper, that opens one."""
    indent = source.at - source.text.rfind("\n", 0, source.at) - 1
    sibling = re.compile(rf"[ \t,]{{0,{indent}}}\{{|\]")
    with suppress(json_values.RefusedError):
        end = json_values.end_of_value(source.text, source.at)
        lines = source.text[source.at : end].split("\n")[1:]
        if end is not None and not any(map(sibling.match, lines)):
            return source.advance(end)
    source.skip_line()
    while (line := source.peek_line()) is not None and not sibling.match(line):
        source.skip_line()
