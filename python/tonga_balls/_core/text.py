"""Plain text for a terminal."""

import sys
from collections.abc import Sequence


def columns(rows: Sequence[Sequence[str]]) -> str:
    """The rows in columns: the first aligned to the left, and the others to the right."""
    rows = [list(map(harmless, row)) for row in rows]
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = (
        "  ".join([name.ljust(first), *map(str.rjust, cells, others)]) for name, *cells in rows
    )
    return "\n".join(line.rstrip() for line in lines)


def harmless(text: str) -> str:
    """Anyone's words must not move the cursor or recolour the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def command_line(words: Sequence[str]) -> str:
    """A command as this system's shell reads it."""
    if sys.platform == "win32":
        from subprocess import list2cmdline as join
    else:
        from shlex import join
    return join(words)


def opening_text(opening: int | None) -> str:
    """Words to follow a report's games, if they began at random."""
    if not opening:
        return ""
    return f" after an opening of {opening:,} random {'action' if opening == 1 else 'actions'}"


def repeats_warning(distinct: int | None, games: int, consequence: str) -> str:
    """A further line for a report, if many of its games repeat."""
    if distinct is None or distinct >= 0.9 * games:
        return ""
    return (
        f"\nWarning: the games repeat, with only {distinct:,} distinct among {games:,}, so "
        f"{consequence}. A longer random opening varies them."
    )


def causes_text(causes: Sequence[str]) -> str:
    """Further lines for a report, with why bots forfeited."""
    lines = (harmless(line) for cause in causes for line in cause.split("\n"))
    return "\n\nThe first forfeits:\n  " + "\n  ".join(lines) if causes else ""
