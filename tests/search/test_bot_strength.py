"""The built-in bots choose what they claim to choose."""

import random
from collections import Counter

import pytest

import tonga_balls as tb
from comparison import start_both
from endgames import GAMES, decisions, random_line
from tonga_balls.bots import MCTS, Expert, Greedy, Random
from variants import label


def merit(model, seat):
    if getattr(model, "phase", None) == "second_push":
        return max(merit(model.play(action), seat) for action in model.legal_actions())
    rival = max(score for other, score in enumerate(model.scores) if other != seat)
    return model.scores[seat] - rival, sum(model.trays[seat]) if hasattr(model, "trays") else 0


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_greedy_picks_among_exactly_the_best_turns(game):
    rng = random.Random(1)
    for seed in range(3):
        state, model = start_both(game, seed)
        while not state.is_over:
            pushes = [a for a in model.legal_actions() if str(state.move(a)) != "pass"]
            merits = {action: merit(model.play(action), state.to_move) for action in pushes}
            best = {action for action in merits if merits[action] == max(merits.values())}
            assert {state.action(Greedy()(state, rng)) for _ in range(15 * len(best))} == best
            action = rng.choice(state.legal_actions())
            state, model = state.play(action), model.play(action)


def test_greedy_breaks_ties_evenly():
    state, rng = tb.Tonga(3, diagonal=False).start(), random.Random(2)
    counts = Counter(Greedy()(state, rng) for _ in range(24 * 200))
    assert len(counts) == 24
    assert all(140 < count < 260 for count in counts.values())


@pytest.mark.parametrize("game", GAMES, ids=label)
@pytest.mark.parametrize(
    "bot",
    [MCTS(simulations=3000), Expert(simulations=3000), Expert(simulations=3000, threads=3)],
    ids=repr,
)
def test_searches_play_small_endgames_perfectly(game, bot):
    cases = list(decisions(game))
    assert len(cases) >= 5
    for state, best in cases:
        assert state.action(bot(state, random.Random(3))) in best, tb.dumps(state)


def test_those_endgames_have_double_pushes_claims_and_passes():
    states = [state for game in GAMES[2:7] for state, _ in decisions(game)]
    assert {state.phase for state in states} == {"turn", "claim", "forced", "second_push"}
    assert any(s.play(s.legal_actions()[0]).phase == "second_push" for s in states)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("game", "moves"), [(tb.Balls(), 4), (tb.Tonga(5), 3)], ids=repr)
def test_expert_keeps_the_value_of_positions_too_large_for_its_tree(game, moves, threads):
    """The solver starts its threads here. It finishes the small endgames above before it does."""
    for seed in range(4):
        state = random_line(game, seed)[moves]
        after = state.play(Expert(threads=threads)(state, random.Random(seed)))
        sign = 1 if after.to_move == state.to_move else -1
        assert sign * tb.solve(after).value == tb.solve(state).value


@pytest.mark.parametrize("size", [4, 5])
def test_expert_varies_its_opening(size):
    start = tb.Tonga(size).start()
    assert len({Expert(simulations=500)(start, random.Random(seed)) for seed in range(20)}) > 3


@pytest.mark.parametrize("seat", [0, 1])
def test_expert_counts_points_once_the_result_is_settled(seat):
    """White has won, by 5 points after c3,b3 and otherwise by fewer."""
    state = tb.Tonga(5, islands=1).position("wwwww/bbwbw/b...b/bwwbw/" + (".bbb.", "wbbbb")[seat])
    for seed in range(10):
        move = Expert(simulations=1000)(state, random.Random(seed))
        assert (str(move) == "c3,b3") == (seat == 0)


def share(game, bot, others, games):
    """The bot's mean share of the wins, over `games` in each seat."""
    total = 0
    for seat in range(game.players):
        bots = [bot if other == seat else others for other in range(game.players)]
        winners = tb.simulate(game, games, bots, seed=4).winners
        total += (winners[:, seat] / winners.sum(axis=1)).mean()
    return total / game.players


@pytest.mark.parametrize(
    ("game", "bot", "others", "games", "least"),
    [
        (tb.Tonga(), Greedy(), Random(), 10, 0.9),
        (tb.Tonga(5), MCTS(simulations=2000), Greedy(), 10, 0.7),
        (tb.Tonga(), Expert(simulations=200), MCTS(simulations=1000), 6, 0.9),
        (tb.Tonga(7, scoring="product"), Expert(simulations=200), MCTS(simulations=500), 6, 0.8),
        (tb.Tonga.taiji(7), Expert(simulations=200), MCTS(simulations=500), 6, 0.7),
        (tb.Balls(), MCTS(simulations=300), Greedy(), 20, 0.6),
        (tb.Balls(3, claims=True), Expert(simulations=1000), Greedy(), 25, 0.42),
    ],
    ids=lambda value: label(value) if isinstance(value, tb.Game) else type(value).__name__,
)
def test_each_rung_of_the_ladder_beats_the_one_below(game, bot, others, games, least):
    assert share(game, bot, others, games) >= least
