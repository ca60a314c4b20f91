"""Positions and counts worked out from the rules, which hold for the model too."""

from functools import cache

import pytest

import reference
import tonga_balls as tb

BLACK_BY_A_POINT = (
    "bbwbbwwbw/wwbwwbwbw/wbwbwbbwb/bwwbwb.bw/wbbbwwwwb/wbw.bwbbw/wbwbwwbwb/bbbwwbbwb/.wbwbwbwb"
)
# From João Pedro Neto's World of Abstract Games.
LEVEL_AT_18 = (
    ".bwb.wbbw/wwbwbwwbb/bbbwwbbww/wbww.wbwb/bwbbbbwwb/wwbww.wwb/bbwwbbbbw/bwwbbwbw./wb.w.wbwb"
)
DEAL = "vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo"


@pytest.fixture(params=[tb, reference], ids=["package", "model"])
def rules(request):
    return request.param


def balls_board(*rows):
    """A board of the default size whose top rows are given."""
    return "/".join([*rows, *["......."] * (7 - len(rows))])


def legal(state):
    return [str(state.move(action)) for action in state.legal_actions()]


def verdict(state):
    outcome = state.outcome
    return outcome.scores, outcome.winners, outcome.decided_by, outcome.tie_break_depth


def test_the_three_largest_islands_score(rules):
    state = rules.Tonga().position(BLACK_BY_A_POINT)
    assert list(state.island_sizes(0))[:4] == [14, 3, 3, 3]
    assert list(state.island_sizes(1))[:4] == [11, 6, 4, 3]
    assert verdict(state) == ((20, 21), (1,), "score", 0)
    assert state.outcome.returns == (-1, 1)


@pytest.mark.parametrize(
    ("options", "scores", "winner"),
    [
        ({"scoring": "squares"}, (214, 173), 0),
        ({"scoring": "product"}, (126, 264), 1),
        ({"islands": 1}, (14, 11), 0),
        ({"islands": 2, "scoring": "product"}, (42, 66), 1),
    ],
)
def test_other_ways_to_score(rules, options, scores, winner):
    state = rules.Tonga(**options).position(BLACK_BY_A_POINT)
    assert verdict(state) == (scores, (winner,), "score", 0)


def test_the_fourth_island_breaks_a_tie(rules):
    state = rules.Tonga().position(LEVEL_AT_18)
    assert list(state.island_sizes(0))[:4] == [7, 6, 5, 3]
    assert list(state.island_sizes(1))[:4] == [8, 5, 5, 4]
    assert verdict(state) == ((18, 18), (1,), "tie_break", 1)


def test_other_ways_to_settle_a_tie(rules):
    swapped = LEVEL_AT_18.translate(str.maketrans("wb", "bw"))
    assert verdict(rules.Tonga().position(swapped)) == ((18, 18), (0,), "tie_break", 1)
    assert verdict(rules.Tonga(ties="draw").position(swapped)) == ((18, 18), (0, 1), "draw", 0)
    second = rules.Tonga(ties="second_player").position(swapped)
    assert verdict(second) == ((18, 18), (1,), "tie_break", 1)


def test_level_scores_with_no_further_island_are_a_draw(rules):
    state = rules.Tonga(3, islands=2, scoring="product").position("bbw/.ww/bbw")
    assert (list(state.island_sizes(0)), list(state.island_sizes(1))) == ([4], [2, 2])
    assert verdict(state) == ((4, 4), (0, 1), "draw", 0)


def test_a_missing_island_counts_zero(rules):
    game = rules.Tonga(4, diagonal=False, islands=2, scoring="product")
    state = game.position(".ww./wb.b/w.bb/.w.b")
    assert (list(state.island_sizes(0)), list(state.island_sizes(1))) == ([2, 2, 1], [4, 1])
    assert verdict(state) == ((4, 4), (0,), "tie_break", 1)


def test_a_product_takes_the_islands_that_there_are(rules):
    game = rules.Tonga(3, scoring="product")
    assert game.start().scores == (0, 0)
    assert game.position("www/.../bbb").scores == (3, 3)


def test_corners_do_not_join_an_island(rules):
    state = rules.Tonga(3).position("wb./bw./...")
    assert set(state.islands(0)) == {frozenset({"a3"}), frozenset({"b2"})}


