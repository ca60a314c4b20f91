//! All that search knows of Balls.

mod counts;
mod greedy;
mod heuristics;
mod solver;

use rules::State;
use rules::balls::{Balls, BallsState};
use rules::random::Rng;

use crate::search::{Playable, Playout};

impl Playable for Balls {
    type Greedy = greedy::BallsGreedy;
    type Playout = BallsPlayout;
    type Heuristics = heuristics::BallsHeuristics;

    const UCT_EXPLORATION: f32 = 0.45;
    const UCT_SIMULATIONS: u64 = 10_000;
}

pub struct BallsPlayout;

impl Playout<Balls> for BallsPlayout {
    fn new(_: Balls) -> Self {
        Self
    }

    #[inline(always)]
    fn finish(&mut self, state: &BallsState, rng: &mut Rng) -> BallsState {
        let mut state = *state;
        while let Some(action) = state.random_action(rng) {
            state = state.after(action);
        }
        state
    }
}
