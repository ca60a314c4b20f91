"""A report of sentences and tables, as plain text and as a notebook's HTML."""

import re
from collections.abc import Sequence
from html import escape

from tonga_balls._core.text import columns, escape_controls

Part = str | Sequence[Sequence[str]]
"""Text with its own line breaks, or a table whose first row is its header."""


class Report:
    def _parts(self) -> Sequence[Part]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "".join(part if isinstance(part, str) else columns(part) for part in self._parts())

    def _repr_html_(self) -> str:
        # MathJax would typeset a name with dollar signs.
        body = "".join(map(_html, self._parts()))
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _html(part: Part) -> str:
    if not isinstance(part, str):
        header, *rows = ([escape(escape_controls(cell)) for cell in row] for row in part)
        body = "".join(f"<tr><td>{'<td>'.join(row)}" for row in rows)
        return f"<table><thead><tr><th>{'<th>'.join(header)}<tbody>{body}</table>"
    # A line of dashes underlines a heading.
    text = re.sub(r"(?m)^(.+)\n-+$", r"<b>\1</b>", escape(part.strip())).replace("\n", "<br>")
    return text and f"<p>{text}</p>"
