"""The words of a hint, held to plain counting."""

import re

import pytest

import tonga_balls as tb
from endgames import random_line


def hints(game):
    for seed in range(3):
        for state in random_line(game, seed)[:-1:2]:
            for rated in tb.hint(state, simulations=300, seed=1):
                yield state, rated, rated.reason


def test_the_hints_are_the_best_three_of_the_analysis():
    state, budget = tb.Tonga(6).start().play("c3,c4"), {"simulations": 500, "seed": 1}
    found, best = tb.hint(state, **budget), tb.analyze(state, **budget).moves[:3]
    assert [(h.move, h.value, h.margin) for h in found] == [
        (m.move, m.value, m.margin) for m in best
    ]
    with pytest.raises(ValueError, match="the game is over"):
        tb.hint(tb.simulate(tb.Tonga(3), 1).replay(0).final)


@pytest.mark.parametrize("game", [tb.Tonga(6), tb.Balls(size=9), tb.Balls(3)], ids=repr)
def test_the_figures_agree(game):
    outlooks = [(rated, re.search(r"(\d+)%(.*)", words)) for _, rated, words in hints(game)]
    outlooks = [(rated, int(found[1]), found[2]) for rated, found in outlooks if found]
    assert len(outlooks) > 10
    for rated, chance, end in outlooks:
        share = (1 + rated.value * (game.players - 1)) / game.players
        assert chance == pytest.approx(100 * share, abs=1.01)
        assert "ahead" not in end or chance >= 50
        assert "behind" not in end or chance <= 50
        assert "level" not in end or 40 <= chance <= 60


def test_what_a_move_is_praised_for_is_true_and_rare():
    def denied(state, move):
        swapped = state.play(tb.TongaMove(move.black, move.white))
        return swapped.scores[1 - state.to_move] - state.scores[1 - state.to_move]

    def island(state, move):
        own = (move.white, move.black)[state.to_move]
        return max(len(cells) for cells in state.play(move).islands(state.to_move) if own in cells)

    seen = set()
    for state, rated, words in hints(tb.Tonga(6)):
        for pattern, merit in (
            (r"would gain (\d+)", denied),
            (r"(?:island to|one of) (\d+)", island),
        ):
            if found := re.search(pattern, words):
                merits = [merit(state, move) for move in state.legal_moves()]
                assert merit(state, rated.move) == int(found[1])
                assert sum(other >= int(found[1]) for other in merits) <= len(merits) / 3
                seen.add(merit)
    assert len(seen) == 2
