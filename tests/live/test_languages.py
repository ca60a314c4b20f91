"""Views, hints, reviews, pictures and refusals in Spanish and Bulgarian."""

import re

import pytest

import tonga_balls as tb
from variants import SOME_GAMES, label

languages = pytest.mark.parametrize("lang", ["es", "bg"])
NOTATION = re.compile(r"\b([a-k]\d+|\d+[LR]|[a-k][UD]|\d+x\d+)\b")
WON = "bbwbbwwbw/wwbwwbwbw/wbwbwbbwb/bwwbwb.bw/wbbbwwwwb/wbw.bwbbw/wbwbwwbwb/bbbwwbbwb/.wbwbwbwb"


def sentences(record, lang):
    """All that a player reads in a whole game."""
    for undone in range(len(record.moves) + 1):
        view = tb.view(record.undo(undone), lang=lang)
        yield from (*view["names"], *view["details"], *view["colors"], *(view["trays"] or []))
        yield from re.findall(r">([^<]{2,})<", view["picture"])
        if outcome := view["outcome"]:
            yield from (outcome["headline"], outcome["reason"])
        else:
            yield view["task"]
            hints = tb.hint(record.undo(undone).final, simulations=9, seed=1, lang=lang)
            yield from (hint.reason for hint in hints)
    review = tb.review(record, simulations=9, seed=1, lang=lang)
    yield from (*(move.comment for move in review.moves), review.table())


def words_in(texts):
    return set(re.findall(r"[^\W\d]{2,}", NOTATION.sub("", " ".join(texts)).lower()))


@languages
@pytest.mark.parametrize("game", [game for game in SOME_GAMES if game.size <= 7], ids=label)
def test_a_whole_game_has_no_english_and_no_empty_variable(game, lang):
    record = tb.simulate(game, 1, seed=1).replay(0)
    own = list(sentences(record, lang))
    assert words_in(own) & words_in(sentences(record, "en")) <= {"no", "tonga"}
    assert not re.search(r"[{}$]", " ".join(own))


def tray(*counts):
    padded = [[*counts, *[0] * (8 - len(counts))], [0] * 8]
    return tb.Record(tb.Balls(colors=8).position("/".join(["......."] * 7), trays=padded), [])


@pytest.mark.parametrize(
    ("lang", "count", "balls"),
    [
        ("es", 1, "roja, naranja, amarilla, verde, azul, violeta, celeste y rosa"),
        ("es", 2, "rojas, naranjas, amarillas, verdes, azules, violetas, celestes y rosas"),
        ("bg", 1, "червено, оранжево, жълто, зелено, синьо, лилаво, светлосиньо и розово"),
        ("bg", 2, "червени, оранжеви, жълти, зелени, сини, лилави, светлосини и розови"),
    ],
)
def test_colours_agree_with_their_balls(lang, count, balls):
    noun = {("es", 1): "bola ", ("es", 2): "bolas "}.get((lang, count), "")
    assert (
        tb.view(tray(*[count] * 8), lang=lang)["trays"][0].replace(f"{count} {noun}", "") == balls
    )


@pytest.mark.parametrize(
    ("lang", "seats", "reason"),
    [
        ("es", 0, "Ana se rindió, y los demás"),
        ("es", (0, 1), "Ana e Inés se rindieron."),
        ("es", (1, 2), "Inés y Bo se rindieron."),
        ("bg", 0, "Ana се предаде, а останалите"),
        ("bg", (0, 1), "Ana и Inés се предадоха."),
    ],
)
def test_a_verb_agrees_with_those_who_left(lang, seats, reason):
    record = tb.Record(tb.Balls(3).start(1), [], names=["Ana", "Inés", "Bo"])
    told = tb.view(record.end("resignation", seats), lang=lang)["outcome"]["reason"]
    assert told.startswith(reason)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (None, ["Blanco", "Negro"]),
        (["White", "Level 3 bot"], ["Blanco", "Bot nivel 3"]),
        (["Greedy bot 1", "Greedy bot 2"], ["Bot voraz (1)", "Bot voraz (2)"]),
        (["Black", "My bot"], ["Black", "My bot"]),
        (["level 3 bot", "Level 03 bot"], ["level 3 bot", "Level 03 bot"]),
    ],
)
def test_only_the_librarys_own_names_are_translated(names, shown):
    record = tb.Record(tb.Tonga().position(WON), [], names=names)
    view = tb.view(record, lang="es-AR")
    assert view["names"] == shown
    assert view["picture"] == tb.render.svg(record, lang="es")
    assert all(f">{name}<" in view["picture"] for name in shown)


