"""Opening and decoding a file of records. Rust reads the text."""

import codecs
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from typing import IO, Any, cast

import webencodings

from tonga_balls._core.arguments import File, check_file
from tonga_balls._core.errors import shown
from tonga_balls._core.late_imports import importing
from tonga_balls._core.public import public
from tonga_balls._core.streams import drop_code_page
from tonga_balls._native import RecordReader
from tonga_balls._records.record import Record, record_of

_BYTES_AT_A_TIME = 1 << 16
_CHARACTERS_AT_A_TIME = 1 << 13
"""Small, because a file in text mode loses a whole read if any of it cannot be decoded."""

# Undecodable bytes become a lone surrogate, which reaches Rust as invalid UTF-8.
_MARKING = "tonga_balls.mark"
codecs.register_error(_MARKING, lambda error: ("\udfff", cast(UnicodeDecodeError, error).end))


@public
def read_records(
    file: File,
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Record]:
    """Yield the games of a path or an open file, one at a time.

    The form (text, JSON Lines or AbstractPlay's JSON) is detected from the content.

    Args:
        file: A path or an open file. From a pipe, each game is yielded as soon as it is complete.
        encoding: The file's encoding, unless it has a byte-order mark. The default is UTF-8.
        on_error: Called with the exception of each unreadable game, after which reading continues.

    Raises:
        ParseError, IllegalMoveError, InvalidPositionError: For the first unreadable game, unless
            `on_error` is given. The message names the line. Earlier games are yielded first.
    """
    if on_error is not None and not callable(on_error):
        raise TypeError(f"on_error must be a callable, such as print, not {shown(on_error)}")
    check_file(file, "read")
    if encoding is not None:
        try:
            with importing():
                "".encode(encoding)
                codecs.lookup(encoding)  # `encode` does not import the commonest codecs.
        except LookupError:
            raise ValueError(f"unknown encoding {shown(encoding)}; try one like 'cp1250'") from None
    return _records(file, encoding or "utf-8", on_error)


def _records(
    file: Any, encoding: str, on_error: Callable[[ValueError], object] | None
) -> Iterator[Record]:
    with ExitStack() as stack:
        place = f"{os.fsdecode(file)}, " if isinstance(file, str | os.PathLike) else ""
        stream = stack.enter_context(open(file, "rb")) if place else file
        drop_code_page(stream, encoding)
        is_pipe = not getattr(stream, "seekable", bool)()
        reader = RecordReader(place, is_pipe)
        pieces = (text.encode(errors="surrogatepass") for text in _texts(stream, encoding, is_pipe))
        for game in chain.from_iterable(map(reader.feed, chain(pieces, [None]))):
            if not isinstance(game, ValueError):
                yield record_of(game)
            elif on_error is None:
                raise game from None
            else:
                on_error(game)


def _texts(stream: IO[Any], encoding: str, is_pipe: bool) -> Iterator[str]:
    """The stream's text in pieces. From a pipe, a piece is whatever has arrived so far."""
    try:
        if isinstance(stream.read(0), str):
            read = getattr(stream, "readline" if is_pipe else "read", stream.read)
            yield from iter(partial(read, _CHARACTERS_AT_A_TIME), "")
        else:
            read = getattr(stream, "read1", stream.read)
            yield from _decoded(iter(partial(read, _BYTES_AT_A_TIME), b""), codecs.lookup(encoding))
    except UnicodeError:
        # The stream cannot continue. Rust reports a NUL as undecodable, with its line number.
        yield "\0"


def _decoded(blocks: Iterator[bytes], codec: codecs.CodecInfo) -> Iterator[str]:
    if codec.name.startswith("utf-32"):  # `webencodings` mistakes its BOM for UTF-16's.
        return codecs.iterdecode(blocks, codec.name, _MARKING)
    text: Iterator[str]
    text, _ = webencodings.iter_decode(blocks, webencodings.Encoding(codec.name, codec), _MARKING)
    return text
