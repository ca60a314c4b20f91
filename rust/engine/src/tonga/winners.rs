//! The winners of a few games, more quickly than the rules find them.

use std::marker::PhantomData;

use fearless_simd::{Simd, SimdInt, SimdMask};
use rules::tonga::{Geometry, TongaState};
use rules::{Cells, Direction, Game, State};

/// The same as each state's `judge().winners`, by one flood fill of them all. The vector `V` has a
/// lane for each colour of each game. Close games, and those in which a small island scores, are left
/// to the rules.
#[inline(always)]
pub fn winners<S: Simd, V: SimdInt<S, Element = u64>, const GAMES: usize>(
    simd: S,
    states: [&TongaState; GAMES],
) -> [u8; GAMES] {
    let game = states[0].game();
    let stones = Sets::<S, V>::new(simd, |lane| states[lane / 2].stones(lane % 2));
    let sizes = largest_islands(simd, game.geometry(), stones);
    let of_lane = |lane: usize| sizes.map(|place| place.as_slice()[lane] as u8);
    std::array::from_fn(|at| {
        let [white, black] = [of_lane(2 * at), of_lane(2 * at + 1)];
        let is_known = white[game.islands() - 1] > 0 && black[game.islands() - 1] > 0;
        match game.head_start().added_to([game.score(&white), game.score(&black), 0, 0]) {
            [white, black, ..] if is_known && white != black => 1 + u8::from(black > white),
            _ => states[at].judge().winners,
        }
    })
}

/// A set of cells in each lane.
#[derive(Clone, Copy)]
struct Sets<S, V> {
    low: V,
    high: V,
    simd: PhantomData<S>,
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Sets<S, V> {
    #[inline(always)]
    fn new(simd: S, cells: impl Fn(usize) -> Cells) -> Self {
        let half = |half: usize| V::from_fn(simd, |lane| cells(lane).halves()[half]);
        Self::of(half(0), half(1))
    }

    #[inline(always)]
    fn of(low: V, high: V) -> Self {
        Self { low, high, simd: PhantomData }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::of(self.low & other.low, self.high & other.high)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::of(self.low | other.low, self.high | other.high)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::of(self.low & !other.low, self.high & !other.high)
    }

    #[inline(always)]
    fn shifted_up(self, by: u32) -> Self {
        Self::of(self.low << by, self.high << by | self.low >> (64 - by))
    }

    #[inline(always)]
    fn shifted_down(self, by: u32) -> Self {
        Self::of(self.low >> by | self.high << (64 - by), self.high >> by)
    }

    /// Each set's lowest cell alone.
    #[inline(always)]
    fn lowest(self) -> Self {
        let borrow = (!self.low & (self.low - 1)) >> 63;
        self.without(Self::of(self.low - 1, self.high - borrow))
    }

    #[inline(always)]
    fn all_empty(self) -> bool {
        (self.low | self.high).simd_eq(0).all_true()
    }
}

/// The sizes of each set's three largest islands, largest first.
///
/// Islands of one or two stones count as 0: they are many, and they seldom score. So floods start
/// only from stones with two neighbours, of which every larger island has one.
#[inline(always)]
fn largest_islands<S: Simd, V: SimdInt<S, Element = u64>>(
    simd: S,
    geometry: &Geometry,
    stones: Sets<S, V>,
) -> [V; 3] {
    let row = geometry.size as u32;
    let north = stones.and(stones.shifted_up(row));
    let south = stones.and(stones.shifted_down(row));
    let east = stones
        .and(stones.shifted_down(1))
        .and(Sets::new(simd, |_| geometry.with_neighbour(Direction::East)));
    let west = east.shifted_up(1);
    let corners = north.or(south).and(east.or(west));
    let mut seeds = north.and(south).or(east.and(west)).or(corners);
    let mut sizes = [V::splat(simd, 0); 3];
    while !seeds.all_empty() {
        let mut island = seeds.lowest();
        loop {
            // Two steps for each test of the end, which the processor cannot predict.
            let mut before = island;
            for _ in 0..2 {
                let upright = island.shifted_up(row).or(island.shifted_down(row)).and(stones);
                let sideways = island.shifted_down(1).and(east).or(island.shifted_up(1).and(west));
                (before, island) = (island, island.or(upright).or(sideways));
            }
            if island.without(before).all_empty() {
                break;
            }
        }
        seeds = seeds.without(island);
        let mut size = island.low.count_ones() + island.high.count_ones();
        for place in &mut sizes {
            (*place, size) = (place.max(size), place.min(size));
        }
    }
    sizes
}

#[cfg(test)]
mod tests {
    use rules::random::{Purpose, Rng};
    use rules::tonga::{Scoring, Ties, Tonga};

    use super::*;
    use crate::kernel::Kernel;
    use crate::search::{FOUR, Playable};

    #[test]
    fn every_kernel_finds_the_winners_that_the_rules_do() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for case in 0..10_000 {
            let (scoring, ties) = (Scoring::ALL[case % 3], Ties::ALL[case / 3 % 3]);
            let game = Tonga::new(3 + case / 9 % 9, case % 2 == 0, 1 + rng.below(3), scoring, ties);
            let game = game.unwrap().with_head_start(&[rng.below(2), rng.below(3)]).unwrap();
            let states = [TongaState::start(game); FOUR].map(|mut state| {
                while let Some(action) = state.random_action(&mut rng) {
                    state = state.after(action);
                }
                state
            });
            for kernel in Kernel::available() {
                let (found, alone) = crate::on_kernel!(kernel, simd => {
                    (Tonga::winners_of_four(simd, states.each_ref()), Tonga::winners(simd, &states[0]))
                });
                assert_eq!(alone, found[0]);
                assert_eq!(found, states.map(|state| state.judge().winners), "{states:?}");
            }
        }
    }
}
