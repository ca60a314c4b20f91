//! Random games for search, which are quick because they do not count or draw their moves.
//!
//! Going through all pairs of cells in a random order, and filling each that is still free, makes a
//! uniformly random game. Here the games share one shuffled list, and differ in which of its pairs
//! they put off to a later pass. So each is uniformly random, but they are not independent.
//!
//! Game `g + 32` of a word is the twin of game `g`: it fills the same pairs with the colours swapped.
//! Their luck cancels, and what remains is the worth of the stones that they started with.

use std::array::from_fn;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use rules::bits::Members;
use rules::random::{Purpose, Rng};
use rules::tonga::{DIRECTIONS, MAX_SIZE, TongaState};
use rules::{Game, State};

use super::{Boards, grid_side};
use crate::draw::Tosses;
use crate::lanes::{Lanes, or_both};
use crate::simd::Simd;

const MAX_PAIRS: usize = 4 * MAX_SIZE * MAX_SIZE;

/// For each pass, the chance that a game tries a pair. Most stones are placed early in the order,
/// so the games are most unlike if the first pass is sparse.
const CHANCES: [f64; 3] = [0.17, 0.42, 1.0];

/// By pass and place in the list, the games of a word that try the pair.
static TRYING: LazyLock<[[u64; MAX_PAIRS]; CHANCES.len()]> = LazyLock::new(|| {
    let mut rng = Rng::new(0, 0, Purpose::Search);
    CHANCES.map(|chance| {
        from_fn(|_| (0..32).filter(|_| rng.unit() < chance).map(|game| 0x1_0000_0001 << game).sum())
    })
});

/// Pairs of cells that touch, in a random order, each cell as its place in the grid.
pub struct Pairs(ArrayVec<[u8; 2], MAX_PAIRS>);

impl Pairs {
    /// Includes every pair that is free in any of the states.
    pub fn shuffled(starts: &[TongaState], rng: &mut Rng) -> Self {
        let game = starts[0].game();
        let (size, side) = (game.size(), grid_side(game.size()));
        let empty = starts.iter().fold(0, |all, state| all | state.empty());
        let mut pairs = ArrayVec::new();
        for (direction, &(down, right)) in DIRECTIONS[..game.directions()].iter().enumerate() {
            // A pair lies in two opposite directions, and is listed from its first cell.
            let Ok(step) = usize::try_from(down * side as isize + right) else { continue };
            for cell in Members(empty & game.geometry().facing(empty, direction)) {
                let place = if size == side { cell } else { cell / size * side + cell % size };
                let last = pairs.len();
                pairs.push([place as u8, (place + step) as u8]);
                pairs.swap(last, rng.below(last + 1));
            }
        }
        Self(pairs)
    }
}

impl<S: Simd, const N: usize> Boards<S, N> {
    /// Plays every game to its end.
    #[inline(always)]
    pub(super) fn fill(&mut self, pairs: &Pairs, mut tosses: Tosses<S>) {
        let simd = tosses.simd();
        let twins = Lanes::each_word(simd, u64::MAX << 32);
        // A cell is filled only once, so one coin serves all pairs that it begins.
        let mut coins = [[Lanes::none(simd); N]; N];
        let coins = coins.as_flattened_mut();
        for coin in coins.iter_mut() {
            let toss = tosses.toss();
            *coin = (toss >> 32) | (!toss & twins);
        }
        let (empty, white) = (self.empty.as_flattened_mut(), self.white.as_flattened_mut());
        for pass in &*TRYING {
            for (&[first, second], &trying) in pairs.0.iter().zip(pass) {
                let (first, second) = (usize::from(first), usize::from(second));
                let filled = empty[first] & empty[second] & Lanes::each_word(simd, trying);
                empty[first] ^= filled;
                empty[second] ^= filled;
                white[first] = or_both(white[first], filled, coins[first]);
                white[second] |= filled & !coins[first];
            }
        }
    }
}
