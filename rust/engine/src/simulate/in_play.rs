//! One game between bots, with its moves, fingerprint and measures.

use std::hash::Hasher;

use arrayvec::ArrayVec;
use rules::random::{Purpose, Rng, mix};
use rules::{Action, Game, MAX_PLAYERS, Outcome, State};

use super::measures::Measures;
use super::{Columns, Seating};

pub struct InPlay<S> {
    pub state: S,
    pub is_over: bool,
    is_forfeit: bool,
    /// The number of the player in each seat.
    pub seats: [u8; MAX_PLAYERS],
    /// Each seat's own random numbers.
    pub rngs: [Rng; MAX_PLAYERS],
    fingerprint: Fingerprint,
    measures: Option<Box<Measures>>,
    pub actions: ArrayVec<Action, { u8::MAX as usize }>,
}

impl<S: State> InPlay<S> {
    #[inline(always)]
    pub fn new(state: S, seating: &Seating, deal: u64, is_measured: bool) -> Self {
        let rngs =
            std::array::from_fn(|seat| Rng::new(seating.bot_seed, deal, Purpose::Seat(seat)));
        let (mut fingerprint, mut measures) =
            (Fingerprint(0), is_measured.then(Box::<Measures>::default));
        state.hash(&mut fingerprint);
        measures.iter_mut().for_each(|measures| measures.see(&state));
        let (is_over, is_forfeit, seats) = (state.is_over(), false, seating.seats);
        Self {
            state,
            is_over,
            is_forfeit,
            seats,
            rngs,
            fingerprint,
            measures,
            actions: ArrayVec::new(),
        }
    }

    /// The number of the player who is to move.
    #[inline(always)]
    pub fn mover(&self) -> Option<usize> {
        (!self.is_over).then(|| self.seats[self.state.to_move()].into())
    }

    /// The action must be legal.
    #[inline(always)]
    pub fn play(&mut self, action: Action) {
        let state = self.state.after(action);
        self.actions.push(action);
        self.fingerprint.write_u64(action.into());
        (self.state, self.is_over) = (state, state.is_over());
        if let Some(measures) = &mut self.measures {
            measures.see(&self.state);
        }
    }

    /// Ends the game as it stands, and the player who is to move loses in all of its seats.
    pub fn forfeit(&mut self) {
        (self.is_over, self.is_forfeit) = (true, true);
    }

    /// The outcome that the rules `judged`, unless the game was forfeited.
    pub fn outcome(&self, judged: Outcome) -> Outcome {
        if !self.is_forfeit {
            return judged;
        }
        let (seats, player) = (0..self.state.game().players(), self.seats[self.state.to_move()]);
        let leavers = seats.filter(|&seat| self.seats[seat] == player).map(|seat| 1 << seat);
        self.state.judge_without(leavers.sum())
    }

    /// Writes the moves, the fingerprint and the measures into columns of one row.
    pub fn keep(&self, outcome: &Outcome, row: &mut Columns) {
        row.actions[..self.actions.len()].copy_from_slice(&self.actions);
        row.fingerprints[0] = self.fingerprint.finish();
        if let Some(measures) = &self.measures {
            row.measures.copy_from_slice(&measures.values(outcome));
        }
    }
}

/// A 64-bit hash, for telling games apart. Among 10,000,000 games, the chance of any collision is
/// 3 in a million.
struct Fingerprint(u64);

impl Hasher for Fingerprint {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
