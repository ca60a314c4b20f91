//! All that search knows of Balls.

mod counts;
mod heuristics;
mod solver;

use rules::balls::{Balls, BallsState, Phase};
use rules::random::Rng;
use rules::{Action, State};

use crate::search::{Playable, Playout};

impl Playable for Balls {
    type Playout = BallsPlayout;
    type Heuristics = heuristics::BallsHeuristics;

    const UCT_EXPLORATION: f32 = 0.45;
    const UCT_SIMULATIONS: u64 = 10_000;

    fn is_pass(&self, action: Action) -> bool {
        action == self.pass()
    }

    fn is_mid_turn(state: &BallsState) -> bool {
        state.phase() == Phase::SecondPush
    }

    fn collected(state: &BallsState, seat: usize) -> u16 {
        state.balls_held(seat)
    }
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
