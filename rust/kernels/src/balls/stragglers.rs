//! The last few games of a block, which are quicker to finish one by one, by the plain rules.

use rules::balls::board::Planes;
use rules::balls::{Balls, BallsState, MAX_COLORS, Phase};
use rules::random::Coins;
use rules::{MAX_PLAYERS, Outcome, State};

use crate::plain::{draw_among, draw_balls};

/// With so few games left, a step of the circuit costs more than it saves.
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
    /// The game's outcome and length.
    pub fn finish(mut self, game: Balls) -> (Outcome, u8) {
        let mut state =
            BallsState::assembled(game, self.planes, self.trays, self.seats, self.phase);
        if !state.is_over() {
            state = state.after(draw_among(&state, self.candidates, &mut self.coins));
            self.length += 1;
        }
        while !state.is_over() {
            state = state.after(draw_balls(&state, &mut self.coins));
            self.length += 1;
        }
        (state.judge(), self.length)
    }
}
