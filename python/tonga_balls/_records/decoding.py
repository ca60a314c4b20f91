"""Turning a file into text."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, cast

import webencodings

UNDECODABLE = "\udfff"
"""Stands for bytes that are no text. They are an error only where their value is needed."""

_CHUNK = 1 << 16
_MARKING = "tonga_balls.mark"
codecs.register_error(_MARKING, lambda error: (UNDECODABLE, cast(UnicodeDecodeError, error).end))


def chunks(stream: IO[Any], encoding: str | None) -> Iterator[str]:
    """The stream's text in pieces, with `\\n` line ends and no byte-order marks."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    is_text = isinstance(stream.read(0), str)
    # Each read takes what has come, and waits only if that is nothing.
    read = getattr(stream, "readline" if is_text else "read1", stream.read)
    pieces = iter(partial(read, _CHUNK), stream.read(0))
    for piece in pieces if is_text else _decoded(pieces, codecs.lookup(encoding or "utf-8")):
        # Files that were joined have marks in the middle too.
        yield newlines.decode(piece).replace("\ufeff", "")
    yield newlines.decode("", final=True)


def _decoded(blocks: Iterator[bytes], codec: codecs.CodecInfo) -> Iterator[str]:
    if codec.name.startswith("utf-32"):  # The web's standard takes its mark for UTF-16's.
        return codecs.iterdecode(blocks, codec.name, _MARKING)
    text: Iterator[str]
    text, _ = webencodings.iter_decode(blocks, webencodings.Encoding(codec.name, codec), _MARKING)
    return text