def test_white_is_written_first_whoever_moves(rules):
    state = rules.Tonga(3).start().play("a1,b2").play("c3,c2")
    assert state.board == "..w/.bb/w.."


def test_an_action_names_the_movers_own_stone(rules):
    first = rules.Tonga().start()
    second = first.play("a1,a2")
    others = ["e6", "f5", "e4", "d5", "f6", "f4", "d4", "d6"]
    for direction, other in enumerate(others):
        assert str(first.move(direction * 81 + 40)) == f"e5,{other}"
        assert str(second.move(direction * 81 + 40)) == f"{other},e5"


def test_counts_of_opening_moves(rules):
    start = rules.Tonga().start()
    assert len(start.legal_actions()) == 544
    assert sum(len(start.play(move).legal_actions()) for move in start.legal_actions()) == 281_536


def test_three_by_three_is_a_draw_under_perfect_play():
    @cache
    def value(state):
        if state.is_over:
            return state.outcome.returns[state.to_move]
        return max(-value(state.play(action)) for action in state.legal_actions())

    assert value(tb.Tonga(3).start()) == 0


def test_one_push_collects_all_its_groups(rules):
    state = rules.Balls().position(DEAL)
    assert legal(state) == ["4L", "4R", "dD"]
    assert state.legal_actions() == [3, 10, 24]
    assert state.preview("4L").slides == {"e4": "d4", "f4": "e4", "g4": "f4"}
    assert state.preview("4L").collected == {"e5": "g", "e4": "g", "f5": "b", "f4": "b", "f3": "b"}
    after = state.play("4L")
    assert after.board == "vbrgvrv/bgboroy/ovor..g/vybo.../yvryr.y/boygorg/yvgryvo"
    assert after.trays == ((0, 0, 0, 2, 3, 0), (0, 0, 0, 0, 0, 0))
    assert (after.scores, after.to_move) == ((1, 0), 1)


@pytest.mark.parametrize("claims", [False, True])
def test_a_double_push(rules, claims):
    state = rules.Balls(claims=claims).position(balls_board("r..o..r"))
    assert legal(state) == ["dD"]
    state = state.play("dD")
    assert (state.to_move, state.phase, legal(state)) == (0, "second_push", ["7L", "7R"])
    assert verdict(state.play("7L")) == ((0, 0), (0,), "tie_break", 1)


def test_the_game_ends_when_two_pushes_collect_nothing(rules):
    empty = "......."
    state = rules.Balls().position(balls_board(empty, ".r.....", empty, empty, "....r.."))
    assert verdict(state) == ((0, 0), (0, 1), "draw", 0)


def test_a_claim_does_not_move_the_turn(rules):
    state = rules.Balls(4, claims=True).position(DEAL, to_move=3).play("pass").play("pass")
    assert (state.turn, state.to_move, state.phase) == (3, 1, "claim")
    state = state.play("4L")
    assert (state.turn, state.to_move, state.phase, state.scores) == (0, 0, "turn", (0, 1, 0, 0))


def test_when_all_pass_the_owner_collects_or_makes_a_double_push(rules):
    state = rules.Balls(claims=True).position(DEAL).play("pass").play("pass")
    assert (state.turn, state.to_move, state.phase) == (0, 0, "forced")
    assert legal(state) == ["4L", "4R", "dU", "dD"]
    assert state.play("dU").phase == "second_push"


@pytest.mark.parametrize(
    ("trays", "winners", "decided_by", "returns"),
    [
        ([[3, 0, 0, 0], [2, 2, 2, 2], [0, 0, 0, 0]], (0,), "score", (1, -0.5, -0.5)),
        ([[3, 0, 0, 0], [0, 4, 0, 0], [2, 2, 2, 2]], (1,), "tie_break", (-0.5, 1, -0.5)),
        ([[4, 0, 0, 0], [0, 3, 0, 0], [0, 0, 3, 1]], (0, 2), "draw", (0.25, -0.5, 0.25)),
    ],
)
def test_points_then_balls_decide(rules, trays, winners, decided_by, returns):
    outcome = rules.Balls(3, colors=4).position(balls_board(), trays=trays).outcome
    assert (outcome.winners, outcome.decided_by) == (winners, decided_by)
    assert outcome.returns == pytest.approx(returns)
