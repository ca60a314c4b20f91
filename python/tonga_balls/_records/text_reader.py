"""Reading the text form: sorting its lines into games, and each line into a field and a value."""

import csv
import re
from collections.abc import Iterator

from tonga_balls._core.errors import shown
from tonga_balls._core.record import Record
from tonga_balls._records import text_values, transcript
from tonga_balls._records.source import Source, check_text, fault
from tonga_balls._records.text_game import FIELDS, TextGame, is_moves, parse

# A title may well start with a bracket; JSON goes on with a key or an object.
_JSON_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*(?:["}]|\w+\s*:|\'|$))|\s*\[\s*(?:\]\s*)?$')
_FIELD = re.compile(r"\s*([^\W\d_]{2,20}(?:[ _-][^\W\d_]{1,20})?)(?:\s\d{1,9})?\s*:(.*)")
# As chess records write a field: [Date "2024.05.03"].
_TAG = re.compile(r'\s*\[(\w{2,40})\s+"(.*)"\]\s*')


def games(source: Source) -> Iterator[Record | ValueError]:
    """Each game, or its fault. If JSON comes before any game, it stops there."""
    game: TextGame | None = None
    title: tuple[int, str] | None = None
    # After a fault, lines are skipped until one of these fields.
    skip_to: tuple[str, ...] = ()
    has_begun = False
    while (line := source.peek_line()) is not None:
        if not has_begun and _JSON_START.match(line):
            return
        number, (name, value) = source.line, _field(line, has_begun)
        if game and name in ("format", "game") and not (game.in_comment and "}" in line):
            yield game.finish()
            game = None
        try:
            if skip_to and name not in skip_to:
                pass
            elif game:
                game.add(number, line, name, value)
            elif name == "format":
                check_text(number, line, len(line))
                skip_to = ("format",)
                version = parse(text_values.version, text_values.plain(value), number)
                transcript.check_version(version, number)
                skip_to = ()
            elif name == "game":
                has_begun, skip_to = True, ()
                check_text(number, line, len(line))
                game = TextGame(number, value)
            elif content := _title(number, line, name, has_begun):
                title = title or (number, content)
        except ValueError as error:
            # A field after a whole game belongs to the next one, whose first line is damaged.
            if game and name and game.is_whole():
                yield game.finish()
            yield error
            game, title, skip_to = None, None, skip_to or ("format", "game")
        source.skip_line()
        if game and source.may_wait and game.is_whole():
            yield game.finish()
            game = None
    if game:
        yield game.finish()
    elif title and not has_begun:
        yield fault(
            title[0],
            f"found no game, only text such as {shown(title[1])}; "
            "a game starts with a line like 'Game: Tonga', or is a JSON object",
        )


def _field(line: str, may_be_tag: bool) -> tuple[str, str]:
    """A line's field and its value. A line without a field is all value."""
    if line.startswith('"') and '":' not in line and len(line) < csv.field_size_limit():
        # A sheet puts a cell in quotes if it has a comma.
        delimiter = line[line.rfind('"') + 1 :][:1]
        cells = next(csv.reader([line], delimiter=delimiter if delimiter in (";", "\t") else ","))
        line = ",".join(cells)
    found = (":" in line and _FIELD.match(line)) or (
        "[" in line and (may_be_tag or "[Game " in line) and _TAG.fullmatch(line)
    )
    if found:
        return found[1].lower().replace(" ", "_").replace("-", "_"), found[2]
    return "", line


def _title(number: int, line: str, name: str, is_after_a_game: bool) -> str:
    """The words of a line outside any game. What belongs to a game is refused, not skipped."""
    check_text(number, line, len(line))
    content = text_values.plain(line)
    if '"moves"' in content:
        raise fault(number, f"a JSON record starts with '{{', unlike {shown(content)}")
    if name in FIELDS or is_moves(content):
        raise fault(number, f"{shown(content)} must come after a line like 'Game: Tonga'")
    if is_after_a_game and not name and any(map(str.isalnum, content)):
        raise fault(number, f"expected a line like 'Game: Tonga', not {shown(content)}")
    return content
