//! One game between bots, with all that is kept of it.

use std::hash::Hasher;

use arrayvec::ArrayVec;
use rules::random::{Purpose, Rng, mix};
use rules::{Action, MAX_PLAYERS, Outcome, State};

use super::Columns;

pub struct InPlay<S> {
    pub state: S,
    /// Set once the game is over.
    pub outcome: Option<Outcome>,
    /// Each seat's own random numbers.
    pub rngs: [Rng; MAX_PLAYERS],
    fingerprint: Fingerprint,
    pub actions: ArrayVec<Action, { u8::MAX as usize }>,
}

impl<S: State> InPlay<S> {
    pub fn new(state: S, bot_seed: u64, index: u64) -> Self {
        let rngs = std::array::from_fn(|seat| Rng::new(bot_seed, index, Purpose::Seat(seat)));
        let mut fingerprint = Fingerprint(0);
        state.hash(&mut fingerprint);
        Self { state, outcome: state.outcome(), rngs, fingerprint, actions: ArrayVec::new() }
    }

    /// The action must be legal.
    #[inline(always)]
    pub fn play(&mut self, action: Action) {
        let state = self.state.after(action);
        self.actions.push(action);
        self.fingerprint.write_u64(action.into());
        (self.state, self.outcome) = (state, state.outcome());
    }

    /// Writes the moves and the fingerprint into columns of one row.
    pub fn keep(&self, row: &mut Columns) {
        row.actions[..self.actions.len()].copy_from_slice(&self.actions);
        row.fingerprints[0] = self.fingerprint.finish();
    }
}

/// A 64-bit hash, for telling games apart.
struct Fingerprint(u64);

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
