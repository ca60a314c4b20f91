//! The actions of a block's games, recorded as the circuits choose them.

use rules::Action;

use crate::MAX_LANES;
use crate::simd::InstructionSet;
use crate::simd::lanes::Lanes;
use crate::simd::number::Number;

/// A row for each game. What lies past a game's length has no meaning.
pub struct Actions {
    width: usize,
    rows: Vec<Action>,
}

impl Actions {
    pub fn new(max_length: usize) -> Self {
        // A game that has ended still gets a write at its length.
        Self { width: max_length + 1, rows: vec![0; (max_length + 1) * MAX_LANES] }
    }

    pub fn row(&mut self, lane: usize) -> &mut [Action] {
        &mut self.rows[lane * self.width..][..self.width]
    }

    /// Writes each game's action at its ply.
    #[inline(always)]
    pub fn put<S: InstructionSet>(&mut self, plies: &Number<S, 8>, actions: &Number<S, 10>) {
        let (plies, low) = (plies.bytes(), actions.bytes());
        let high = Number([actions.0[8], actions.0[9]]).bytes();
        let rows = self.rows.chunks_exact_mut(self.width).take(Lanes::<S>::COUNT);
        for (row, ((&ply, &low), &high)) in rows.zip(plies.iter().zip(&low).zip(&high)) {
            row[usize::from(ply)] = Action::from_le_bytes([low, high]);
        }
    }
}
