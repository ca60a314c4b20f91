"""Head starts as an option. The reference model holds their games to the rules."""

import pickle

import numpy as np
import pytest

import tonga_balls as tb


def test_they_are_added_after_any_squaring():
    game = tb.Tonga(3, scoring="squares", head_start=(2, 5))
    assert game.start().scores == (2, 5)
    assert game.position("ww./bb./...").scores == (6, 9)


def test_all_zeros_are_no_head_start():
    game = tb.Balls(3, head_start=np.zeros(3, int))
    assert (game, game.head_start, repr(game)) == (tb.Balls(3), None, repr(tb.Balls(3)))
    assert tb.dumps(game.start(1)) == tb.dumps(tb.Balls(3).start(1))


@pytest.mark.parametrize("kind", [tb.Tonga, tb.Balls])
def test_they_change_the_scores_and_not_the_games(kind):
    game = kind(head_start=(1, 100))
    plain, ahead = (tb.simulate(rules, 600, seed=1) for rules in (kind(), game))
    assert (ahead.actions == plain.actions).all()
    assert (ahead.scores == plain.scores + np.array([1, 100])).all()
    assert ahead.wins == (0, 600)
    state = ahead.replay(0).final
    assert tb.loads(tb.dumps(state)) == pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize("kind", [tb.Tonga, tb.Balls])
@pytest.mark.parametrize("points", [(1,), (1, 2, 3), (0, 101), (-1, 0), (0.5, 1), 3, "03"])
def test_a_wrong_one_is_refused_with_what_is_allowed(kind, points):
    with pytest.raises((ValueError, TypeError), match="0 to 100"):
        kind(head_start=points)


def test_one_point_wins_a_drawn_game():
    values = [tb.solve(tb.Tonga(4, head_start=h).start()).value for h in (None, (1, 0), (0, 1))]
    assert values == [0, 1, -1]


def test_a_picture_shows_the_sum():
    assert ">1+3<" in tb.render.svg(tb.Tonga(head_start=(0, 3)).start().play("e5,e6"))
