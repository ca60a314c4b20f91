//! Who won the games that a step has ended. Scoring Tonga one game at a time would take a fifth of
//! a batch's time, so its islands are flooded on eight boards at once.

use fearless_simd::{Simd, SimdBase, SimdMask, u64x8};
use rules::balls::Balls;
use rules::tonga::{Geometry, Tonga, TongaState};
use rules::{Game, State};

/// Games that are judged together.
pub const GROUP: usize = 4;

pub trait Endings: Game {
    /// The same as each state's `judge().winners`.
    #[inline(always)]
    fn winners<S: Simd>(_simd: S, states: [&Self::State; GROUP]) -> [u8; GROUP] {
        states.map(|state| state.judge().winners)
    }
}

impl Endings for Balls {}

impl Endings for Tonga {
    #[inline(always)]
    fn winners<S: Simd>(simd: S, states: [&TongaState; GROUP]) -> [u8; GROUP] {
        let game = states[0].game();
        let stones: [u128; 8] = std::array::from_fn(|lane| states[lane / 2].stones(lane % 2));
        let sizes = largest_islands(simd, game.geometry(), stones);
        std::array::from_fn(|at| {
            let [white, black] = [&sizes[2 * at], &sizes[2 * at + 1]];
            let is_known = white[game.islands() - 1] > 0 && black[game.islands() - 1] > 0;
            match (game.score(white), game.score(black)) {
                (white, black) if is_known && white != black => 1 + u8::from(black > white),
                _ => states[at].judge().winners,
            }
        })
    }
}

/// Eight sets of cells: their low words, and their high words.
#[derive(Clone, Copy)]
struct Sets<S: Simd>(u64x8<S>, u64x8<S>);

impl<S: Simd> Sets<S> {
    #[inline(always)]
    fn new(simd: S, sets: [u128; 8]) -> Self {
        let (low, high) = (sets.map(|set| set as u64), sets.map(|set| (set >> 64) as u64));
        Self(u64x8::load_array(simd, low), u64x8::load_array(simd, high))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }

    #[inline(always)]
    fn raised(self, by: u32) -> Self {
        Self(self.0 << by, self.1 << by | self.0 >> (64 - by))
    }

    #[inline(always)]
    fn lowered(self, by: u32) -> Self {
        Self(self.0 >> by | self.1 << (64 - by), self.1 >> by)
    }

    /// Each set's first cell alone.
    #[inline(always)]
    fn first(self) -> Self {
        let borrow = (!self.0 & (self.0 - 1)) >> 63;
        self.without(Self(self.0 - 1, self.1 - borrow))
    }

    #[inline(always)]
    fn all_empty(self) -> bool {
        (self.0 | self.1).simd_eq(0).all_true()
    }
}

/// The three largest islands of each set, largest first. Islands of one or two stones count as 0:
/// they are many, they seldom score, and only larger ones have a stone with two neighbours.
#[inline(always)]
fn largest_islands<S: Simd>(simd: S, geometry: &Geometry, stones: [u128; 8]) -> [[u8; 3]; 8] {
    let (stones, row) = (Sets::new(simd, stones), geometry.size as u32);
    let north = stones.and(stones.raised(row));
    let south = stones.and(stones.lowered(row));
    let east = stones.and(stones.lowered(1)).and(Sets::new(simd, [geometry.inner[1]; 8]));
    let west = east.raised(1);
    let corners = north.or(south).and(east.or(west));
    let mut seeds = north.and(south).or(east.and(west)).or(corners);
    let mut sizes = [[0; 8]; 3];
    while !seeds.all_empty() {
        let mut island = seeds.first();
        loop {
            let upright = island.raised(row).or(island.lowered(row)).and(stones);
            let sideways = island.lowered(1).and(east).or(island.raised(1).and(west));
            let more = upright.or(sideways).without(island);
            island = island.or(more);
            if more.all_empty() {
                break;
            }
        }
        seeds = seeds.without(island);
        for lane in 0..8 {
            let mut size = u64::from(island.0[lane].count_ones() + island.1[lane].count_ones());
            for place in &mut sizes {
                (place[lane], size) = (place[lane].max(size), place[lane].min(size));
            }
        }
    }
    std::array::from_fn(|lane| sizes.map(|place| place[lane] as u8))
}

#[cfg(test)]
mod tests {
    use rules::random::{Purpose, Rng};
    use rules::tonga::{Scoring, Ties};

    use super::*;
    use crate::kernel::Kernel;

    #[test]
    fn every_kernel_finds_the_winners_that_the_rules_do() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for case in 0..10_000 {
            let (scoring, ties) = (Scoring::ALL[case % 3], Ties::ALL[case / 3 % 3]);
            let game = Tonga::new(3 + case / 9 % 9, case % 2 == 0, 1 + rng.below(3), scoring, ties);
            let states = [TongaState::new(game.unwrap(), [0, 0]); GROUP].map(|mut state| {
                while let Some(action) = state.random_action(&mut rng) {
                    state = state.after(action);
                }
                state
            });
            for kernel in Kernel::available() {
                let found =
                    crate::on_kernel!(kernel, simd => Tonga::winners(simd, states.each_ref()));
                assert_eq!(found, states.map(|state| state.judge().winners), "{states:?}");
            }
        }
    }
}
