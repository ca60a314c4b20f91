"""What a notebook shows of a record, and of each kind of result."""

import re

import pytest

import tonga_balls as tb
from browsers import browser, page  # noqa: F401

NAMES = ["<b>Ana</b> & \"'", "</style><img src=x> #1 100% Боян"]
BOTS = dict(zip(NAMES, [tb.bots.Greedy(), tb.bots.Random()], strict=True))

# What is drawn, from the back to the front: each shape with its paint and its place in the picture.
SHAPES = """svg => [...svg.querySelectorAll("rect, circle, path, text")]
    .filter(shape => shape.getClientRects().length)
    .map(shape => {
        const {a, b, c, d, e, f} = svg.getScreenCTM().inverse().multiply(shape.getScreenCTM());
        return [shape.outerHTML, [a, b, c, d, e, f].map(number => Math.round(10 * number) + 0)];
    })"""


@pytest.fixture
def site():
    """These pages load nothing."""
    return "about:blank"


def played(game, moves=None):
    record = tb.simulate(game, 1, seed=1).replay(0)
    return tb.Record(record.start, record.moves[:moves], names=(NAMES * 2)[: game.players])


def chosen(page):  # noqa: F811
    return page.locator(":checked").evaluate_all("all => all.map(radio => +radio.value)")


@pytest.mark.parametrize(
    "record",
    [
        played(tb.Tonga(5, head_start=(0, 2))),
        played(tb.Balls(size=5, players=3, claims=True)),
        played(tb.Tonga(5), 3).end("resignation"),
        played(tb.Balls(), 0),
    ],
    ids=["tonga", "balls", "resigned", "no moves"],
)
def test_each_step_of_a_record_is_the_picture_of_that_position(page, record):  # noqa: F811
    moves = record.moves
    steps = [tb.Record(record.start, moves[:ply], names=record.names) for ply in range(len(moves))]
    pictures = "".join(map(tb.render.svg, [*steps, record]))
    page.set_content(f"{record._repr_html_()}<main>{pictures}</main>")
    assert chosen(page) == [len(moves)]
    for ply, label in enumerate(["start", *(f"{n}. {move}" for n, move in enumerate(moves, 1))]):
        page.get_by_text(label, exact=True).click()
        expected = page.locator("main > svg").nth(ply).evaluate(SHAPES)
        assert page.locator("form svg").evaluate(SHAPES) == expected != []


def test_records_on_one_page_step_apart_by_their_arrows(page):  # noqa: F811
    twice, other = played(tb.Tonga(5), 5), played(tb.Balls(size=5), 3)
    page.set_content("".join(record._repr_html_() for record in (twice, other, twice)))
    before = [svg.evaluate(SHAPES) for svg in page.locator("svg").all()]
    back, forward = {"x": 30, "y": 15}, {"x": 300, "y": 15}
    for arrow, ply in (back, 4), (back, 3), (forward, 4):
        page.locator("p:has(label)").first.click(position=arrow)
        assert chosen(page) == [ply, 3, 5]
    after = [svg.evaluate(SHAPES) for svg in page.locator("svg").all()]
    assert [one == other for one, other in zip(before, after, strict=True)] == [False, True, True]
    page.keyboard.press("ArrowLeft")
    assert chosen(page) == [3, 3, 5]


@pytest.mark.parametrize("attribute", [" hidden", ' style="[^"]*"'])
def test_a_sanitized_record_shows_its_last_position_and_its_moves(page, attribute):  # noqa: F811
    record = played(tb.Tonga(5), 2).end("time")
    html = record._repr_html_()
    assert not re.search(r"<script|\sid=|\son\w+=", html)
    stripped = re.sub(
        rf"(?s)<style>.*?</style>|</?(svg|g|text|title)\b[^>]*>|{attribute}", "", html
    )
    page.set_content(stripped + html)
    form = page.locator("form").first
    assert form.locator("img").is_visible()
    assert not form.locator("input").first.is_visible()
    drawn = form.locator("img").evaluate("img => fetch(img.src).then(answer => answer.text())")
    assert drawn == tb.render.svg(record)
    moves, caption = form.inner_text().replace("\xa0", " ").strip().split("\n\n")
    assert moves == "start 1. {} 2. {}".format(*record.moves)
    assert caption.endswith(f"{NAMES[1]} wins on time.")


@pytest.mark.parametrize("game", [tb.Tonga(11), tb.Balls(size=9, players=4, claims=True)])
def test_a_long_game_takes_the_room_of_a_few_pictures(game):
    record = tb.Record(game.start(seed=1), [])
    while not record.outcome:
        moves = record.final.legal_moves()
        record = record.play("pass" if "pass" in map(str, moves) else moves[0])
    assert len(record.moves) >= 60
    assert len(record._repr_html_().encode()) < 300_000


def failing(state, rng):
    raise RuntimeError("<i>no move</i>")


@pytest.mark.parametrize(
    ("run", "tables"),
    [
        (lambda game: tb.simulate(game, 10, seed=1), 1),
        (lambda game: tb.match(game, *BOTS.values(), 10, names=NAMES, seed=1), 1),
        (lambda game: tb.tournament(game, BOTS, 10, seed=1), 2),
        (lambda game: tb.tournament(game, BOTS | {"x": failing}, 2, on_error="forfeit", seed=1), 3),
        (lambda game: tb.study([game, tb.Tonga(5)], 10, bots=BOTS, seed=1), 4),
    ],
    ids=["simulate", "match", "tournament", "forfeits", "study"],
)
def test_results_show_their_whole_report_with_tables(page, run, tables):  # noqa: F811
    results = run(tb.Balls(size=5))
    page.set_content(results._repr_html_())
    assert page.locator("table:has(th):has(td)").count() == tables
    assert page.inner_text("body").split() == re.sub(r"(?m)^-+$", "", str(results)).split()
    assert re.fullmatch(r"<\w*Results\b.{1,150}>", repr(results))


def test_a_solution_reads_as_its_result_and_a_puzzle_hides_it():
    puzzle = tb.puzzle(tb.Balls(), seed=1)
    assert not re.search(rf"solution|Move|\b{puzzle.solution[0]}\b", repr(puzzle))
    solution = tb.solve(puzzle.state)
    line = " ".join(map(str, solution.line))
    assert repr(solution) == f"<Solution: the seat to move wins; {line}>"
    end = tb.Record(puzzle.state, solution.line).final
    assert repr(tb.solve(end)).endswith("; the game is over>")
