//! Tonga's picture: stones in a sea, with the islands that score drawn as land.

use rules::tonga::TongaState;
use rules::{AnyGame, AnyMove, Cells, Game, State};

use crate::layout::{CELL, ISLAND_WIDTH, ISLANDS_SHOWN, center_on_board};
use crate::outline::outline;
use crate::shapes::{Anchor, Color, FAINT_INK, INK, Shape, Transform, WHITE};
use crate::shapes::{at, circle, group, path, shadow, square, text};

pub const FRAME: Color = 0x17566b;
pub const COORDINATES: Color = 0xcfe8ee;
const SEA: Color = 0x3d93a8;
const LAST_MOVE: Color = 0xff7a1a;
const RADIUS: f32 = 17.5;

struct Look {
    stone: Color,
    rim: Color,
    ink: Color,
    land: Color,
    shore: Color,
}

/// By seat.
const LOOKS: [Look; 2] = [
    Look { stone: 0xfffdf7, rim: 0xb3a88e, ink: INK, land: 0xecd9a8, shore: 0xfff6dc },
    Look { stone: 0x1d232b, rim: 0x05080b, ink: WHITE, land: 0x666c7e, shore: 0x101820 },
];

pub fn cells(game: AnyGame) -> impl Iterator<Item = Shape> {
    (0..game.num_cells()).map(move |cell| {
        let water = square(center_on_board(game, cell), CELL / 2.0 - 1.0, 5.0).fill(SEA);
        water.data("cell", game.cell(cell).to_string())
    })
}

/// The islands that score, the stones, and rings around those of the last move.
pub fn pieces(state: &TongaState, last_move: Option<AnyMove>) -> Vec<Shape> {
    let (game, size) = (AnyGame::Tonga(state.game()), state.game().size());
    let (mut shapes, mut sizes) = (Vec::new(), vec![None; game.num_cells()]);
    for (seat, look) in LOOKS.iter().enumerate() {
        for island in state.islands(seat).into_iter().take(state.game().islands()) {
            let land = path(outline(island, size)).fill(look.land).stroke(look.shore, 2.0);
            shapes.push(land.data("part", "island"));
            sizes[middle_stone(island, size)] = Some(island.len());
        }
    }
    for (cell, size) in sizes.into_iter().enumerate() {
        if let Some(color) = state.color_at(cell) {
            let placed = at(center_on_board(game, cell), stone(color, size));
            shapes.push(placed.data("piece", game.cell(cell).to_string()));
        }
    }
    if let Some(AnyMove::Tonga(mv)) = last_move {
        let mut cells: Vec<_> =
            [mv.white, mv.black].iter().filter_map(|it| it.index(size)).collect();
        cells.sort_unstable();
        let ring = |cell| {
            at(center_on_board(game, cell), vec![circle(RADIUS + 0.5).stroke(LAST_MOVE, 4.0)])
        };
        shapes.push(
            group(Transform::None, cells.into_iter().map(ring).collect()).data("part", "last-move"),
        );
    }
    shapes
}

/// The stone nearest to the others, which carries the island's size.
fn middle_stone(island: Cells, size: usize) -> usize {
    let sum = |place: &dyn Fn(usize) -> usize| island.iter().map(place).sum::<usize>();
    let (columns, rows) = (sum(&|cell| cell % size), sum(&|cell| cell / size));
    let distance = |cell: &usize| {
        (cell % size * island.len()).abs_diff(columns).pow(2)
            + (cell / size * island.len()).abs_diff(rows).pow(2)
    };
    island.iter().min_by_key(distance).expect("an island has a stone")
}

/// Around the origin, with an island's size on it, or else its colour's mark.
pub fn stone(color: u8, size: Option<usize>) -> Vec<Shape> {
    let look = &LOOKS[usize::from(color)];
    let face = match (size, color) {
        (Some(size), _) => text(size, (0.0, 0.0), 18.0, Anchor::Middle).fill(look.ink),
        (None, 0) => circle(4.5).stroke(0xa9a08c, 1.8),
        (None, _) => path("M0 -5 5 0 0 5 -5 0Z").fill(0x75828f),
    };
    vec![shadow(RADIUS), circle(RADIUS).fill(look.stone).stroke(look.rim, 1.0), face]
}

/// The sizes of the seat's largest islands: on stones where they score, and faint after that.
pub fn holdings(state: &TongaState, seat: usize) -> Vec<Shape> {
    let sizes = state.island_sizes(seat).into_iter().take(ISLANDS_SHOWN).enumerate();
    let shown = sizes.map(|(place, size)| {
        let shapes = match place < state.game().islands() {
            true => stone(seat as u8, Some(size.into())),
            false => vec![text(size, (0.0, 0.0), 15.0, Anchor::Middle).fill(FAINT_INK)],
        };
        at((ISLAND_WIDTH * (place as f32 + 0.5), 20.0), shapes)
    });
    shown.collect()
}
