"""The facts of a hint, held to the reference model."""

import pickle
from collections import Counter
from functools import cache

import pytest

import tonga_balls as tb
from endgames import GAMES, endgames, random_line
from variants import SOME_GAMES, is_tonga, label, model_of

STONES = ["white", "black"]
BALLS = ["red", "orange", "yellow", "green", "blue", "violet", "cyan", "pink"]
OUTLOOKS = {"wins", "draws", "loses", "best_try", "another_try", "chances"}


@cache
def hints(game):
    """Triples of a state of the model, the same state of the package, and its hints."""
    found = []
    for seed in range(1 if is_tonga(game) and game.size > 7 else 4):
        record = tb.simulate(game, 1, seed=seed).replay(0)
        model = model_of(game).position(record.start.board)
        for state, move in zip(record.states(), record.moves, strict=False):
            found.append((model, state, tb.hint(state, simulations=60, seed=1)))
            model = model.play(str(move))
    return found


def beside(cell):
    file, rank = ord(cell[0]), int(cell[1:])
    steps = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    return {f"{chr(file + across)}{rank + up}" for across, up in steps}


def island_of(model, seat, cell):
    (island,) = (island for island in model.islands(seat) if cell in island)
    return island


def tonga_facts(model, state, move):
    """Every fact that is true of the move."""
    seat, after = model.to_move, model.play(str(move))
    cells = [move.white, move.black]
    own, other = ({"cell": cells[each], "color": STONES[each]} for each in (seat, 1 - seat))
    letters = after.board.replace("/", "")
    empty = {cell for cell, letter in zip(state.game.cells, letters, strict=True) if letter == "."}

    def touched(model, seat, cell):
        return [island for island in model.islands(seat) if beside(cell) & island]

    size = len(island_of(after, seat, own["cell"]))
    match len(touched(model, seat, own["cell"])):
        case 0:
            yield {"kind": "starts_island", **own, "sides": len(beside(own["cell"]) & empty)}
        case 1:
            yield {"kind": "grows_island", **own, "size": size}
        case count:
            yield {"kind": "joins_islands", **own, "count": count, "size": size}
    swapped = island_of(model.play(f"{move.black},{move.white}"), 1 - seat, own["cell"])
    if len(swapped) > 1:
        yield {"kind": "blocks_island", **own, "color": other["color"], "size": len(swapped)}
    if len(island_of(after, 1 - seat, other["cell"])) == 1:
        yield {"kind": "isolates_stone", **other, "sides": len(beside(other["cell"]) & empty)}
    if after.scores[1 - seat] <= model.scores[1 - seat]:
        yield {"kind": "wastes_stone", **other}
    for reply in map(after.move, after.legal_actions()):
        cell = reply.split(",")[seat]
        if cell in beside(own["cell"]) and len(touched(after, seat, cell)) > 1:
            size = len(island_of(after.play(reply), seat, cell))
            yield {"kind": "prepares_join", **own, "cell": cell, "size": size}
    if after.is_over:
        yield {"kind": "ends_game"}


def turns(model):
    """Each way to collect in this turn: the pushes, the state after them, and what they gain."""
    seat = model.to_move
    for push in map(model.move, model.legal_actions()):
        after = model.play(push)
        taken = Counter(dict(zip(BALLS, after.trays[seat], strict=False)))
        taken -= Counter(dict(zip(BALLS, model.trays[seat], strict=False)))
        if taken:
            yield [push], after, {"balls": taken, "points": after.scores[seat] - model.scores[seat]}
        elif push != "pass":
            yield from (([push, *second], *rest) for second, *rest in turns(after))


def balls_facts(model, move, second):
    if str(move) == "pass":
        yield {"kind": "passes"}
    for pushes, after, gain in turns(model):
        if pushes == [str(move)]:
            yield {"kind": "takes_balls", **gain}
        elif pushes == [str(move), second]:
            yield {"kind": "prepares_push", "push": second, **gain}
        else:
            continue
        if after.is_over:
            yield {"kind": "ends_game"}
        elif after.to_move == model.to_move:
            yield {"kind": "moves_again"}
        else:
            gains = [gain for *_, gain in turns(after)]
            yield {"kind": "leaves_balls", "most": max(gain["balls"].total() for gain in gains)}
            if not any(gain["points"] for gain in gains):
                yield {"kind": "leaves_no_point"}


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_every_hint_has_a_reason_on_the_board_and_it_is_true(game):
    for model, state, found in hints(game):
        for hint in found:
            told = [fact for fact in hint.facts if fact["kind"] not in OUTLOOKS]
            if is_tonga(game):
                true = list(tonga_facts(model, state, hint.move))
            else:
                second = next((fact["push"] for fact in told if "push" in fact), None)
                true = list(balls_facts(model, hint.move, second))
                assert second is None or not hint.line or second == str(hint.line[0])
            true += [{"kind": "only_move"}] * (len(model.legal_actions()) == 1)
            assert 1 <= len(told) <= 2
            assert [fact for fact in told if fact not in true] == []


