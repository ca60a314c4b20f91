"""The lines of the text form, normalized: each is a field and a value, and has no comment left."""

import csv
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from tonga_balls._core.limits import MAX_RECORD_LENGTH
from tonga_balls._native import is_plain_moves
from tonga_balls._records.source import Source, check_text, fault
from tonga_balls._records.text_values import plain, without_comment

FIELDS = (
    "format",
    "game",
    "names",
    "board",
    "to_move",
    "trays",
    "seed",
    "state",
    "moves",
    "ending",
    "result",
)

# Fields that change nothing in a game become tags. Any other, such as "Size", is refused.
_REMARKS = re.compile(
    r"(utc|event|end|start)?_?(date|time)|time_?control|event|site|round|table|place|location|link"
    r"|annotator|comments?|notes?|source|title|opening|eco|termination|ply_?count"
    r"|(white|black)_?(elo|title|rating)"
)
# A title may well start with a bracket; JSON goes on with a key or an object.
_JSON_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*(?:["}]|\w+\s*:|\'|$))|\s*\[\s*(?:\]\s*)?$')
_FIELD = re.compile(r"\s*([^\W\d_]{2,20}(?:[ _-][^\W\d_]{1,20})?)(?:\s\d{1,9})?\s*:(.*)")
# As chess records write a field: [Date "2024.05.03"].
_TAG = re.compile(r'\s*\[(\w{2,40})\s+"(.*)"\]\s*')
_DAMAGED_HEADER = re.compile(
    r"\W{0,9}(\w{1,9}\W{0,9})?(tonga|taiji|balls|collecto)\b", re.IGNORECASE
)
_COMMENT = re.compile(r"#.*|\{[^}]*\}|(\{.*)|^```.*")
# A field as the writer makes it, with its board or its moves below. It needs no normalizing.
_WRITTEN = re.compile(
    r"\n?(?:(Game|Names|Result):([^\n#\0]{1,200})\n"
    r"|(Board):(\n(?: [ .roygbvcpw]{1,30}\n){1,11})"
    r"|(Moves):(\n(?: [ a-k0-9,.LRUDps]{1,200}\n){0,64}))"
)
_MAX_LEADING_TAGS = 100
_SHEET_ERROR = re.compile(r"(#N/A|#[A-Z/0]{3,5}[!?])[,;\t]")


class Line(NamedTuple):
    section: int
    """0 for the title. Each format line and each first line of a game begins another."""
    number: int
    field: str
    """Empty for moves, the rows of a board, and a title's words."""
    value: str
    """A board or moves as the writer makes them come whole, with the lines below the field."""
    fault: ValueError | None = None


def lines(source: Source) -> Iterator[Line]:
    """Every line. If JSON comes before any game, it stops there.

    A paragraph of tags that runs into a game's first line comes after that line.
    """
    tags: list[Line] = []
    is_after_a_gap = True
    for line in _normalized(source):
        if line.field == "tag" and (tags or is_after_a_gap) and len(tags) < _MAX_LEADING_TAGS:
            tags.append(line)
            continue
        if tags and line.field == "game" and line.number == tags[-1].number + 1:
            yield line
            yield from (tag._replace(section=line.section) for tag in tags)
        else:
            yield from (*tags, line)
        tags, is_after_a_gap = [], line.field == "format" or not (line.field or line.value.strip())
    yield from tags


def _normalized(source: Source) -> Iterator[Line]:
    section = length = open_comment = 0
    has_begun = False
    while True:
        if has_begun and not open_comment and (written := _WRITTEN.match(source.text, source.at)):
            group = written.lastindex or 0
            field, value = written[group - 1].lower(), written[group]
            length = len(value) + length * (field != "game")
            if length < MAX_RECORD_LENGTH:
                section += field == "game"
                number = source.line + (source.text[source.at] == "\n")
                source.advance(written.end())
                yield Line(section, number, field, value)
                continue
        if (text := source.peek_line()) is None:
            break
        if not has_begun and _JSON_START.match(text):
            return
        number = source.line
        source.skip_line()
        is_plain = has_begun and not open_comment and is_plain_moves(text)
        field, value = ("", text) if is_plain else _field(text, has_begun)
        if open_comment and "}" in text:
            field, value, open_comment = "", text.partition("}")[2], 0
        elif field in ("format", "game"):
            if open_comment:
                yield _unclosed(section, open_comment)
            section, length, open_comment = section + 1, 0, 0
            has_begun |= field == "game"
        elif open_comment:
            field = value = ""
        length = length * has_begun + len(text.strip())
        try:
            check_text(number, text, max(length, len(text)))
            if has_begun and value and not is_plain and (found := _SHEET_ERROR.match(text)):
                # As a comment, it would hide the row's move.
                raise fault(number, f"this row starts with a spreadsheet's error, {found[1]}")
        except ValueError as error:
            yield Line(section, number, field, "", error)
            continue
        if is_plain:
            pass
        elif _REMARKS.fullmatch(field):
            field, value = "tag", _as_tag(text, value)
        elif has_begun and field in ("", "moves"):
            open_comment = open_comment or number * any(_COMMENT.findall(value))
            value = _COMMENT.sub(" ", value)
        else:
            value = without_comment(value)
        is_unknown = has_begun and not is_plain and field not in (*FIELDS, "tag", "white", "black")
        if is_unknown and _DAMAGED_HEADER.match(f"{field} {value}"):
            section, field, value = section + 1, "", text
        yield Line(section, number, field, value)
    if open_comment:
        yield _unclosed(section, open_comment)


def _as_tag(line: str, value: str) -> str:
    """A field such as `Date: 3 May` in the form of the field `Tag`."""
    if bracketed := _TAG.fullmatch(line):
        name, value = bracketed[1], re.sub(r'\\(["\\])', r"\1", value)
    else:
        # "Cup #3" and a link's fragment are no comments.
        name, value = line.partition(":")[0].strip('" \t'), plain(re.split(r"\s#\s", value)[0])
    return " = ".join(json.dumps(text, ensure_ascii=False) for text in (name, value))


def _unclosed(section: int, number: int) -> Line:
    return Line(section, number, "moves", "", fault(number, "this comment's '{' is never closed"))


def _field(line: str, has_begun: bool) -> tuple[str, str]:
    """A line's field and its value. A line without a field is all value."""
    if line.startswith('"') and '":' not in line and len(line) < csv.field_size_limit():
        # A sheet puts a cell in quotes if it has a comma.
        delimiter = line[line.rfind('"') + 1 :][:1]
        cells = next(csv.reader([line], delimiter=delimiter if delimiter in (";", "\t") else ","))
        line = ",".join(cells)
    found = (":" in line and _FIELD.match(line)) or ("[" in line and _TAG.fullmatch(line))
    if found:
        field = found[1].lower().replace(" ", "_").replace("-", "_")
        if has_begun or found.re is _FIELD or field == "game" or _REMARKS.fullmatch(field):
            return field, found[2]
    return "", line
