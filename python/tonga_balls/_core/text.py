"""Text for terminals and reports: translated messages, wrapping, tables and shared phrases."""

import shlex
import shutil
import subprocess
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from tonga_balls._native import message

_MAX_WIDTH = 79


def words(lang: str, kind: str, **values: object) -> str:
    """The translated message `kind`, from rust/words/languages."""
    return message(lang, kind, values)


def wrapped(text: str, label: str = "") -> str:
    """Untrusted text, escaped, wrapped to the terminal's width and indented past the label."""
    width = max(min(_MAX_WIDTH, shutil.get_terminal_size().columns - 1), len(label) + 1)
    lines = textwrap.TextWrapper(
        width, label, " " * len(label), break_long_words=False, break_on_hyphens=False
    )
    return lines.fill(escape_controls(text))


def columns(rows: Sequence[Sequence[str]]) -> str:
    """The rows in columns: the first aligned to the left, and the others to the right."""
    rows = [list(map(escape_controls, row)) for row in rows]
    first, *others = (max(map(cell_len, column)) for column in zip(*rows, strict=True))

    def line(name: str, *cells: str) -> str:
        padded = (padding(*pair) + pair[0] for pair in zip(cells, others, strict=True))
        return "  ".join([name + padding(name, first), *padded]).rstrip()

    return "\n".join(line(*row) for row in rows)


def padding(text: str, width: int) -> str:
    """The spaces that bring a text to a width, where a Chinese character takes two."""
    return " " * (width - cell_len(text))


def escape_controls(text: str) -> str:
    """Escapes control characters, so that untrusted text cannot control the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def command_line(words: Sequence[str]) -> str:
    """A command as this system's shell reads it."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def numbered(names: Iterable[str]) -> list[str]:
    """Makes names distinct: a repeated name becomes `name #2`."""
    seen, distinct = Counter[str](), []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return distinct


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def opening_text(opening: int | None) -> str:
    """The phrase that describes a random opening in a report, or nothing."""
    if not opening:
        return ""
    return f" after an opening of {counted(opening, 'random action')}"


def repeats_warning(distinct: int | None, games: int, consequence: str) -> str:
    """A further line for a report, if many of its games repeat."""
    if distinct is None or distinct >= 0.9 * games:
        return ""
    return (
        f"\nWarning: the games repeat, with only {distinct:,} distinct among {games:,}, so "
        f"{consequence}. A longer random opening varies them."
    )


def causes_text(causes: Sequence[str]) -> str:
    """Further lines for a report, which say why bots forfeited."""
    lines = (escape_controls(line) for cause in causes for line in cause.split("\n"))
    return "\n\nThe first forfeits:\n  " + "\n  ".join(lines) if causes else ""
