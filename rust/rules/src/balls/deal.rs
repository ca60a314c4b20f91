//! A fair deal: a random arrangement in which no two balls of one colour touch.
//!
//! Shuffling until none touch would take some 420,000 shuffles. Instead the colours are laid out in
//! a valid pattern, and then pairs of cells swap their balls on a coin toss whenever the board stays
//! valid. A swap is as likely as its reverse, so this Markov chain converges to the uniform
//! distribution. The colours start in a random order and the board ends in a random orientation, so
//! no colour, cell or symmetry is favoured even slightly.
//!
//! A seed gives the same deal in every release: nothing here may change what a coin decides.

use super::board::Planes;
use super::{Balls, BallsState, MAX_COLORS, MAX_SIZE};
use crate::grid::Symmetry;
use crate::random::Coins;
use crate::{Game, State};

/// The board is dealt inside a frame of empty cells, so that every cell has four neighbours.
pub const FRAME: usize = MAX_SIZE + 2;

/// Together these make all eight symmetries. Each is applied on a coin toss, in this order.
pub const MIRRORS: [Symmetry; 3] =
    [Symmetry::MIRROR_FILES, Symmetry::MIRROR_RANKS, Symmetry::TRANSPOSE];

/// Where a cell lies in the frame.
#[inline]
pub fn framed(cell: usize, size: usize) -> usize {
    (cell / size + 1) * FRAME + cell % size + 1
}

/// The framed cells that get a ball: a chessboard's dark squares, then its light ones. Filling them
/// with one colour after another gives a valid deal.
pub fn slots(game: Balls) -> Vec<usize> {
    let (size, cells) = (game.size(), game.num_cells());
    let by_shade = (0..cells).step_by(2).chain((1..cells).step_by(2));
    by_shade.filter(|&cell| cell != cells / 2).map(|cell| framed(cell, size)).collect()
}

/// One gap for each sweep. In a sweep, each slot may swap with the slot one gap after it.
///
/// Fewer colours allow fewer swaps, and so need more sweeps to forget the starting pattern.
pub fn gaps(game: Balls) -> impl Iterator<Item = usize> {
    let sweeps = match game.colors() {
        4 => 500,
        5 => 80,
        6 => 32,
        _ => 24,
    };
    (1..game.num_cells() - 1).cycle().take(sweeps)
}

pub(super) fn deal(game: Balls, coins: &mut Coins) -> BallsState {
    loop {
        let planes = BallsState::without_legal(game, &arrange(game, coins)).planes();
        if let Some(state) = playable(game, planes) {
            return state;
        }
    }
}

/// The first state on a valid arrangement, unless nothing can be collected on it.
pub fn playable(game: Balls, planes: Planes<u128>) -> Option<BallsState> {
    Some(BallsState::dealt(game, planes).with_legal_found()).filter(|state| !state.is_over())
}

fn arrange(game: Balls, coins: &mut Coins) -> Vec<Option<u8>> {
    let size = game.size();
    let mut order: [u8; MAX_COLORS] = [0, 1, 2, 3, 4, 5, 6, 7];
    for last in 1..game.colors() {
        order.swap(last, coins.below(last + 1));
    }
    // A cell holds one bit for its colour, so one test covers all four neighbours.
    let mut frame = [0u8; FRAME * FRAME];
    let slots = slots(game);
    for (run, color) in slots.chunks(game.balls_per_color()).zip(order) {
        run.iter().for_each(|&slot| frame[slot] = 1 << color);
    }
    for gap in gaps(game) {
        let (near, far) = slots.split_at(gap);
        for (&a, &b) in slots.iter().zip(far.iter().chain(near)) {
            let around =
                |at: usize| frame[at - 1] | frame[at + 1] | frame[at - FRAME] | frame[at + FRAME];
            let fits = (frame[a] & around(b)) | (frame[b] & around(a)) == 0;
            let change = (frame[a] ^ frame[b]) * u8::from(fits & coins.toss());
            frame[a] ^= change;
            frame[b] ^= change;
        }
    }
    let color = |cell| Some(frame[framed(cell, size)]).and_then(u8::checked_ilog2).map(|c| c as u8);
    let mut cells: Vec<Option<u8>> = (0..game.num_cells()).map(color).collect();
    for mirror in MIRRORS {
        if coins.toss() {
            cells = (0..cells.len()).map(|cell| cells[mirror.cell(cell, size)]).collect();
        }
    }
    cells
}
