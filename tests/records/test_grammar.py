"""The text form's rules: whose a field is, quotes and comments, and statements about the end."""

import io
import os
from itertools import product

import pytest

import tonga_balls as tb

GAME = "Game: Tonga size=3\n1. a1,b2\n"
WON = "Game: Tonga size=3\nNames: Ana, Bo\na1,b2 c1,b1 c3,c2 a3,b3\n"
BEGUN = tb.Record(tb.Tonga(7).start(), ["d4,d5"], names=["Ana", "Bo"])
PLACES = ["{}", "2. {}", "Result: {}", "Ending: {}", '[Result "{}"]']


def read(text, **options):
    return list(tb.read_records(io.StringIO(text), **options))


def begun(words, names="Ana, Bo"):
    return tb.Record.from_text(f"Game: Tonga size=7\nNames: {names}\n1. d4,d5\n{words}\n")


@pytest.mark.parametrize("title", ["", "Club night\n", "Club night\n\n"])
@pytest.mark.parametrize(("under", "between"), list(product(["", "\n"], repeat=2)))
@pytest.mark.parametrize("result", ["", "Result: unfinished\n"])
@pytest.mark.parametrize(
    "fields",
    [
        "Date: {0} May\nNames: Ana {0}, Bo\n",
        "White: Ana {0}\nBlack: Bo\nTag: Date = {0} May\n",
        '[Date "{0} May"]\n[White "Ana {0}"]\n[Black "Bo"]\n',
    ],
)
def test_each_game_gets_the_fields_above_it(title, under, between, result, fields):
    text = title + between.join(fields.format(day) + under + GAME + result for day in range(3))
    found = [(record.names, record.tags) for record in read(text)]
    assert found == [((f"Ana {day}", "Bo"), {"Date": f"{day} May"}) for day in range(3)]


@pytest.mark.parametrize(("over", "between"), list(product(["", "\n"], repeat=2)))
def test_fields_at_the_end_of_every_game_are_its_own(over, between):
    text = between.join(f"{GAME}{over}Date: {day} May\n" for day in range(3))
    if over and not between:
        # They stand right above the next game, and the last one above none.
        with pytest.raises(tb.ParseError, match="no game follows"):
            read(text)
    else:
        assert [record.tags["Date"] for record in read(text)] == ["0 May", "1 May", "2 May"]


@pytest.mark.parametrize(("gaps", "owner"), [(("\n", ""), 1), (("", "\n"), 0)])
def test_a_blank_line_tells_whose_a_lone_field_is(gaps, owner):
    records = read(f"{GAME}{gaps[0]}Note: lucky\n{gaps[1]}{GAME}")
    assert [bool(record.tags) for record in records] == [owner == 0, owner == 1]


@pytest.mark.parametrize(
    "text",
    [
        f"{GAME}Date: 4 May\n{GAME}",
        f"{GAME}\nNames: Ana, Bo\n\n{GAME}",
        f"Date: 3 May\n{GAME}Round: 2\nDate: 4 May\n{GAME}",
        f"Note: first\n{GAME}Note: great\n\n{GAME}",
        f"Date: 3 May\n=====\n{GAME}Date: 4 May\n=====\n{GAME}",
    ],
)
def test_a_field_that_could_be_either_games_costs_both(text):
    faults = []
    assert read(f"{text}\n{WON}", on_error=faults.append) == read(WON)
    assert ["could belong to the game above it" in str(fault) for fault in faults] == [True] * 2


def test_a_result_among_chess_tags_is_that_of_the_game_below():
    tags = '[Event "Cup"]\n[Result "{}"]\n'
    assert len(read(f"{tags.format('0-1')}{WON}\n{tags.format('*')}{GAME}")) == 2
    with pytest.raises(tb.ParseError, match="line 2: the stated result"):
        read(tags.format("1-0") + WON)


def test_a_field_that_follows_a_game_from_a_pipe_is_not_lost_in_silence():
    out, into = os.pipe()
    with open(out, "rb") as reader:
        games = tb.read_records(reader)
        os.write(into, f"{WON}Result: 3-4\n".encode())
        assert next(games).outcome.winners == (1,)
        os.write(into, b"Date: 3 May\n")
        os.close(into)
        with pytest.raises(tb.ParseError, match="line 5: 'Date: 3 May' comes too late"):
            next(games)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('"Bot #1"', "Bot #1"),
        ('"Bot #1"  # new', "Bot #1"),
        ("Bot #1", "Bot"),
        ("Bot# new", "Bot"),
        ("https://example.org/g#12", "https://example.org/g#12"),
        ("https://example.org/g#12 # ours", "https://example.org/g#12"),
        ('"a \\"b\\" \\u00e9, c"', 'a "b" é, c'),
        ("www.example.org/g#12", "www.example.org/g#12"),
        ('5" tall # "really"', '5" tall'),
        ('"Ace" Smith', '"Ace" Smith'),
        ("{Bo}", "{Bo}"),
    ],
)
def test_quotes_and_comments_mean_the_same_in_every_field(typed, text):
    def record(line):
        return tb.Record.from_text(f"Game: Tonga\n{line}")

    assert record(f"Names: Ana, {typed}").names == ("Ana", text)
    assert record(f"Black: {typed}").names == ("", text)
    assert record(f"Link: {typed}").tags == record(f"Tag: Link = {typed}").tags == {"Link": text}


def test_chess_tags_keep_their_signs():
    record = tb.Record.from_text('Game: Tonga\n[White "Bot #1"] # new\n[Black "a, b; {c}"]')
    assert record.names == ("Bot #1", "a, b; {c}")


