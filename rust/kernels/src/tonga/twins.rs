//! Random games for search, which are quick because they do not count or draw their moves.
//!
//! Going through all pairs of cells in a random order, and filling each that is still free, makes a
//! uniformly random game. Here the games share one shuffled list, and differ in which of its pairs
//! they put off to a later pass. So each is uniformly random, but they are not independent.
//!
//! Game `g + 32` of a word is the twin of game `g`: it fills the same pairs with the colours swapped.
//! These are antithetic variates: their luck cancels, which leaves the value of the stones that they
//! started with.

use std::array::from_fn;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use rules::random::{Purpose, Rng};
use rules::tonga::{MAX_SIZE, TongaState};
use rules::{Cells, Direction, Game, State};

use super::{Boards, grid_side};
use crate::simd::InstructionSet;
use crate::simd::draw::{BlockCoins, Toss};
use crate::simd::lanes::{Lanes, or_both};

const MAX_PAIRS: usize = 4 * MAX_SIZE * MAX_SIZE;

/// For each pass over the list, the chance that a game tries a pair. Most stones are placed early in
/// the list, so a sparse first pass makes the games differ most. Tuned by matches of `Expert`.
const CHANCES: [f64; 3] = [0.17, 0.42, 1.0];

/// By pass and place in the list, the games of a word that try the pair.
static TRYING: LazyLock<[[u64; MAX_PAIRS]; CHANCES.len()]> = LazyLock::new(|| {
    let mut rng = Rng::new(0, 0, Purpose::Search);
    CHANCES.map(|chance| {
        from_fn(|_| (0..32).filter(|_| rng.unit() < chance).map(|game| 0x1_0000_0001 << game).sum())
    })
});

/// Builds the table that would otherwise be built at its first use.
pub fn prepare() {
    LazyLock::force(&TRYING);
}

/// Pairs of cells that touch, in a random order, each cell as its place in the grid.
pub struct Pairs(ArrayVec<[u8; 2], MAX_PAIRS>);

impl Pairs {
    /// Includes every pair that is free in any of the states.
    pub fn shuffled(starts: &[TongaState], rng: &mut Rng) -> Self {
        let game = starts[0].game();
        let (size, side) = (game.size(), grid_side(game.size()));
        let empty = starts.iter().fold(Cells::NONE, |all, state| all | state.empty());
        let mut pairs = ArrayVec::new();
        for &direction in &Direction::FORWARD[..game.directions().len() / 2] {
            let (down, right) = direction.step();
            let step = (down * side as isize + right) as usize;
            for cell in (empty & game.geometry().facing(empty, direction)).iter() {
                let place = if size == side { cell } else { cell / size * side + cell % size };
                let last = pairs.len();
                pairs.push([place as u8, (place + step) as u8]);
                pairs.swap(last, rng.below(last + 1));
            }
        }
        Self(pairs)
    }
}

impl<S: InstructionSet, const N: usize> Boards<S, N> {
    /// Plays every game to its end.
    #[inline(always)]
    pub(super) fn fill(&mut self, pairs: &Pairs, mut coins: BlockCoins<S>) {
        let simd = coins.simd();
        let twins = Lanes::each_word(simd, u64::MAX << 32);
        // A cell is filled only once, so one coin serves all pairs that it begins.
        let mut is_white = [[Lanes::none(simd); N]; N];
        let is_white = is_white.as_flattened_mut();
        for coin in is_white.iter_mut() {
            let toss = coins.toss();
            *coin = (toss >> 32) | (!toss & twins);
        }
        let (empty, white) = (self.empty.as_flattened_mut(), self.white.as_flattened_mut());
        for pass in &*TRYING {
            for (&[first, second], &trying) in pairs.0.iter().zip(pass) {
                let (first, second) = (usize::from(first), usize::from(second));
                let filled = empty[first] & empty[second] & Lanes::each_word(simd, trying);
                empty[first] ^= filled;
                empty[second] ^= filled;
                white[first] = or_both(white[first], filled, is_white[first]);
                white[second] |= filled & !is_white[first];
            }
        }
    }
}
