"""Hypothesis strategies for positions, whether or not play could lead to them.

A position is a game and the keywords of its `position` method.
"""

import random

from hypothesis import strategies as st

from variants import BALLS_GAMES, TONGA_GAMES, model_of

tonga_games = st.sampled_from(TONGA_GAMES)
balls_games = st.sampled_from(BALLS_GAMES)


def noise(length):
    """A number from 0 to 255 for each cell.

    Hypothesis's own bytes shrink well and make odd boards, but too few that look like a game's.
    """
    scattered = st.integers().map(lambda seed: random.Random(seed).randbytes(length))
    return st.binary(min_size=length, max_size=length) | scattered


def balanced(stones):
    """The stones without the surplus of the more numerous colour."""
    white, black = ([cell for cell in stones if stones[cell] == colour] for colour in "wb")
    pairs = min(len(white), len(black))
    return {cell: stones[cell] for cell in white[:pairs] + black[:pairs]}


@st.composite
def tonga_positions(draw):
    game = draw(tonga_games)
    grid = model_of(game).grid
    gaps = draw(st.sampled_from([0, 30, 100, 220]))
    numbers = zip(grid.cells, draw(noise(len(grid.cells))), strict=True)
    stones = {cell: "wb"[number % 2] for cell, number in numbers if number >= gaps}
    return game, {"board": grid.write(balanced(stones))}


@st.composite
def close_tonga_endings(draw):
    """Full boards on which the colours mirror each other, but for one swap of two stones.

    The mirror gives both players the same islands, so the swap decides. Of a few swaps, the one
    that decides furthest down the list is taken.
    """
    game = draw(st.sampled_from([game for game in TONGA_GAMES if game.ties == "next_island"]))
    model = model_of(game)
    grid = model.grid
    stones = {}
    for index, number in enumerate(draw(noise(len(grid.cells) // 2))):
        stones[grid.cells[index]] = "wb"[number % 2]
        stones[grid.cells[-1 - index]] = "bw"[number % 2]
    white, black = ([cell for cell in stones if stones[cell] == colour] for colour in "wb")
    rng = random.Random(draw(st.integers()))
    swaps = [{rng.choice(white): "b", rng.choice(black): "w"} for _ in range(10)]
    boards = [grid.write(stones | swap) for swap in swaps]
    return game, {"board": max(boards, key=lambda b: model.position(b).outcome.tie_break_depth)}


@st.composite
def balls_positions(draw, games=balls_games):
    game = draw(games)
    model = model_of(game)
    grid = model.grid
    left = dict.fromkeys(model.palette, model.balls_per_colour)
    gaps = draw(st.sampled_from([0, 80, 160, 220, 245, 255]))
    balls = {}
    for cell, number in zip(grid.cells, draw(noise(len(grid.cells))), strict=True):
        colour = model.palette[number % len(model.palette)]
        fits = all(balls.get(other) != colour for other in grid.beside[cell])
        if number >= gaps and left[colour] and fits:
            balls[cell] = colour
            left[colour] -= 1
    # Small trays make for level points.
    most = draw(st.sampled_from([0, 1, 2, 4, model.balls_per_colour]))
    trays = [[] for _ in range(game.players)]
    numbers = iter(draw(noise(game.players * len(model.palette))))
    for colour in model.palette:
        for tray in trays:
            tray.append(next(numbers) % (min(most, left[colour]) + 1))
            left[colour] -= tray[-1]
    to_move = draw(st.integers(0, game.players - 1))
    return game, {"board": grid.write(balls), "to_move": to_move, "trays": trays}


@st.composite
def starts(draw, games):
    game = draw(games)
    return game, {"board": game.start(draw(st.integers(0, 2**64 - 1))).board}


@st.composite
def damaged(draw, positions):
    """A position with a cell changed, dropped or added, or another mover. It may still be valid."""
    game, keywords = draw(positions)
    board = keywords["board"]
    index = draw(st.sampled_from([i for i, letter in enumerate(board) if letter != "/"]))
    letter = draw(st.sampled_from([*game.palette, ".", "", "..", "q"]))
    changes = draw(
        st.sampled_from(
            [
                {"board": board[:index] + letter + board[index + 1 :]},
                {"to_move": index % game.players},
            ]
        )
    )
    return game, keywords | changes


@st.composite
def tonga_texts(draw, game):
    """Well-formed moves, whose cells may touch or not, and may lie just beyond the board."""
    last = min(game.size, 10)
    white = [draw(st.integers(0, last)) for _ in "xy"]
    black = [draw(st.integers(max(at - 2, 0), min(at + 1, last))) for at in white]
    return ",".join(f"{'abcdefghijk'[file]}{rank + 1}" for file, rank in (white, black))


balls_texts = st.sampled_from(
    ["pass"]
    + [rank + way for rank in "123456789" for way in "LR"]
    + [file + way for file in "abcdefghi" for way in "UD"]
)
