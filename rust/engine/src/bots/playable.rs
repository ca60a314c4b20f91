//! What the bots need to know of a game, beyond its rules.

use rules::Action;
use rules::balls::{Balls, BallsState, Phase};
use rules::tonga::Tonga;

use super::expert::{BallsGuide, Guide, TongaGuide};
use super::playout::{ByTheRules, Playout, TongaPlayout};
use crate::solver::Solvable;

pub trait Playable: Solvable {
    type Playout: Playout<Self>;
    type Guide: Guide<Self>;

    /// The constant of UCB1, for rewards from 0 to 1. docs/bots.md says how it was tuned.
    const UCT_EXPLORATION: f32;

    /// What UCT runs with no budget: under a second on the largest board.
    const UCT_SIMULATIONS: u64;

    fn is_pass(&self, _action: Action) -> bool {
        false
    }

    /// Whether the mover is in the middle of a turn. A seat may also have two turns in a row.
    fn is_mid_turn(_state: &Self::State) -> bool {
        false
    }

    /// How many pieces the seat has taken off the board.
    fn collected(_state: &Self::State, _seat: usize) -> u16 {
        0
    }
}

impl Playable for Tonga {
    type Playout = TongaPlayout;
    type Guide = TongaGuide;

    const UCT_EXPLORATION: f32 = 0.25;
    const UCT_SIMULATIONS: u64 = 100_000;
}

impl Playable for Balls {
    type Playout = ByTheRules;
    type Guide = BallsGuide;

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
