"""A review's key moments and comments."""

import pickle
import re
from dataclasses import replace
from functools import cache

import pytest

import tonga_balls as tb
from variants import is_tonga, label, model_of

GAMES = [
    tb.Tonga(),
    tb.Tonga(6, scoring="product", head_start=(0, 9)),
    tb.Balls(),
    tb.Balls(3, claims=True),
]
games = pytest.mark.parametrize("game", GAMES, ids=label)


@cache
def reviewed(game, seed=1):
    return tb.review(tb.simulate(game, 1, seed=seed).replay(0), simulations=300, seed=1)


def targets(review, move):
    """The cells that the better move fills, or the balls that it takes where they lie now."""
    (state,) = (s for s, m in zip(review.record.states(), review.moves, strict=False) if m is move)
    preview = state.preview(move.best)
    origins = {to: start for start, to in preview.slides.items()}
    taken = {(origins.get(cell, cell), color) for cell, color in preview.collected.items()}
    return {*preview.placed, *taken} or {move.best}


@games
@pytest.mark.parametrize("seat", [None, 1])
@pytest.mark.parametrize("count", [0, 1, 3, 1000])
def test_they_cost_most_points_and_no_chance_comes_twice(game, seat, count):
    review = reviewed(game)
    moments = review.key_moments(count, seat=seat)
    assert list(moments) == [move for move in review.moves if any(move is m for m in moments)]
    costly = [m for m in review.moves if m.label in ("mistake", "blunder") or m.points_lost >= 0.5]
    costly = [move for move in costly if seat in (None, move.seat)]
    assert min(count, 1) <= len(moments) <= count
    for move in costly:
        same = [m for m in moments if targets(review, m) & targets(review, move)]
        if move in moments:
            assert same == [move]
        elif len(moments) < count or any(m.points_lost < move.points_lost for m in moments):
            assert any(m.points_lost >= move.points_lost for m in same)
    assert set(moments) <= set(costly)


def test_a_chance_that_stays_open_is_one_moment():
    """White could join two islands on c1 in each turn, and plays elsewhere."""
    start = tb.Tonga(7, islands=1).position("b.b.b.b/......./b.....b/" + "......./" * 3 + "ww.wwww")
    record = tb.Record(start, ["b7,b6", "f7,f6", "d7,d6", "a4,b4", "g4,f4"])
    review = tb.review(record, simulations=2000, seed=1)
    missed = [move for move in review.moves if move.seat == 0 and move.best.white == "c1"]
    assert sum(move.points_lost >= 0.5 for move in missed) > 1
    moments = [move for move in review.key_moments(seat=0) if move in missed]
    assert moments == [max(missed, key=lambda move: move.points_lost)]


@games
def test_printing_leads_with_three_moments_for_each_person(game):
    review = reviewed(game)
    names = ["Ana", *["Level 3 bot"] * (game.players - 1)]
    against_bots = replace(
        review, record=tb.Record(review.record.start, review.record.moves, names=names)
    )
    for shown, seats in [(review, range(game.players)), (against_bots, [0])]:
        moments = [move for seat in seats for move in shown.key_moments(seat=seat)]
        numbers = [n for n, move in enumerate(shown.moves, 1) if any(move is m for m in moments)]
        text = str(shown)
        assert list(map(int, re.findall(r"^Move (\d+):", text, re.MULTILINE))) == numbers
        assert len(re.findall(rf"^ +{game.size} .* {game.size}\b", text, re.MULTILINE)) == len(
            numbers
        )
        assert not re.search("mistake|blunder", text)
        assert max(map(len, text.splitlines())) < 80
    assert all(move.comment in " ".join(str(review).split()) for move in review.key_moments(seat=0))
    assert len(review.table().splitlines()) > len(review.moves)


