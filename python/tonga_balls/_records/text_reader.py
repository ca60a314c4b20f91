"""Reading the text form, a section at a time. A fault costs no more than its section."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from tonga_balls._core.errors import shown
from tonga_balls._records import fields, text_values
from tonga_balls._records.source import Source, fault
from tonga_balls._records.text_game import TextGame, is_moves, parse
from tonga_balls._records.text_lines import FIELDS, Line, lines
from tonga_balls._records.transcript import Transcript


def games(source: Source) -> Iterator[Transcript | ValueError]:
    """Each game, or its fault. If JSON comes before any game, it stops there."""
    title: Line | None = None
    has_begun, is_known_version = False, True
    for rest in map(itemgetter(1), groupby(lines(source), attrgetter("section"))):
        first = next(rest)
        try:
            if first.field == "format":
                is_known_version = False
                version = parse(text_values.version, text_values.plain(_value(first)), first.number)
                fields.check_version(version, first.number)
                is_known_version = True
                title = _title(rest, has_begun) or title
            elif first.field != "game":
                title = _title(chain([first], rest), has_begun) or title
            else:
                has_begun = True
                if is_known_version:
                    yield from _game(first, rest, source)
        except ValueError as error:
            title = None
            yield error
    if title and not has_begun and source.peek_line() is None:
        yield fault(
            title.number,
            f"found no game, only text such as {shown(text_values.plain(title.value))}; "
            "a game starts with a line like 'Game: Tonga', or is a JSON object",
        )


def _value(line: Line) -> str:
    if line.fault:
        raise line.fault
    return line.value


def _game(first: Line, rest: Iterator[Line], source: Source) -> Iterator[Transcript]:
    game = TextGame(first.number, _value(first))
    for line in rest:
        try:
            game.add(line.number, line.field, _value(line))
        except ValueError:
            # What follows a whole game belongs to the next one, whose first line is damaged.
            if game.has_result() or (line.field not in FIELDS and game.is_over()):
                yield game.finish()
            raise
        if game.has_result() and source.may_wait:
            break
    yield game.finish()
    _title(rest, is_after_a_game=True)


def _title(section: Iterable[Line], is_after_a_game: bool) -> Line | None:
    """The first line with words. What belongs to a game is refused, not skipped."""
    first = None
    for line in section:
        if line.field == "tag" and not line.fault:
            continue
        words = text_values.plain(_value(line))
        if '"moves"' in words:
            raise fault(line.number, f"a JSON record starts with '{{', unlike {shown(words)}")
        if line.field in FIELDS or is_moves(words):
            what = f"{line.field.capitalize()}: {words}" if line.field else words
            raise fault(line.number, f"{shown(what)} must come after a line like 'Game: Tonga'")
        if is_after_a_game and not line.field and any(map(str.isalnum, words)):
            raise fault(line.number, f"expected a line like 'Game: Tonga', not {shown(words)}")
        first = first or (line if words else None)
    return first
