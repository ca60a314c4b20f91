//! The last few games of a block, which are quicker to finish one by one, by the plain rules.

use rules::balls::board::Planes;
use rules::balls::{Balls, BallsState, MAX_COLORS, Phase};
use rules::random::Coins;
use rules::{MAX_PLAYERS, State};

use crate::Block;
use crate::plain::{draw_among, draw_balls};

/// With at most this many games left, a step of the circuit costs more than it saves.
pub const STRAGGLERS: u32 = 14;

/// A game as the circuit left it, about to draw an action.
pub struct Straggler {
    pub lane: usize,
    pub planes: Planes<u128>,
    pub trays: [[u8; MAX_COLORS]; MAX_PLAYERS],
    /// The mover and the turn's owner.
    pub seats: [u8; 2],
    pub phase: Phase,
    pub length: u8,
    /// The actions that the draw picks among.
    pub candidates: u64,
    pub coins: Coins,
}

impl Straggler {
    /// Plays the rest of the game, and puts it into the block.
    pub fn finish(mut self, game: Balls, block: &mut Block) {
        let mut state =
            BallsState::assembled(game, self.planes, self.trays, self.seats, self.phase);
        let mut candidates = Some(self.candidates);
        while !state.is_over() {
            let action = match candidates.take() {
                Some(candidates) => draw_among(&state, candidates, &mut self.coins),
                None => draw_balls(&state, &mut self.coins),
            };
            if let Some(actions) = &mut block.actions {
                actions.row(self.lane)[usize::from(self.length)] = action;
            }
            (state, self.length) = (state.after(action), self.length + 1);
        }
        (block.outcomes[self.lane], block.lengths[self.lane]) = (state.judge(), self.length);
    }
}