def test_a_moments_board_marks_the_better_move():
    review = reviewed(tb.Tonga())
    first = min(map(review.moves.index, review.key_moments(seat=0) + review.key_moments(seat=1)))
    rows = [row[4:31] for row in str(review).split("\n\n")[2].splitlines()[1:-1]]
    cells = [row[at : at + 3] for row in rows for at in range(0, 27, 3)]
    best = review.moves[first].best
    after = review.record.states()[first].play(best)
    assert "".join(cell[1] for cell in cells).lower() == after.board.replace("/", "")
    marked = {name for name, cell in zip(after.game.cells, cells, strict=True) if "[" in cell}
    assert marked == {best.white, best.black}


@games
def test_a_comment_names_both_moves_and_its_numbers_are_the_models(game):
    checked = 0
    for review in (reviewed(game), reviewed(game, 2)):
        model = model_of(game).position(review.record.start.board)
        for move in review.moves:
            after = model.play(str(move.move))
            assert str(move.move) in move.comment
            assert move.best == move.move or re.search(rf"{move.best}[,.]", move.comment)
            if move in review.key_moments(1000):
                assert re.search(rf"{move.best}[,.].* (It|The score|The difference) ", move.comment)
            gained = 0 if is_tonga(game) else after.scores[move.seat] - model.scores[move.seat]
            assert re.findall(r"That scores (\d+)", move.comment) == [str(gained)] * bool(gained)
            if found := re.search(r"by about (\d+)", move.comment):
                assert int(found[1]) == pytest.approx(move.points_lost, abs=0.5)
            if found := re.search(r"That makes a (white|black) island of (\d+)", move.comment):
                cell = getattr(move.move, found[1])
                (island,) = (it for it in after.islands(1 - move.seat) if cell in it)
                assert len(island) == int(found[2])
                checked += 1
            if found := re.search(r"next player can then (win|take) (a|\d+)", move.comment):
                assert most(after, found[1]) == int(found[2].replace("a", "1"))
                checked += 1
            model = after
    assert checked > (5 if is_tonga(game) else 1)


def most(model, measure):
    """The most points or balls that the mover can gain in this turn."""
    seat = model.to_move
    ends = [model.play(action) for action in model.legal_actions() if model.move(action) != "pass"]
    if ends[0].phase == "second_push":
        ends = [end.play(action) for end in ends for action in end.legal_actions()]
    held = (lambda it: it.scores[seat]) if measure == "win" else (lambda it: sum(it.trays[seat]))
    return max(map(held, ends)) - held(model)


def comment_on(dump, move):
    return tb.review(tb.Record(tb.loads(dump), [move]), simulations=3000, seed=1).moves[0].comment


def test_a_last_move_is_compared_by_its_score_and_not_by_what_comes_later():
    comment = comment_on("tonga1-CQEDAABEpmpapZWapWUEpWaSpWppZWZGmgE", "c5,d5")
    assert comment.endswith("The score is then 24 to 24, and not 24 to 25.")


def test_the_better_move_is_not_praised_for_what_both_do():
    comment = comment_on("tonga1-BwEDAACkQFaaaYgWGBlECoAB", "b2,c1")
    assert "A better move is b2," in comment
    assert "takes b2" not in comment


def test_a_game_without_moves_is_not_called_well_played():
    assert "no move to review" in str(tb.review(tb.Record(tb.Tonga().start(), [])))


def test_a_game_without_a_slip_has_no_moment():
    start = tb.Tonga(3).start()
    review = tb.review(tb.Record(start, tb.solve(start).line), seed=1)
    assert review.key_moments() == ()
    assert str(review).startswith("Well played")


def test_bad_arguments_are_named():
    review = reviewed(tb.Balls())
    for call, cause in [
        (lambda: review.key_moments(-1), "count"),
        (lambda: review.key_moments(seat=2), "seat"),
        (lambda: str(replace(review, moves=review.moves[::-1])), "those of its record"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_a_review_from_before_comments_gains_them():
    review = reviewed(tb.Balls())
    old = replace(review, moves=tuple(replace(move, comment="") for move in review.moves))
    del vars(old)["lang"]
    opened = pickle.loads(pickle.dumps(old))
    assert [move.comment for move in opened.moves] == [move.comment for move in review.moves]
