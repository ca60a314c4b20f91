"""Random play."""


def play_random_game(game, rng):
    """The outcome of one game of uniformly random actions; `rng` is a `random.Random`."""
    state = game.start(rng)
    while actions := state.legal_actions():
        state = state.play(rng.choice(actions))
    return state.outcome
