"""Endings that are large enough for all of the solvers' ordering and lookahead to begin."""

import random

import tonga_balls as tb
from minimax import perfect_play
from variants import is_tonga, model_of

# The rules, a seed, and how much is left in play. The seeds of the largest give short searches.
ENDINGS = [
    (tb.Tonga(), 1, 15),
    (tb.Tonga(5, islands=2, scoring="product", ties="draw"), 2, 15),
    (tb.Tonga(4, diagonal=False, scoring="squares", head_start=(0, 3)), 1, 16),
    (tb.Tonga(6, diagonal=False, islands=1, ties="second_player"), 4, 17),
    (tb.Tonga(11), 0, 20),
    (tb.Tonga(11, scoring="product"), 2, 20),
    (tb.Tonga(10, islands=2, scoring="squares", ties="draw"), 3, 20),
    (tb.Tonga(9, diagonal=False, ties="second_player", head_start=(2, 0)), 0, 20),
    (tb.Tonga(8, diagonal=False, islands=1), 5, 20),
    (tb.Tonga(9, diagonal=False, islands=2, scoring="product", head_start=(0, 100)), 1, 21),
    (tb.Balls(size=5), 0, 24),
    (tb.Balls(size=5, colors=4, claims=True), 3, 24),
    (tb.Balls(size=5, claims=True, head_start=(0, 1)), 1, 22),
    (tb.Balls(size=9, colors=4, head_start=(100, 0)), 129, 22),
    (tb.Balls(), 157, 34),
    (tb.Balls(colors=4, head_start=(1, 0)), 135, 36),
    (tb.Balls(colors=4, claims=True), 109, 35),
    (tb.Balls(size=9, colors=4), 175, 35),
]


def in_play(state):
    """The cells that can still be filled, or the balls that are not the last of their colour."""
    if is_tonga(state.game):
        return len({cell for move in state.legal_moves() for cell in (move.white, move.black)})
    return sum(count for count in map(state.board.count, state.game.palette) if count > 1)


def solved_by_the_model(game, seed, left):
    """The largest take a minute or two."""
    rng, state = random.Random(seed), game.start(seed)
    while in_play(state) > left or getattr(state, "phase", "turn") != "turn":
        state = state.play(rng.choice(state.legal_actions()))
    position = {"board": state.board, "to_move": state.to_move}
    position |= {} if is_tonga(game) else {"trays": state.trays}
    return {"position": position, **perfect_play(model_of(game).position(**position))}