@pytest.mark.parametrize("route", ["view", "export", "review", "hint", "bot"])
@pytest.mark.parametrize(
    ("lang", "message"),
    [
        ("es", "jugada 2: la jugada 'e5,e4' no vale: la casilla e5 está ocupada"),
        ("bg", "ход 2: ходът 'e5,e4' не е позволен: полето e5 е заето"),
    ],
)
def test_every_route_words_the_refusal_of_a_move(route, lang, message):
    start = tb.dumps(tb.Tonga().start())
    request = {"state" if route in ("hint", "bot") else "start": start}
    with pytest.raises(tb.IllegalMoveError) as refusal:
        tb.handle(route, request | {"moves": ["e5,e6", "e5,e4"], "lang": lang})
    assert (str(refusal.value), refusal.value.code, refusal.value.cell) == (
        message,
        "occupied",
        "e5",
    )


@pytest.mark.parametrize(
    ("lang", "typed", "move"),
    [
        ("es", "4 Izquierda", "4L"),
        ("es", "d abajo", "dD"),
        ("es", "4 a la derecha", "4R"),
        ("es", "paso", "pass"),
        ("es", "4 right", "4R"),
        ("bg", "4 надясно", "4R"),
        ("bg", "D НАДОЛУ", "dD"),
        ("bg", "пас", "pass"),
    ],
)
def test_a_push_may_be_typed_in_the_language(lang, typed, move):
    board = "vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo"
    request = {"start": tb.dumps(tb.Balls(claims=True).position(board)), "moves": [typed]}
    assert tb.handle("view", request | {"lang": lang})["last"]["move"] == move


def test_a_cyrillic_letter_that_looks_like_a_file_is_that_file():
    request = {"start": tb.dumps(tb.Tonga().start()), "moves": ["\u04355 \u04156"], "lang": "bg"}
    assert tb.handle("view", request)["last"]["move"] == "e5,e6"


@languages
def test_records_and_errors_for_programmers_stay_english(lang):
    request = {"start": tb.dumps(tb.Tonga().start()), "moves": ["e5,e6"]}
    request["ending"] = {"reason": "resignation"}
    assert tb.handle("export", request | {"lang": lang}) == tb.handle("export", request)
    with pytest.raises(ValueError, match=r"^names must name each"):
        tb.handle("view", request | {"names": ["Ana"], "lang": lang})


def test_an_imported_game_has_a_summary_in_each_language():
    imported = tb.handle("import", b"Game: Tonga\nNames: Ana, Level 2 bot\ne5,e6 resign")
    assert imported["summaries"] == {
        "en": ["Tonga, Ana v Level 2 bot, 1 move: 1-1. Ana wins by resignation."],
        "es": ["Tonga, Ana contra Bot nivel 2, 1 jugada: 1-1. Gana Ana por abandono."],
        "bg": ["Тонга, Ana – Бот ниво 2, 1 ход: 1-1. Ana печели след предаване."],
    }


RECORD = tb.Record(tb.Tonga(3).start(), [])


@pytest.mark.parametrize(
    "call",
    [
        lambda lang: tb.view(RECORD, lang=lang),
        lambda lang: tb.hint(RECORD.final, lang=lang),
        lambda lang: tb.review(RECORD, lang=lang),
        lambda lang: tb.render.svg(RECORD, lang=lang),
        lambda lang: tb.handle("new", {"game": "tonga", "lang": lang}),
    ],
)
def test_an_unknown_language_is_refused_with_the_list(call):
    with pytest.raises(ValueError, match=r"lang must be one of 'en', 'bg', 'es', not 'fr'"):
        call("fr")
