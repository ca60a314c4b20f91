"""The Atheris target that fuzz.py runs for records."""

import io
import sys

import atheris

with atheris.instrument_imports(include=["tonga_balls"]):
    import tonga_balls as tb

    # The readers may be imported on first use, and must be instrumented too.
    list(tb.read_records(io.BytesIO(b"")))

ERRORS = (tb.ParseError, tb.IllegalMoveError, tb.InvalidPositionError)


def read(data: bytes) -> None:
    """Only the package's errors may arise, and whatever is read must survive being written."""
    try:
        records = list(tb.read_records(io.BytesIO(data)))
    except ERRORS as error:
        assert len(str(error)) < 2000
        return
    for form in ("text", "jsonl"):
        file = io.BytesIO()
        tb.write_records(file, records, format=form)
        assert list(tb.read_records(io.BytesIO(file.getvalue()))) == records
    for record in records:
        state = record.final
        while not state.is_over:
            state = state.play(state.legal_moves()[0])


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
