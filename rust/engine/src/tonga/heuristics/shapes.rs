//! The features of each live cell, from which a network says how far to trust its AMAF value.
//!
//! AMAF values come from random games, and a new node has mostly its parent's. They overrate a cell
//! that has a substitute beside it, and miss what the last move has changed.
//!
//! The outputs are for the mover's stone and then for the other: what to add to the factor 1 on the
//! cell's value, and what to add to the product, in units of the best prior at the root.

use rules::tonga::{MAX_SIZE, TongaState};
use rules::{Cells, Game, State};

use crate::search::expert::network::OUTPUTS;
use crate::tonga::islands::rank;

/// Where each kind of feature has its rows, after those of the outputs.
const CORNERS: usize = OUTPUTS;
const OPPOSITES: usize = CORNERS + 64;
const JOINS: usize = OPPOSITES + 16;
const NEAR: usize = JOINS + 2 * 64;
const RANKS: usize = NEAR + 64;
const LAST_MOVE: usize = RANKS + 16;
const STAGE: usize = LAST_MOVE + 36;
pub const ROWS: usize = STAGE + 2 * 3 * 8;

pub type Features = [u16; 12];

/// The board lies in a frame, so that every cell has eight neighbours.
const SIDE: usize = MAX_SIZE + 2;
const EDGE: u8 = 3;

/// One of eight classes for a number of stones.
#[inline(always)]
fn class(stones: u8) -> usize {
    [0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7][usize::from(stones.min(15))]
}

/// Gives `put` the features of each live cell. `before` is the state before the last move.
#[inline(always)]
pub fn features(
    state: &TongaState,
    before: Option<&TongaState>,
    mut put: impl FnMut(usize, &Features),
) {
    let (game, live) = (state.game(), state.live_cells());
    let (geometry, size) = (game.geometry(), game.size());
    let colors = [state.to_move(), 1 - state.to_move()];
    let (mut grid, mut framed) = ([EDGE; 256], [0u8; 128]);
    for row in 0..size {
        let [own, other] = colors.map(|color| (state.stones(color).0 >> (row * size)) as u32);
        for column in 0..size {
            let place = (row + 1) * SIDE + column + 1;
            grid[place % 256] = (own >> column & 1 | (other >> column & 1) << 1) as u8;
            framed[(row * size + column) % 128] = place as u8;
        }
    }
    // By colour and cell: the stones of the islands beside it, of the largest of those, and of those
    // that one more stone would bring beside it.
    let [mut beside, mut largest, mut near] = [[[0u8; 128]; 2]; 3];
    let mut top_sizes = [[0; 3]; 2];
    for (side, color) in colors.into_iter().enumerate() {
        for island in geometry.islands(state.stones(color)) {
            let (liberties, stones) = (geometry.beside(island), island.len() as u8);
            rank(&mut top_sizes[side], stones);
            for cell in (liberties & live).iter() {
                beside[side][cell] += stones;
                largest[side][cell] = largest[side][cell].max(stones);
            }
            (geometry.beside(liberties & live) & live & !liberties)
                .iter()
                .for_each(|cell| near[side][cell] += stones);
        }
    }
    // By colour, rings around the last stone: beside it, at its corners, and two further ones.
    let mut rings = [[0u8; 128]; 2];
    for (rings, color) in rings.iter_mut().zip(colors) {
        let Some(before) = before else { break };
        let stone: Cells = state.stones(color) ^ before.stones(color);
        let (sides, around) = (geometry.beside(stone), geometry.touching(stone, true));
        rings.fill(1);
        for (ring, cells) in
            (2..).zip([geometry.beside(around), geometry.beside(sides), around, sides])
        {
            (cells & live).iter().for_each(|cell| rings[cell] = ring);
        }
    }
    let options = 3 * usize::from(game.diagonal()) + game.scoring() as usize;
    let stage = STAGE + 8 * options + (live.len() / 10).min(7);
    for cell in live.iter() {
        let at = |offset: usize| {
            usize::from(grid[(usize::from(framed[cell]) + offset - SIDE - 1) % 256])
        };
        let [north, west, east, south] = [at(1), at(SIDE), at(SIDE + 2), at(2 * SIDE + 1)];
        let pair = |a: usize, b: usize| 4 * a.min(b) + a.max(b);
        let corner = |a: usize, b: usize, offset: usize| CORNERS + 4 * pair(a, b) + at(offset);
        let joins = |side: usize| {
            let most = largest[side][cell];
            JOINS + 64 * side + 8 * class(most) + class(beside[side][cell] - most)
        };
        let place = |side: usize| {
            let (most, sizes) = (largest[side][cell], top_sizes[side]);
            [1, sizes[game.islands() - 1], sizes[0]].iter().filter(|&&size| most >= size).count()
        };
        let rows = [
            corner(north, west, 0),
            corner(north, east, 2),
            corner(south, west, 2 * SIDE),
            corner(south, east, 2 * SIDE + 2),
            OPPOSITES + pair(north, south),
            OPPOSITES + pair(west, east),
            joins(0),
            joins(1),
            NEAR + 8 * class(near[0][cell]) + class(near[1][cell]),
            RANKS + 4 * place(0) + place(1),
            LAST_MOVE + usize::from(6 * rings[0][cell] + rings[1][cell]),
            stage,
        ];
        let mut features: Features = [0; _];
        for at in 0..rows.len() {
            features[at] = rows[at] as u16;
        }
        put(cell, &features);
    }
}
