"""Writing the text form."""

import json
import re

from tonga_balls._records.fields import describe_result, start_fields
from tonga_balls._records.transcript import Transcript

_MOVES_A_LINE = 6
_PLAIN_NAME = re.compile(r'[^\s",;#][^",;#]*(?<!\s)')


def heading(version: int) -> str:
    return f"Format: tonga-balls {version}\n"


def write(record: Transcript) -> str:
    game = record.start.game
    options = " ".join(f"{name}={_value(value)}" for name, value in game.options.items())
    lines = ["", f"Game: {type(game).__name__} {options}"]
    if record.names is not None:
        lines.append(f"Names: {', '.join(map(_quoted, record.names))}")
    for name, value in record.tags.items():
        lines.append(f"Tag: {_quoted(name, always='=' in name)} = {_quoted(value)}")
    start = start_fields(record.start)
    if "state" in start:
        lines.append(f"State: {start['state']}")
    if "board" in start:
        lines += ["Board:", *(f"  {' '.join(row)}" for row in start["board"].split("/"))]
    if "to_move" in start:
        lines.append(f"To move: {start['to_move']}")
    if "trays" in start:
        lines.append(f"Trays: {' / '.join(' '.join(map(str, tray)) for tray in start['trays'])}")
    lines.append("Moves:")
    moves = [f"{number:3}. {move!s:5}" for number, move in enumerate(record.moves, 1)]
    for first in range(0, len(moves), _MOVES_A_LINE):
        lines.append(" ".join(moves[first : first + _MOVES_A_LINE]).rstrip())
    if record.ending:
        reason, seat = record.ending
        lines.append(f"Ending: {reason}" + ("" if seat is None else f", seat {seat}"))
    lines.append(f"Result: {describe_result(record)}\n")
    return "\n".join(lines)


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _quoted(text: str, *, always: bool = False) -> str:
    if text.isprintable() and _PLAIN_NAME.fullmatch(text) and not always:
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())
