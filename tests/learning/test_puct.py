import math
import pickle
import random
import time
from functools import cache

import numpy as np
import pytest

import tonga_balls as tb
from evaluators import Flat, Hashed
from variants import both_games, label

# Double pushes, claims and four players: all the ways in which seats do not alternate.
GAMES = [tb.Tonga(4), tb.Balls(size=5), tb.Balls(3, size=5, claims=True), tb.Balls(4, size=5)]
these_games = pytest.mark.parametrize("game", GAMES, ids=label)


class PlainNode:
    """PUCT as a textbook has it, with a bound for every legal action."""

    def __init__(self, state, evaluate):
        self.state, self.evaluate, self.children, self.visits = state, evaluate, {}, 1
        if state.is_over:
            self.first = np.array(state.outcome.returns)
        else:
            (priors,), (values,) = evaluate(state.observation()[None], state.action_mask()[None])
            self.priors = priors / priors[state.action_mask()].sum()
            self.first = np.roll(values.astype(float), state.to_move)
        self.total = self.first.copy()

    def bound(self, action):
        child = self.children.get(action)
        mean = (child or self).total[self.state.to_move] / (child or self).visits
        return mean + 1.5 * self.priors[action] * math.sqrt(self.visits) / (
            1 + (child.visits if child else 0)
        )

    def simulate(self):
        if self.state.is_over:
            values = self.first
        elif (action := max(self.state.legal_actions(), key=self.bound)) in self.children:
            values = self.children[action].simulate()
        else:
            self.children[action] = PlainNode(self.state.play(action), self.evaluate)
            values = self.children[action].first
        self.visits += 1
        self.total += values
        return values


@these_games
def test_the_search_visits_what_a_plain_one_does(game):
    samples = tb.selfplay(game, Hashed(game), 2, simulations=50, batch_size=2, noise=0, seed=5)
    states = [state for record in samples.records for state in record.states()[:-1]]
    for state, policy in zip(states, samples.policies, strict=True):
        root = PlainNode(state, Hashed(game))
        for _ in range(50):
            root.simulate()
        found = {action: round(policy[action] * 50) for action in policy.nonzero()[0].tolist()}
        assert found == {action: child.visits for action, child in root.children.items()}


@cache
def possible_returns(state):
    """The returns that can come of play in which each seat does its best."""
    if state.is_over:
        return {state.outcome.returns}
    options = [possible_returns(state.play(action)) for action in state.legal_actions()]
    assured = max(min(returns[state.to_move] for returns in option) for option in options)
    return {r for option in options for r in option if r[state.to_move] >= assured}


@these_games
def test_the_bot_takes_a_sure_win_near_the_end(game):
    bot, tested = tb.bots.PUCT(Flat(game), simulations=600), 0
    results = tb.simulate(game, 1000, seed=1)
    for index in range(results.games):
        state = results.replay(index).states()[-4]
        # Only small endings are quick to solve in Python.
        pieces = sum(map(str.isalpha, state.board))
        if len(state.legal_moves()) > 16 or (isinstance(game, tb.Balls) and pieces > 10):
            continue
        shares = {
            move: {returns[state.to_move] for returns in possible_returns(state.play(move))}
            for move in state.legal_moves()
        }
        if {1} in shares.values() and any(max(share) < 1 for share in shares.values()):
            assert 1 in shares[bot(state, random.Random(index))]
            tested += 1
            if tested == 8:
                break
    assert tested == 8


@both_games
def test_the_bot_repeats_and_pickles(game):
    bot = tb.bots.PUCT(Flat(game), simulations=np.int64(3))
    stored = pickle.dumps(bot)
    assert b"tonga_balls._" not in stored
    first, second = (tb.simulate(game, 2, b, seed=1) for b in (bot, pickle.loads(stored)))
    assert first.replay(1) == second.replay(1) != first.replay(0)
    assert bot(game.start(1)) in game.start(1).legal_moves()


def test_the_bot_asks_for_one_row_a_simulation_within_its_memory():
    def rows(**keywords):
        seen = []

        def evaluate(observations, masks):
            seen.append(len(observations))
            return Flat(tb.Tonga())(observations, masks)

        tb.bots.PUCT(evaluate, **keywords)(tb.Tonga().start())
        return seen

    assert rows() == [1] * 101
    assert 300 < len(rows(simulations=10**9, memory_mb=1)) < 2**20 / (4 * 648)


@pytest.mark.parametrize("leaves", [2, 16])
def test_several_leaves_of_one_tree_share_a_call(leaves):
    game, calls = tb.Tonga(), []

    def evaluate(observations, masks):
        calls.append([row.tobytes() for row in observations])
        return Flat(game)(observations, masks)

    tb.bots.PUCT(evaluate, simulations=160, leaves=leaves)(game.start())
    assert [len(rows) for rows in calls] == [leaves] * (1 + 160 // leaves)
    assert [len(set(rows)) for rows in calls[1:]] == [leaves] * (160 // leaves)


@these_games
def test_with_several_leaves_games_in_step_are_those_played_alone(game):
    bot = tb.bots.PUCT(Hashed(game), simulations=50, leaves=7)
    alone = tb.simulate(game, 3, lambda state, rng: bot(state, rng), seed=1)
    assert (tb.simulate(game, 3, bot, seed=1).actions == alone.actions).all()


def test_several_leaves_find_the_one_move_that_wins():
    bot = tb.bots.PUCT(Flat(GAMES[1]), simulations=3000, leaves=16)
    for puzzle in (tb.puzzle(GAMES[1], seed=seed, difficulty=1) for seed in range(8)):
        assert bot(puzzle.state, random.Random(1)) == puzzle.solution[0]


def test_the_first_budget_reached_ends_the_search():
    game, calls = tb.Tonga(), []

    def slow(observations, masks):
        calls.append(time.sleep(0.01))
        return Flat(game)(observations, masks)

    bot = tb.bots.PUCT(slow, seconds=0.05)
    assert bot(game.start()) in game.start().legal_moves()
    assert (bot.simulations, 2 <= len(calls) <= 6) == (None, True)
    calls.clear()
    tb.bots.PUCT(slow, seconds=1000, simulations=3)(game.start())
    assert len(calls) == 4


def test_bad_arguments_are_refused():
    game = tb.Tonga(3)
    bot = tb.bots.PUCT(Flat(game))
    for call, kind, text in [
        (lambda: tb.bots.PUCT("net"), TypeError, "evaluate must be a callable"),
        (lambda: tb.bots.PUCT(Flat(game), simulations=0), ValueError, "simulations"),
        (lambda: tb.bots.PUCT(Flat(game), memory_mb=0), ValueError, "memory_mb"),
        (lambda: tb.bots.PUCT(Flat(game), exploration=-1), ValueError, "exploration"),
        (lambda: tb.bots.PUCT(Flat(game), leaves=0), ValueError, "leaves"),
        (lambda: tb.bots.PUCT(Flat(game), seconds=0), ValueError, "seconds"),
        (lambda: bot(game), TypeError, "state must be a State"),
        (lambda: bot(game.start(), 7), TypeError, "rng must be"),
        (lambda: bot(tb.simulate(game, 1).replay(0).final), ValueError, "the game is over"),
        (lambda: bot(tb.Balls(3).start()), ValueError, r"values must have the shape \(1, 3\)"),
    ]:
        with pytest.raises(kind, match=text):
            call()
