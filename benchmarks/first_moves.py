"""Draws how well Tonga's first player does by where the first two stones go.

Usage: first_moves.py PICTURE [GAMES_FOR_EACH_MOVE]
"""

import sys
from collections import defaultdict

import numpy as np
from matplotlib.figure import Figure

import tonga_balls as tb

GAME, BOT = tb.Tonga(), tb.bots.Expert(simulations=100)


def place_of(cell: str) -> tuple[int, ...]:
    """The distances from the two nearest edges, which a cell shares with its turns and mirrors."""
    lines = divmod(GAME.cells.index(cell), GAME.size)
    return tuple(sorted(min(line, GAME.size - 1 - line) for line in lines))


def main(picture: str, repeats: int) -> None:
    moves = list(GAME.start().legal_moves()) * repeats
    starts = tb.Positions([GAME.start().play(move) for move in moves])
    winners = tb.simulate(starts, len(starts), BOT, seed=1, progress=True).winners
    shares = 100 * winners[:, 0] / winners.sum(axis=1)
    figure = Figure(figsize=(10, 5), layout="constrained")
    figure.suptitle("White's score in percent, by the cell of one stone of the first move")
    for axes, colour in zip(figure.subplots(1, 2), ("white", "black"), strict=True):
        by_place = defaultdict(list)
        for move, share in zip(moves, shares, strict=True):
            by_place[place_of(getattr(move, colour))].append(share)
        for place, found in sorted(by_place.items()):
            reach = 1.96 * np.std(found) / len(found) ** 0.5
            print(f"{colour} at {place}: {np.mean(found):.1f} ± {reach:.1f} in {len(found)} games")
        means = np.reshape([np.mean(by_place[place_of(c)]) for c in GAME.cells], (GAME.size, -1))
        axes.imshow(means, cmap="RdBu", vmin=-20, vmax=120)
        for (row, column), mean in np.ndenumerate(means):
            axes.text(column, row, f"{mean:.0f}", ha="center", va="center")
        axes.set_xticks(range(GAME.size), [cell[0] for cell in GAME.cells[: GAME.size]])
        axes.set_yticks(range(GAME.size), [cell[1:] for cell in GAME.cells[:: GAME.size]])
        axes.set_title(f"The {colour} stone")
    figure.savefig(picture, dpi=90)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 10)
