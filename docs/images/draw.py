"""Draws the pictures in this folder, all but the screenshot of the page."""

import os
import re
from pathlib import Path

import tonga_balls as tb

HERE = Path(__file__).parent


def position(name: str, game: tb.Game, seed: int, moves: int) -> None:
    record = tb.simulate(game, 1, seed=seed).replay(0)
    picture = tb.render.png(record.states()[moves], last_move=record.moves[moves - 1], scale=1.5)
    (HERE / name).write_bytes(picture)


position("tonga.png", tb.Tonga(), seed=4, moves=27)
position("balls.png", tb.Balls(), seed=4, moves=5)
tb.simulate(tb.Balls(3), 1_000_000, seed=1, keep=False).plot().savefig(HERE / "scores.png")

os.chdir(HERE)
for block in re.findall(r"```python\n(.*?)```", Path("../analysing.md").read_text(), re.DOTALL)[:3]:
    exec(block)
