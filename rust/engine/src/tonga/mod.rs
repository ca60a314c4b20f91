//! Tonga's side of the searches: Greedy, playouts, Expert's networks and the solver.

pub mod arrays;
pub mod expert;
mod greedy;
mod islands;
mod playout;
mod solver;
mod winners;

use fearless_simd::{Simd, u64x2, u64x8};
use rules::tonga::{Tonga, TongaState};
use rules::{Action, Outcome, State};

use crate::kernel::Kernel;
use crate::search::level::Strength::{Moves, Search};
use crate::search::level::{LEVELS, Strength};
use crate::search::{Expertise, FOUR, Playable, compile_searches};

compile_searches!(Tonga);

impl Playable for Tonga {
    type Greedy = greedy::TongaGreedy;
    type Playout = playout::TongaPlayout;

    const UCT_EXPLORATION: f32 = 0.25;
    const UCT_SIMULATIONS: u64 = 100_000;
    const REVIEW_SIMULATIONS: u64 = 15_000;

    const LEVELS: [Strength; LEVELS] = [
        Moves(1.33),
        Moves(2.55),
        Moves(4.35),
        Moves(7.8),
        Moves(14.0),
        Moves(32.0),
        Moves(f32::INFINITY),
        Search { simulations: 48, noise: 0.04 },
        Search { simulations: 320, noise: 0.04 },
        Search { simulations: Self::SIMULATIONS, noise: 0.0 },
    ];

    const PUZZLE_GAMES: u64 = 4000;

    fn rating_noise(_: f32) -> f32 {
        1.5 * expert::LOGIT
    }

    /// Moves beside the last one catch the eye first.
    #[inline]
    fn salience(state: &TongaState, action: Action) -> f32 {
        const BY_DISTANCE: [f32; 4] = [1.0, 1.0, 0.3, 0.06];
        let geometry = state.game().geometry();
        let distance = |last| geometry.distance(last, action).min(BY_DISTANCE.len() - 1);
        state.last_action().map_or(1.0, |last| BY_DISTANCE[distance(last)])
    }

    fn scores_of(kernel: Kernel, states: &[TongaState], out: &mut Vec<i32>) {
        arrays::scores(kernel, states, out);
    }

    fn judge_all(kernel: Kernel, states: &[TongaState]) -> Vec<Outcome> {
        if states.len() < arrays::MIN_BLOCK {
            return states.iter().map(State::judge).collect();
        }
        kernel.judge(states)
    }

    #[inline(always)]
    fn winners<S: Simd>(simd: S, state: &TongaState) -> u8 {
        winners::winners::<S, u64x2<S>, 1>(simd, [state])[0]
    }

    #[inline(always)]
    fn winners_of_four<S: Simd>(simd: S, states: [&TongaState; FOUR]) -> [u8; FOUR] {
        winners::winners::<S, u64x8<S>, FOUR>(simd, states)
    }
}
