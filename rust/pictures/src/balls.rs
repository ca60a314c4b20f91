//! Balls' picture: the board of hollows, and a tray for each seat.

use rules::balls::{BallsMove, BallsState, MAX_COLORS};
use rules::grid::file_letter;
use rules::{AnyGame, AnyMove, State};

use crate::layout::{CELL, MARGIN, SLOT_WIDTH, arrow_on_board, board_side, center_on_board};
use crate::shapes::{ACCENT, Anchor, BLACK, Color, INK, Point, Shape, Transform, WHITE};
use crate::shapes::{at, circle, group, path, rect, shadow, square, text};

pub const FRAME: Color = 0x2c3547;
pub const COORDINATES: Color = 0xc3cbdc;
const FLOOR: Color = 0x3a455b;
const HOLLOW: Color = 0x2a3243;
const BROWN: Color = 0x3a2a10;
const RADIUS: f32 = 20.0;

pub const STAR: &str =
    "M0 -10 2.7 -3.5 9.5 -3.1 4.3 1.4 5.9 8.1 0 4.5 -5.9 8.1 -4.3 1.4 -9.5 -3.1 -2.7 -3.5Z";

/// In the palette's order: a ball's colour, and the colour and the shape of its mark, which is for
/// those who cannot tell the colours apart.
const LOOKS: [(Color, Color, &str); MAX_COLORS] = [
    (0xdc3238, WHITE, "M0 8.5C-14 -1 -6 -12 0 -4.5 6 -12 14 -1 0 8.5Z"),
    (0xf58a1f, BROWN, "M0 -9 8.5 6H-8.5Z"),
    (0xfbdc3c, BROWN, STAR),
    (0x249a52, WHITE, "M-2.7 -8.5h5.4v5.8h5.8v5.4h-5.8v5.8h-5.4v-5.8h-5.8v-5.4h5.8Z"),
    (0x2b6fe0, WHITE, "M-6.3 -6.3h12.6v12.6h-12.6Z"),
    (0x9147d1, WHITE, "M0 -9.5 7.5 0 0 9.5 -7.5 0Z"),
    (0x55d6e2, BROWN, "M-6.5 0a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0 -13 0Z"),
    (0xf9a3cb, BROWN, "M3.5 -8A8.5 8.5 0 1 0 7.5 4A7.5 7.5 0 0 1 3.5 -8Z"),
];

/// The floor, and a hollow for each cell.
pub fn cells(game: AnyGame) -> impl Iterator<Item = Shape> {
    let middle = board_side(game) / 2.0;
    let hollows = (0..game.num_cells()).map(move |cell| {
        let hollow = square(center_on_board(game, cell), RADIUS - 3.0, RADIUS).fill(HOLLOW);
        hollow.data("cell", game.cell(cell).to_string())
    });
    [square((middle, middle), middle - MARGIN + 2.0, 12.0).fill(FLOOR)].into_iter().chain(hollows)
}

pub fn pieces(state: &BallsState) -> impl Iterator<Item = Shape> {
    let game = AnyGame::Balls(state.game());
    (0..game.num_cells()).filter_map(move |cell| {
        let placed = at(center_on_board(game, cell), ball(state.color_at(cell)?));
        Some(placed.data("piece", game.cell(cell).to_string()))
    })
}

/// Around the origin.
pub fn ball(color: u8) -> Vec<Shape> {
    let (fill, ink, mark) = LOOKS[usize::from(color)];
    vec![
        shadow(RADIUS),
        circle(RADIUS).fill(fill),
        path("M16 -12A20 20 0 0 1 -12 16A22 22 0 0 0 16 -12Z").fill(BLACK).opacity(0.14),
        path("M-14.5 -6A15.7 15.7 0 0 1 -6 -14.5").stroke(WHITE, 2.5).opacity(0.55),
        path(mark).fill(ink).opacity(0.85),
    ]
}

/// The line, lit, with an arrow on the side that it was pushed from.
pub fn last_push(game: AnyGame, mv: AnyMove) -> Option<Shape> {
    let AnyMove::Balls(BallsMove::Push { way, line }) = mv else { return None };
    // Both are drawn pointing right, from the arrow's middle, and then turned.
    let length = game.size() as f32 * CELL;
    let lane = rect((MARGIN / 2.0, -CELL / 2.0), (length, CELL), CELL / 2.0).fill(ACCENT);
    let arrow = path("M-13 -14H3L15 0 3 14H-13Z").fill(ACCENT);
    let turn = Transform::Rotate([180.0, 0.0, 270.0, 90.0][way as usize]);
    let name = if way.is_along_rank() { (line + 1).to_string() } else { file_letter(line).into() };
    let (down, right) = way.step();
    let label = text(name, (-2.0 * right as f32, -2.0 * down as f32), 15.0, Anchor::Middle);
    let shapes = vec![group(turn, vec![lane.opacity(0.3), arrow]), label.fill(INK)];
    Some(at(arrow_on_board(game, way, line), shapes).data("part", "last-move"))
}

/// The seat's tray, with its count of each colour.
pub fn holdings(state: &BallsState, seat: usize, size: Point) -> Vec<Shape> {
    let (game, middle) = (AnyGame::Balls(state.game()), size.1 / 2.0);
    let slots = state.tray(seat).iter().zip(0..).map(|(&count, color)| {
        let number = match count {
            0 => circle(13.0).fill(FLOOR).opacity(0.7),
            _ => text(count, (14.0, 0.0), 14.0, Anchor::Start).fill(WHITE),
        };
        let shapes = vec![group(Transform::Scale(0.56), ball(color)), number];
        let slot = at((20.0 + SLOT_WIDTH * f32::from(color), middle), shapes);
        slot.data("color", game.letter(color).to_string())
    });
    [rect((0.0, 0.0), size, middle).fill(FLOOR)].into_iter().chain(slots).collect()
}
