"""Writing the text form."""

import json
import re

from tonga_balls._records.fields import VERSION, describe_result, start_fields
from tonga_balls._records.transcript import Transcript

HEADING = f"Format: tonga-balls {VERSION}\n"
_MOVES_A_LINE = 6
_PLAIN_NAME = re.compile(r'[^\s",;#][^",;#]*(?<!\s)')


def write(record: Transcript) -> str:
    game = record.start.game
    options = " ".join(f"{name}={_value(value)}" for name, value in game.options.items())
    lines = ["", f"Game: {type(game).__name__} {options}"]
    if record.names is not None:
        lines.append(f"Names: {', '.join(map(_name, record.names))}")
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
    lines.append(f"Result: {describe_result(record.final)}\n")
    return "\n".join(lines)


def _value(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _name(name: str) -> str:
    if name.isprintable() and _PLAIN_NAME.fullmatch(name):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())
