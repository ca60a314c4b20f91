"""The Atheris targets that fuzz.py runs: the parsers that are written in Python."""

import io
import os
import pickle
import sys

import atheris

with atheris.instrument_imports(include=["tonga_balls"]):
    import tonga_balls as tb
    from tonga_balls._apps.cli.named_bots import bot_names, load_bot
    from tonga_balls._apps.ugi.session import Session
    from tonga_balls._search.names import name_for

ANSWERS = {"id", "option", "ugiok", "readyok", "response", "info", "bestmove"}


def ugi(data: bytes) -> None:
    """Whatever comes, the engine answers in the protocol's words, and is ready afterwards."""
    for game in (tb.Tonga(3), tb.Balls(3, size=5, claims=True)):
        output = io.BytesIO()
        Session(game, tb.bots.Random(), 0, output).run(io.BytesIO(data + b"\nisready\n"))
        lines = output.getvalue().decode().splitlines()
        assert all(line.split()[0] in ANSWERS and len(line) < 10_000 for line in lines), lines
        assert "readyok" in lines or b"quit" in data.lower()


def names(data: bytes) -> None:
    """A name is refused briefly, or gives a bot whose own name is understood too."""
    # A name with a colon would import a module, and so run whatever that holds.
    for name in bot_names(data.decode(errors="surrogateescape").replace(":", "")):
        try:
            bot = load_bot(name)
        except ValueError as error:
            assert len(str(error)) < 2000
            continue
        assert pickle.loads(pickle.dumps(bot)) == bot
        if not isinstance(bot, tb.bots.Engine):
            assert name_for(load_bot(name_for(bot))) == name_for(bot)


if __name__ == "__main__":
    targets = {target.__name__: target for target in (ugi, names)}
    atheris.Setup(sys.argv, targets[os.environ["FUZZ_PARSER"]])
    atheris.Fuzz()
