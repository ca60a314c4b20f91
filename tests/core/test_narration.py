"""The words that explain how a game ended."""

import pytest

import tonga_balls as tb

WON = "bbwbbwwbw/wwbwwbwbw/wbwbwbbwb/bwwbwb.bw/wbbbwwwwb/wbw.bwbbw/wbwbwwbwb/bbbwwbbwb/.wbwbwbwb"
LEVEL = ".bwb.wbbw/wwbwbwwbb/bbbwwbbww/wbww.wbwb/bwbbbbwwb/wwbww.wwb/bbwwbbbbw/bwwbbwbw./wb.w.wbwb"


def balls(*trays):
    padded = [[*tray, *[0] * (6 - len(tray))] for tray in trays]
    return tb.Balls(len(trays)).position("/".join(["......."] * 7), trays=padded)


@pytest.mark.parametrize(
    ("state", "headline", "reason"),
    [
        (
            tb.Tonga().position(WON),
            "B wins",
            "islands of 11, 6 and 4 against islands of 14, 3 and 3",
        ),
        (tb.Tonga().position(LEVEL), "B wins on the tie-break", "fourth island decides: 4 to 3"),
        (tb.Tonga(ties="draw").position(LEVEL), "A draw", "18 points, and these rules have no"),
        (
            tb.Tonga(ties="second_player").position(LEVEL),
            "B wins on the tie-break",
            "second player",
        ),
        (tb.Tonga(3).position("wwb/w.b/wbb"), "A draw", "on every further island"),
        (balls([3], [0, 6], [2]), "B wins", "2 points to 1 and 0"),
        (balls([3], [4], [0, 2, 2, 2]), "B wins on the tie-break", "balls decides: 4 to 3."),
        (balls([3], [0, 2], [3]), "A and C share the win", "Level on 1 point and on 3 balls"),
    ],
)
def test_the_ending_says_who_and_why(state, headline, reason):
    told = tb.view(tb.Record(state, [], names=list("ABC"[: state.game.players])))["outcome"]
    assert told["headline"] == headline
    assert reason in told["reason"]


def test_a_double_push_is_announced():
    state = tb.Balls().position("r..o..r" + "/......." * 6)
    assert "two in a row" in tb.view(tb.Record(state, []))["task"]
    assert "second push" in tb.view(tb.Record(state, ["dD"]))["task"]
