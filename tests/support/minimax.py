"""Minimax over the reference model, for two players.

A *result* is three times seat 0's final lead in points, plus its value. So a greater lead is
better, and the tie-break decides between equal ones.
"""

import math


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


def alpha_beta(model, known, alpha=-math.inf, beta=math.inf):
    """The same if it lies between `alpha` and `beta`, and otherwise a bound on the same side."""
    low, high = known.get(key := key_of(model), (-math.inf, math.inf))
    if low == high or low >= beta or high <= alpha:
        return high if high <= alpha else low
    if model.is_over:
        return result_of(model)
    sign, choose = (1, max) if model.to_move == 0 else (-1, min)
    children = map(model.play, model.legal_actions())
    best, window = -sign * math.inf, (alpha, beta)
    for child in sorted(children, key=lambda child: sign * (child.scores[1] - child.scores[0])):
        best = choose(best, alpha_beta(child, known, *window))
        window = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
        if window[0] >= window[1]:
            break
    known[key] = best if best > alpha else low, best if best < beta else high
    return best


def perfect_play(model):
    """The mover's value and margin, the actions that keep the value, and those that keep both."""
    known, sign = {}, 1 if model.to_move == 0 else -1
    result = alpha_beta(model, known)
    value, margin = value_and_margin(result, model.to_move)

    def securing(least):
        window = sorted([sign * least, sign * (least - 1)])
        results = {a: alpha_beta(model.play(a), known, *window) for a in model.legal_actions()}
        return [action for action in results if sign * results[action] >= least]

    keeping = model.legal_actions() if value < 0 else securing(value)
    return {"value": value, "margin": margin, "keeping": keeping, "best": securing(sign * result)}
