"""States met in random play."""

import random
from functools import cache

from variants import is_tonga


@cache
def playthrough(game, seed=0):
    """The states of one random game, from the start to the end, and the actions between them."""
    rng = random.Random(seed)
    states, actions = [game.start(seed)], []
    while not states[-1].is_over:
        actions.append(rng.choice(states[-1].legal_actions()))
        states.append(states[-1].play(actions[-1]))
    return tuple(states), tuple(actions)


@cache
def landmarks(game):
    """A state of each kind that the game has, by name: early, late, over, and every phase."""
    states, _ = playthrough(game)
    found = {
        "start": states[0],
        "second": states[1],
        "middle": states[len(states) // 2],
        "last": states[-2],
        "over": states[-1],
    }
    if not is_tonga(game):
        found["second_push"] = _find(game, lambda state: state.phase == "second_push")
        found["double"] = _find(game, _needs_a_double_push)
        if game.claims:
            state = _find(game, lambda state: _may_pass_late(state) and state.turn == 1)
            for passes in range(1, game.players):
                state = found[f"claim_{passes}"] = state.play("pass")
            found["forced"] = state.play("pass")
    return found


def _may_pass_late(state):
    return state.phase == "turn" and any(state.scores) and "pass" in state.legal_moves()


def _needs_a_double_push(state):
    moves = state.legal_moves()
    return state.phase == "turn" and moves and state.play(moves[0]).phase == "second_push"


def _find(game, is_wanted):
    for seed in range(200):
        for state in playthrough(game, seed)[0]:
            if is_wanted(state):
                return state
    raise AssertionError(f"200 random games of {game} never reach such a state")
