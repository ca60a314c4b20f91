"""Plain text for a terminal."""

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