def test_those_games_show_every_kind_of_fact_that_the_manual_lists(request):
    manual = (request.config.rootpath / "docs/coach.md").read_text("utf-8")
    rows = manual.partition("| `kind` |")[2].partition("\n\n")[0].splitlines()[2:]
    listed = {kind.strip("` ") for row in rows for kind in row.split("|")[1].split(",")}
    seen = [hint for game in SOME_GAMES for *_, found in hints(game) for hint in found]
    assert {fact["kind"] for hint in seen for fact in hint.facts} == listed


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_the_reason_says_the_values_of_its_facts(game):
    for *_, found in hints(game):
        for hint in found:
            for fact in hint.facts:
                values = [fact[key] for key in fact.keys() - {"kind", "balls", "cell"}]
                values += [f"{count} {color}" for color, count in fact.get("balls", {}).items()]
                assert all(str(value) in hint.reason for value in values if value)


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_a_proven_outlook_is_that_of_plain_search(game):
    loss, kinds = -1 / (game.players - 1), set()
    for state, returns in endgames(game):
        for hint in tb.hint(state, simulations=400, seed=1):
            possible, kind = returns[state.action(hint.move)], hint.facts[-1]["kind"]
            kinds.add(kind)
            assert kind != "wins" or possible == {1}
            assert kind != "loses" or list(possible) == [pytest.approx(loss)]
            assert kind != "draws" or all(loss + 0.01 < value < 1 for value in possible)
            assert kind != "best_try" or not any(ends == {1} for ends in returns.values())
    assert {"wins", "best_try"} <= kinds


@pytest.mark.parametrize("game", [tb.Tonga(6), tb.Balls(), tb.Balls(3)], ids=repr)
def test_the_best_move_is_never_said_to_lose_and_a_chance_is_its_value(game):
    kinds = Counter()
    for _, state, found in hints(game):
        kinds[found[0].facts[-1]["kind"]] += 1
        for hint in found:
            share = (1 + hint.value * (game.players - 1)) / game.players
            assert hint.facts[-1].get("percent", 100 * share) == pytest.approx(100 * share, abs=1)
            assert hint.reason.count("%") == ("percent" in hint.facts[-1])
        if found[0].exact and found[0].value == -1 and len(state.legal_moves()) > 1:
            assert found[0].reason.endswith("That is your best try here.")
    assert (kinds["loses"], kinds["another_try"]) == (0, 0)
    assert min(kinds["best_try"], kinds["chances"]) > 0


def test_an_island_is_praised_only_if_few_moves_make_one_as_large():
    def island(state, move):
        own = (move.white, move.black)[state.to_move]
        return len(island_of(state.play(move), state.to_move, own))

    praised = 0
    for _, state, found in hints(tb.Tonga(6)):
        sizes = [island(state, move) for move in state.legal_moves()]
        for hint in found:
            kinds = {fact["kind"] for fact in hint.facts} - OUTLOOKS - {"only_move"}
            # A move that excels in nothing gets one fact: what it does best.
            if len(kinds) > 1 and kinds & {"grows_island", "joins_islands"}:
                assert sum(size >= island(state, hint.move) for size in sizes) <= len(sizes) / 3
                praised += 1
    assert praised > 10


def test_where_sizes_are_multiplied_a_join_that_loses_points_is_no_merit():
    state, losing = tb.loads("tonga1-BwECAgBAClqRIQAYCEaAAQAA"), 0
    for hint in tb.hint(state, simulations=20_000, seed=1):
        if state.play(hint.move).scores[state.to_move] < state.scores[state.to_move]:
            assert "joins_islands" not in [fact["kind"] for fact in hint.facts]
            losing += 1
    assert losing


def test_a_move_that_ends_the_game_assumes_no_more_play():
    ended = [
        hint.reason
        for game in SOME_GAMES
        for _, state, found in hints(game)
        for hint in found
        if state.play(hint.move).is_over
    ]
    assert sum("That wins the game." in reason for reason in ended) > 5
    assert [reason for reason in ended if "best play" in reason or "worth a try" in reason] == []


def test_the_hints_are_the_best_three_of_the_analysis():
    state, budget = tb.Tonga(6).start().play("c3,c4"), {"simulations": 500, "seed": 1}
    found, best = tb.hint(state, **budget), tb.analyze(state, **budget).moves[:3]
    assert [(h.move, h.value, h.margin) for h in found] == [
        (m.move, m.value, m.margin) for m in best
    ]
    with pytest.raises(ValueError, match="the game is over"):
        tb.hint(tb.simulate(tb.Tonga(3), 1).replay(0).final)


def test_facts_are_the_same_in_every_language_and_after_a_pickle():
    state = random_line(tb.Balls(), 1)[5]
    found = [tb.hint(state, simulations=99, seed=1, lang=lang)[0] for lang in ("en", "es", "bg")]
    assert len({hint.reason for hint in found}) == 3
    assert all(pickle.loads(pickle.dumps(hint)).facts == found[0].facts for hint in found)
    assert len(set(found)) == 1
