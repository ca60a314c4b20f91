"""Plain minimax over the reference model: no pruning, no ordering and no bounds."""


def minimax(model, known=None):
    """The value of a two-player state for seat 0."""
    known = {} if known is None else known
    key = (
        model.board,
        *(getattr(model, name, None) for name in ("to_move", "trays", "turn", "phase")),
    )
    if key not in known:
        values = [minimax(model.play(action), known) for action in model.legal_actions()]
        choose = max if model.to_move == 0 else min
        known[key] = choose(values) if values else round(model.outcome.returns[0])
    return known[key]
