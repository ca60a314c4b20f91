//! All that search knows of Tonga.

mod greedy;
pub mod heuristics;
mod islands;
mod liberties;
mod playout;
mod solver;

use fearless_simd::{Simd, u64x2, u64x8};
use rules::tonga::{Tonga, TongaState};

use crate::search::level::Strength::{Moves, Search};
use crate::search::level::{LEVELS, Strength};
use crate::search::{FOUR, Heuristics, Playable};

impl Playable for Tonga {
    type Greedy = greedy::TongaGreedy;
    type Playout = playout::TongaPlayout;
    type Heuristics = heuristics::TongaHeuristics;

    const UCT_EXPLORATION: f32 = 0.25;
    const UCT_SIMULATIONS: u64 = 100_000;
    const REVIEW_SIMULATIONS: u64 = 15_000;

    const LEVELS: [Strength; LEVELS] = [
        Moves(1.33),
        Moves(2.45),
        Moves(4.8),
        Moves(9.5),
        Moves(21.0),
        Moves(120.0),
        Search(40),
        Search(96),
        Search(450),
        Search(Self::Heuristics::SIMULATIONS),
    ];

    fn scores_of(states: &[TongaState], out: &mut Vec<i32>) {
        islands::scores(states, out);
    }

    #[inline(always)]
    fn winners<S: Simd>(simd: S, state: &TongaState) -> u8 {
        islands::winners::<S, u64x2<S>, 1>(simd, [state])[0]
    }

    #[inline(always)]
    fn winners_of_four<S: Simd>(simd: S, states: [&TongaState; FOUR]) -> [u8; FOUR] {
        islands::winners::<S, u64x8<S>, FOUR>(simd, states)
    }
}
