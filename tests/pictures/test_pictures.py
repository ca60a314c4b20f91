"""SVG, PNG and the plot of scores."""

import io
import re
import xml.etree.ElementTree as ET

import pytest
from PIL import Image

import tonga_balls as tb

TONGA = tb.Tonga().position(
    "bbwbbwwbw/wwbwwbwbw/wbwbwbbwb/bwwbwb.bw/wbbbwwwwb/wbw.bwbbw/wbwbwwbwb/bbbwwbbwb/.wbwbwbwb"
)
BALLS = tb.Balls().position("vbrgvrv/bgboroy/ovorgbg/vyb.ogb/yvryrby/boygorg/yvgryvo")


def drawn(state, **options):
    return ET.fromstring(tb.render.svg(state, **options))


def having(root, attribute):
    return {node.get(attribute): node for node in root.iterfind(f".//*[@{attribute}]")}


def parts(root, name):
    return root.findall(f".//*[@data-part='{name}']")


@pytest.mark.parametrize(
    "game",
    [
        tb.Tonga(3),
        tb.Tonga.taiji(11),
        tb.Balls(),
        tb.Balls(4, size=5, claims=True),
        tb.Balls(size=9),
    ],
    ids=repr,
)
def test_every_position_of_a_game_shows_its_pieces_and_coordinates(game):
    record = tb.simulate(game, 1, seed=1).replay(0)
    for state, move in zip(record.states(), [None, *record.moves], strict=True):
        root = drawn(state, last_move=move)
        assert set(having(root, "data-piece")) == {cell for cell in game.cells if state[cell]}
        assert len(parts(root, "last-move")) == (str(move) not in ("None", "pass"))
        assert not having(root, "id")
    assert list(having(root, "data-cell")) == list(game.cells)
    labels = set(parts(root, "coordinates")[0].itertext())
    assert labels == {part for cell in game.cells for part in (cell[0], cell[1:])}


def test_scoring_islands_are_outlined_and_carry_their_sizes():
    root = drawn(TONGA)
    assert len(parts(root, "island")) == 6
    labels = {cell: "".join(node.itertext()) for cell, node in having(root, "data-piece").items()}
    for seat in (0, 1):
        for island in TONGA.islands(seat)[:3]:
            assert "".join(labels[cell] for cell in island) == str(len(island))


def test_an_outline_leaves_out_a_lake():
    state = tb.Tonga(5, islands=1).position("bbbbb/.www./.w.w./.www./..bbb")
    image = Image.open(io.BytesIO(tb.render.png(state, scale=1)))
    root = drawn(state)
    board, cells = parts(root, "board")[0], having(root, "data-cell")

    def beside_the_stone(cell):
        x, y = (float(board.get(axis)) + float(cells[cell].get(axis)) for axis in "xy")
        return image.getpixel((x + 8, y + 8))

    assert beside_the_stone("c3") == beside_the_stone("a1") != beside_the_stone("c4")


def test_trays_show_their_counts():
    trays = [having(seat, "data-color") for seat in parts(drawn(BALLS.play("4L")), "seat")]
    counts = [
        {c: n for c, node in tray.items() if (n := "".join(node.itertext()))} for tray in trays
    ]
    assert counts == [{"g": "2", "b": "3"}, {}]


@pytest.mark.parametrize("state", [TONGA, tb.Balls(size=9).start(1)], ids=["tonga", "balls"])
def test_each_colour_has_a_shape_of_its_own(state):
    pieces = having(drawn(state), "data-piece")
    marks = {
        state[cell]: re.sub(r'(fill|stroke)="[^"]*"', "", ET.tostring(piece[-1], "unicode"))
        for cell, piece in pieces.items()
        if not "".join(piece.itertext())
    }
    assert len(set(marks.values())) == len(state.game.palette)


def test_the_last_move_is_a_move_its_text_or_its_action():
    start = tb.Tonga().start()
    after, action = start.play("e5,e6"), start.action("e5,e6")
    pictures = {tb.render.svg(after, last_move=m) for m in (start.move(action), "E5 E6", action)}
    assert len(pictures) == 1
    assert pictures != {tb.render.svg(after)}
    with pytest.raises(ValueError, match="draw the state after the move"):
        tb.render.svg(start, last_move="e5,e6")


@pytest.mark.parametrize("state", [TONGA, BALLS], ids=["tonga", "balls"])
def test_png_and_notebooks_get_the_same_drawing(state):
    assert state._repr_svg_() == tb.render.svg(state)
    root = drawn(state)
    image = Image.open(io.BytesIO(tb.render.png(state)))
    assert image.size == (2 * int(root.get("width")), 2 * int(root.get("height")))


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match=r"game\.start\(\)"):
        tb.render.svg(tb.Tonga())
    for scale in (0, 1e9, float("nan")):
        with pytest.raises(ValueError, match="scale"):
            tb.render.png(TONGA, scale=scale)


@pytest.mark.parametrize("game", [tb.Balls(3), tb.Tonga(scoring="squares")], ids=repr)
def test_the_plot_has_a_distribution_for_each_seat(game):
    results = tb.simulate(game, 2000, seed=1, keep=False)
    figure = results.plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    curves = figure.axes[0].lines
    assert len(curves) == game.players
    for curve, mean in zip(curves, results.mean_scores, strict=True):
        scores, shares = curve.get_data()
        assert sum(shares) == pytest.approx(1)
        assert sum(s * p for s, p in zip(scores, shares, strict=True)) == pytest.approx(mean, 0.01)


@pytest.mark.parametrize("game", [tb.Tonga(), tb.Balls(3)], ids=["Tonga", "Balls"])
def test_pygame_loads_the_whole_of_a_flat_picture(game):
    import pygame

    state = tb.simulate(game, 1, seed=1).replay(0).final
    flat = pygame.image.load(io.BytesIO(tb.render.svg(state, flat=True).encode()), "a.svg")
    whole = pygame.image.load(io.BytesIO(tb.render.png(state, scale=1)), "a.png")
    assert flat.get_size() == whole.get_size()
    arrays = [pygame.surfarray.array3d(picture).astype(int) for picture in (flat, whole)]
    assert abs(arrays[0] - arrays[1]).mean() < 5


@pytest.mark.parametrize(
    "game", [tb.Tonga(3), tb.Tonga(11), tb.Balls(size=5), tb.Balls(4)], ids=repr
)
def test_the_layout_finds_each_piece_in_the_picture(game):
    state, layout = tb.simulate(game, 1, seed=1).replay(0).states()[3], tb.render.layout(game)
    image = Image.open(io.BytesIO(tb.render.png(state, scale=1))).convert("RGB")
    assert image.size == layout.size
    colours = {}
    for cell in game.cells:
        x, y = layout.center(cell)
        assert layout.cell_at(x, y) == layout.cell_at(x - 19, y + 19) == cell
        colours.setdefault(state[cell], []).append(image.getpixel((int(x) + 8, int(y) + 8)))
    for piece, found in colours.items():
        others = [pixel for other in colours if other != piece for pixel in colours[other]]
        assert piece is None or not set(found) & set(others)
    assert {layout.cell_at(*at) for at in [(0, 0), layout.size, (float("nan"), 99)]} == {None}
