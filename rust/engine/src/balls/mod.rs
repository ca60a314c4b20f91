//! Balls' side of the searches: Greedy, playouts, Expert's network and the solver.

mod counts;
pub mod expert;
mod greedy;
mod solver;

use rules::balls::{Balls, BallsState};
use rules::random::Rng;
use rules::{Action, State};

use crate::search::expert::noise_at;
use crate::search::level::Strength::{Moves, Search};
use crate::search::level::{LEVELS, Strength};
use crate::search::{Expertise, Playable, Playout};

crate::search::compile_searches!(Balls);

impl Playable for Balls {
    type Greedy = greedy::BallsGreedy;
    type Playout = BallsPlayout;

    const UCT_EXPLORATION: f32 = 0.45;
    const UCT_SIMULATIONS: u64 = 10_000;
    const REVIEW_SIMULATIONS: u64 = 60_000;

    const LEVELS: [Strength; LEVELS] = [
        Moves(1.33),
        Moves(1.75),
        Moves(2.3),
        Moves(3.15),
        Moves(4.3),
        Moves(6.3),
        Moves(f32::INFINITY),
        Search { simulations: 16, noise: 0.1 },
        Search { simulations: 100, noise: 0.1 },
        Search { simulations: Self::SIMULATIONS, noise: 0.0 },
    ];

    const MAX_SOLUTIONS: [usize; 3] = [4, 6, 8];
    /// On 9×9, difficulty 2 takes thousands of games.
    const PUZZLE_GAMES: u64 = 100_000;

    fn rating_noise(chance: f32) -> f32 {
        noise_at(chance, 0.1)
    }

    fn is_pass(&self, action: Action) -> bool {
        action == self.pass()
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
