"""Minimax over the reference model, for two players.

A *result* is three times seat 0's final lead in points, plus its value. So a greater lead is
better, and the tie-break decides between equal ones.
"""


def key_of(model):
    return model.board, *(getattr(model, n, None) for n in ("to_move", "trays", "turn", "phase"))


def result_of(end):
    return 3 * (end.scores[0] - end.scores[1]) + round(end.outcome.returns[0])


def value_and_margin(result, seat):
    result *= 1 if seat == 0 else -1
    return (result > 0) - (result < 0), round(result / 3)


def minimax(model, known):
    """The result of perfect play, with no pruning, no ordering and no bounds."""
    if (key := key_of(model)) not in known:
        results = [minimax(model.play(action), known) for action in model.legal_actions()]
        choose = max if model.to_move == 0 else min
        known[key] = choose(results) if results else result_of(model)
    return known[key]