def test_two_ways_to_name_a_player_must_agree():
    with pytest.raises(tb.ParseError, match="line 4: 'White: Bo' contradicts"):
        begun("White: Bo")


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("Ana wins on time", ("time", 1)),
        ("Bo wins on time", ("time", 0)),
        ("Ana ran out of time", ("time", 0)),
        ("white loses on time", ("time", 0)),
        ("Bo wins by forfeit.", ("forfeit", 0)),
        ("1-1, Bo wins (resignation)", ("resignation", 0)),
        ("Player 1 resigns", ("resignation", 0)),
        ("time, seat 0", ("time", 0)),
        ("A draw by agreement", ("agreement",)),
    ],
)
def test_an_ending_is_read_wherever_a_result_may_stand(place, words, ending):
    assert begun(place.format(words)) == BEGUN.end(*ending)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("names", [None, ["Ana", "J. R. Smith", "Ана", "Level 3 bot"]])
def test_our_own_sentences_are_read(players, names):
    record = tb.Record(tb.Balls(players).start(1), [], names=names and names[:players])
    seats = [*range(players), (0, 1)][: players + (players > 2)]
    ended = [record.end(*each) for each in product(["resignation", "time", "forfeit"], seats)]
    for one in [*ended, record.end("agreement")]:
        words = tb.view(one)["outcome"]
        text = record.to_text().replace("unfinished", f"{words['headline']}. {words['reason']}")
        assert tb.Record.from_text(text) == one


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "words",
    [
        "Bo loses on time",
        "Bo resigns",
        "Ana resigns",
        "Ana wins on time",
        "draw agreed",
        "abandoned",
        "Bo loses",
        "Bo wins on the tie-break",
        "3-4, Ana wins",
        "4-3, Bo wins",
    ],
)
def test_every_statement_about_a_finished_game_is_checked(place, words):
    with pytest.raises(tb.ParseError, match=r"^line 4: "):
        read(WON + place.format(words))


@pytest.mark.parametrize(
    "words",
    [
        "Ending: time, seat 1\nResult: unfinished",
        "Ending: time, seat 1\nResult: Ana loses",
        "Ending: time, seat 1\nResult: 9-1",
        "Ana resigns\nResult: Bo resigns",
        "Ana resigns\nResult: Bo wins on time",
        "1-0\nResult: Bo wins on time",
        "Result: Bo (forfeit)",
        "Ending: time, seats 0 and 1",
    ],
)
def test_statements_that_disagree_or_are_unclear_are_refused(words):
    with pytest.raises(tb.ParseError, match=r"^line [45]: "):
        begun(words)


@pytest.mark.parametrize(
    "name", ["agreement", "time", "draw", "resign", "forfeit", "unfinished", "wins", "3", "by"]
)
def test_no_name_changes_how_the_rest_is_read(name):
    def ending(words):
        return begun(words, f"{name}, Bo").ending

    assert ending("Ending: agreement\nResult: draw") == ("agreement", None)
    assert ending("Result: time, seat 1") == ("time", 1)
    assert ending("resign") == ("resignation", 1)
    assert ending(f"Result: {name} resigns") == ("resignation", 0)
    assert ending(f"Result: {name} wins on time") == ("time", 1)


def test_a_name_is_taken_for_a_push_only_if_it_is_written_as_one():
    head = "Game: Balls size=5\nNames: Ed, Bo\nBoard: ....r/...../...../...../....r\n"
    assert tb.Record.from_text(f"{head}Ed resigns").moves == ()
    with pytest.raises(tb.ParseError, match="the game is over"):
        tb.Record.from_text(f"{head}eD resigns")


def test_a_number_with_a_dot_is_never_a_rank():
    head = "Game: Balls size=5\nBoard: r.o.r/...../...../...../.....\n"
    assert list(map(str, tb.Record.from_text(f"{head}1.down c 2.left 5").moves)) == ["cD", "5L"]


def test_a_sheet_with_the_black_stones_first_is_refused():
    with pytest.raises(tb.ParseError, match=r"line 2: .*the white stone's first"):
        read("Game: Tonga\nMove,Black,White\n1,e5,e6")


@pytest.mark.parametrize("header", ["Round,White,Black", "№;Бели;Черни", "n\tAna\tBo", "No.,Move"])
def test_a_header_row_may_be_in_any_language(header):
    for above in ("\n", "\nMoves:\n"):
        assert read(GAME.replace("\n", f"{above}{header}\n", 1)) == read(GAME)


@pytest.mark.parametrize(
    "row",
    [
        "d,left",
        "al,bl",
        "Ana,resigns",
        "Ending,none",
        "Scoring,squares",
        "Date,today",
        "No,White,Black\nWho,Ana,Bo",
    ],
)
def test_no_other_row_is_skipped_as_a_header(row):
    with pytest.raises(tb.ParseError, match="cannot read the move"):
        read(GAME.replace("\n", f"\n{row}\n", 1))


def test_a_comment_is_no_blank_line():
    texts = f"{GAME}# so\nNote: x\n\n{GAME}", f"{GAME}\n# two\nNote: x\n# so\n{GAME}"
    found = [[bool(record.tags) for record in read(text)] for text in texts]
    assert found == [[True, False], [False, True]]


@pytest.mark.parametrize(
    "text",
    [
        'Game: Tonga\n[White "Ana"] [Black "Bo"]',
        "Game: Tonga\nWhite: Ana  Black: Bo",
        'Game: Tonga\nNote:,"say ""hi"" twice"',
        f"{GAME}Ending: time\nEnding: resignation",
    ],
)
def test_a_game_with_a_doubtful_field_is_not_yielded(text):
    faults = []
    assert (read(text, on_error=faults.append), len(faults)) == ([], 1)
