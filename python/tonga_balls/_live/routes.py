"""A game as JSON, and the server's routes without HTTP."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from tonga_balls._core.errors import shown
from tonga_balls._core.public import public
from tonga_balls._native import Request
from tonga_balls._native import view as view_in_rust
from tonga_balls._records.record import Record, checked_record


@public
def view(record: Record, *, seats: Iterable[str] | None = None, lang: str = "en") -> dict[str, Any]:
    """A record's last position, its history, its sentences and its picture, ready for JSON.

    Args:
        record: A game, finished or not.
        seats: For each seat `"human"` or a bot's name, so that `undo` counts the bots' moves too.
        lang: The language of the words: `"en"`, `"es"` or `"bg"`.
    """
    return view_in_rust(checked_record(record)._game, seats, lang)


@public
def handle(route: str, request: Mapping[str, Any] | bytes | None = None) -> dict[str, Any]:
    """Answer one of the server's routes, such as `"view"` or `"bot"`, for a server of your own.

    Args:
        route: The route's name, without `/api/`.
        request: The route's JSON request as a `dict`. For `"import"`, the bytes of a file.

    Raises:
        ValueError: The request is refused. The message says why.
    """
    data = request if isinstance(request, bytes | bytearray | memoryview) else _as_json(request)
    answer: dict[str, Any] = json.loads(Request(route, bytes(data)).answer())
    return answer


def _as_json(request: object) -> bytes:
    if request is not None and not isinstance(request, Mapping):
        raise ValueError(f"request must be a dict, or bytes, not {shown(request)}")
    try:
        text = json.dumps(dict(request or {}), ensure_ascii=False, separators=(",", ":"))
    except RecursionError:
        raise ValueError("the request is nested too deep to be JSON") from None
    except TypeError as error:
        raise ValueError(f"the request is not JSON: {error}") from None
    # Python's backslash escape for a lone surrogate is also valid JSON.
    return text.encode(errors="backslashreplace")
