"""One move from Python, against OpenSpiel's `apply_action`."""

import random
from collections.abc import Iterator

import tonga_balls as tb
from harness import Figure, Work, best_rates, one_core, speed_up
from peers import HEX

GAMES = 2_000


def hex_moves() -> Work:
    rng, games = random.Random(1), []
    for _ in range(GAMES):
        state = HEX.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        games.append(state.history())

    def play() -> int:
        for actions in games:
            state = HEX.new_initial_state()
            for action in actions:
                state.apply_action(action)
        return sum(map(len, games))

    return play


def our_moves(game: tb.Game) -> Work:
    results = tb.simulate(game, GAMES, seed=1)
    records = map(results.replay, range(GAMES))
    games = [(r.start, list(map(tb.State.action, r.states(), r.moves))) for r in records]

    def play() -> int:
        for state, actions in games:
            for action in actions:
                state = state.play(action)
        return sum(len(actions) for _, actions in games)

    return play


def playouts() -> Work:
    results = tb.simulate(tb.Tonga(), GAMES, seed=1)
    states = [results.replay(index).states()[8] for index in range(GAMES)]

    def play() -> int:
        for state in states:
            state.playouts()
        return len(states)

    return play


def children() -> Work:
    states = tb.simulate(tb.Tonga(), 1, seed=1).replay(0).states()[:-1] * 20
    return lambda: sum(len(state.children().scores) for state in states)


def figures() -> Iterator[Figure]:
    with one_core():
        sides = hex_moves(), our_moves(tb.Tonga()), our_moves(tb.Balls()), playouts()
        peer, tonga, balls, playout, child = best_rates(*sides, children(), rounds=15)
    yield speed_up("Tonga, state.play(action)", "moves", tonga, peer)
    yield speed_up("Balls, state.play(action)", "moves", balls, peer)
    yield Figure("Tonga, state.children().scores", f"{1e9 / child:.1f} ns a child", cost=1 / child)
    columns = f"{1e6 / playout:.2f} µs", "play calls", f"{tonga / playout:.1f}"
    yield Figure("Tonga, state.playouts() from move 8", *columns, cost=1 / playout)
