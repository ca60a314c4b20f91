//! What random games say of each cell, for ordering the moves of large positions.

use rules::random::{Purpose, Rng};
use rules::tonga::TongaState;

use super::MAX_CELLS;
use crate::kernel::{MAX_LANES, Playouts};
use crate::on_kernel;
use crate::search::solver::kernel;
use crate::search::solver::table::Key;

/// By cell, what a stone there adds to its colour's lead, in 64ths of a point.
pub type Worths = [i32; MAX_CELLS];

pub fn survey(state: &TongaState, playouts: &mut Playouts) -> Worths {
    let mut rng = Rng::new(state.stones(0).halves().hash(), 0, Purpose::Search);
    kernel().twin_playouts(&[*state; MAX_LANES / 64], &mut rng, playouts);
    on_kernel!(kernel(), _simd => {
        let [white, black] = &playouts.scores;
        let lead = |game: usize| i32::from(white[game]) - i32::from(black[game]);
        // By word, how much better White did in each game than in its twin.
        let mut swings = [[0; 32]; MAX_LANES / 64];
        for (word, swings) in swings.iter_mut().enumerate() {
            for (game, swing) in (64 * word..).zip(swings) {
                *swing = lead(game) - lead(game + 32);
            }
        }
        let mut worths = [0; MAX_CELLS];
        for cell in state.live_cells().iter() {
            let mut sum = 0;
            for (&white, swings) in playouts.white[cell].iter().zip(&swings) {
                let (games, twins) = (white as u32, (white >> 32) as u32);
                for (game, swing) in swings.iter().enumerate() {
                    sum += ((games >> game & 1) as i32 - (twins >> game & 1) as i32) * swing;
                }
            }
            worths[cell] = sum * 64 / (MAX_LANES as i32 / 2);
        }
        worths
    })
}
