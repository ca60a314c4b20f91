"""Values, margins and play under head starts and rules drawn at random.

These are coarse checks. `make bench BENCH="calibration points"` has the fine ones.
"""

import random

import numpy as np
import pytest

import tonga_balls as tb
from tonga_balls.bots import Expert, Level, Random
from variants import BALLS_BOARDS, label


def any_rules(seed):
    rng = random.Random(seed)
    players, most = 2 if seed % 2 else rng.randint(2, 4), rng.choice([1, 3, 12])
    head_start = [rng.randint(0, most) for _ in range(players)]
    if seed % 2:
        return tb.Tonga(
            rng.randint(4, 7),
            diagonal=rng.random() < 0.5,
            islands=rng.randint(1, 3),
            scoring=rng.choice(["sum", "squares", "product"]),
            ties=rng.choice(["next_island", "draw", "second_player"]),
            head_start=head_start,
        )
    (size, colors), claims = rng.choice(BALLS_BOARDS), rng.random() < 0.5
    return tb.Balls(players, size=size, colors=colors, claims=claims, head_start=head_start)


@pytest.mark.parametrize("game", [any_rules(seed) for seed in range(8)], ids=label)
def test_the_mean_figures_are_those_of_experts_games(game):
    opening = 2 if isinstance(game, tb.Tonga) else 0
    results = tb.simulate(game, 120, Expert(simulations=300), opening=opening, seed=1)
    positions, scores = results.positions(opening), results.scores
    returned = np.mean([end.outcome.returns[0] for end in results.positions()])
    leads = scores[:, 0] - scores[:, 1:].max(axis=1)
    labels = tb.label(positions, seed=1)
    best = [tb.analyze(state, simulations=300, seed=1).moves[0] for state in positions]
    values = [labels.values.mean(), np.mean([rated.value for rated in best])]
    margins = [labels.margins.mean(), np.mean([rated.margin for rated in best])]
    assert values == pytest.approx([returned] * 2, abs=0.25)
    bound = max(0.5, 0.05 * scores.mean())
    assert margins == pytest.approx([leads.mean()] * 2, abs=bound + 2 * leads.std() / 120**0.5)


def test_in_a_lost_position_the_best_move_is_the_best_try():
    """The budget proves the better moves lost, and runs out before the worst."""
    game = tb.Tonga(4, ties="draw", head_start=(1, 3))
    analyses = [
        tb.analyze(state, simulations=50, seed=1).moves
        for state in tb.simulate(game, 30, seed=1).positions(2)
    ]
    lost = [
        moves for moves in analyses if moves[0].value < -0.99 and not all(m.exact for m in moves)
    ]
    assert len(lost) > 10
    assert np.mean([max(m.margin for m in moves) - moves[0].margin for moves in lost]) < 0.3


def with_head_start(game, points):
    return type(game)(**game.options | {"head_start": points})


@pytest.mark.parametrize("game", [tb.Tonga(7), tb.Balls(), tb.Balls(4, size=9)], ids=label)
def test_a_head_start_is_added_to_the_margin(game):
    def figures(seat, points):
        head_start = [points * (each == seat) for each in range(game.players)]
        state = with_head_start(game, head_start).start(1)
        best = tb.analyze(state, simulations=500, seed=1).moves[0]
        labels = tb.label(tb.Positions([state]), seed=1)
        return np.array([(best.value, best.margin), (labels.values[0], labels.margins[0])])

    for seat, sign, value in ((0, 1, 1), (game.players - 1, -1, -1 / (game.players - 1))):
        far, further = figures(seat, 40), figures(seat, 100)
        assert further[:, 0] == pytest.approx(value, abs=0.005)
        assert further[:, 1] - far[:, 1] == pytest.approx(60 * sign, abs=0.2)


def test_label_analyze_and_hint_agree_on_one_position():
    state = tb.Tonga(5, ties="second_player").start()
    budget = {"simulations": 1000, "seed": 1}
    value = tb.analyze(state, **budget).moves[0].value
    assert tb.hint(state, **budget)[0].value == value < -0.7
    assert tb.label(tb.Positions([state]), **budget).values[0] == pytest.approx(value, abs=0.15)


@pytest.mark.parametrize(
    ("game", "level", "games"),
    [
        (tb.Balls(), 7, 600),
        (tb.Balls(size=9), 7, 600),
        (tb.Balls(3), 7, 600),
        (tb.Balls(), 8, 200),
        (tb.Tonga(7), 8, 100),
    ],
    ids=lambda value: label(value) if isinstance(value, tb.Game) else str(value),
)
def test_a_level_plays_for_points_once_the_result_is_settled(game, level, games):
    def gain(lead):
        points = [max(lead, 0), *[max(-lead, 0)] * (game.players - 1)]
        bots = [Level(level), *[Random()] * (game.players - 1)]
        results = tb.simulate(with_head_start(game, points), games, bots, seed=1)
        own, *others = np.subtract(results.mean_scores, points)
        return own - np.mean(others)

    assert [gain(lead) for lead in (-10, -7, 10)] == pytest.approx([gain(0)] * 3, abs=0.5)


def test_tongas_network_does_not_see_a_head_start():
    games = [tb.Tonga(7, head_start=points) for points in (None, (1, 0), (0, 9))]
    played = [tb.simulate(game, 5, Level(7), opening=2, seed=1).actions.tolist() for game in games]
    assert played[0] == played[1] == played[2]
