"""Small positions, with their values by plain search."""

from functools import cache

import tonga_balls as tb

MAX_LINES = 200

GAMES = [
    tb.Tonga(4, islands=2, scoring="product"),
    tb.Tonga(5, diagonal=False, ties="second_player"),
    tb.Balls(2, size=5, colors=4),
    tb.Balls(2, size=5, colors=4, claims=True),
    tb.Balls(3, size=5, colors=4),
    tb.Balls(3, size=5, colors=4, claims=True),
    tb.Balls(4, size=5, colors=4),
    tb.Tonga(5, diagonal=False, head_start=(1, 0)),
    tb.Balls(2, size=5, colors=4, head_start=(0, 1)),
    tb.Balls(3, size=5, colors=4, head_start=(0, 1, 1)),
]


def random_line(game, seed):
    """The states of a random game, up to the last one that has a move."""
    return list(tb.simulate(game, 1, seed=seed).replay(0).states())[:-1]


@cache
def count_lines(state):
    """How many ways the game can go on, or any number past `MAX_LINES`."""
    lines = int(state.is_over)
    for action in state.legal_actions():
        if lines <= MAX_LINES:
            lines += count_lines(state.play(action))
    return lines


@cache
def possible_returns(state):
    """Every vector of returns that best play can lead to, whichever way seats break their ties."""
    if state.is_over:
        return {state.outcome.returns}
    seat = state.to_move
    options = [possible_returns(state.play(action)) for action in state.legal_actions()]
    assured = max(min(end[seat] for end in ends) for ends in options)
    return {end for ends in options for end in ends if end[seat] >= assured}


@cache
def endgames(game):
    """Pairs of a state and, for each action, the returns that its mover may get."""
    found = []
    for seed in range(24):
        for state in reversed(random_line(game, seed)):
            if count_lines(state) > MAX_LINES:
                break
            ends = {a: possible_returns(state.play(a)) for a in state.legal_actions()}
            found.append((state, {a: {end[state.to_move] for end in ends[a]} for a in ends}))
    return found


def decisions(game):
    """Pairs of a state and its best actions, where all values are certain and some are worse."""
    for state, values in endgames(game):
        levels = set().union(*values.values())
        if len(levels) > 1 and all(len(returns) == 1 for returns in values.values()):
            yield state, {action for action in values if values[action] == {max(levels)}}
