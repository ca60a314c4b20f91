//! Leading the search in Balls, where a few good turns and the trays say more than a random game.

mod line;
mod odds;

use rules::balls::{Balls, BallsState};
use rules::bits::Members;
use rules::random::Rng;
use rules::{Action, Game, State, with_board};

use self::line::play_on;
use self::odds::Odds;
use super::guide::{Estimate, Guide, Shape};
use crate::kernel::Kernel;

const LEAVES: usize = 8;
/// The constant of UCB1 goes from early to late as the balls on the board go from opening to ending,
/// since the chances of two moves differ ever more.
const EARLY: f32 = 0.07;
const LATE: f32 = 0.3;
const OPENING: f32 = 44.0;
const ENDING: f32 = 20.0;
const WIDENING: f32 = 2.0;
const TRUST: f32 = 2.0;

/// The worth that each ball of a push promises.
const PROMISE: f32 = 0.03;

/// The solver's part of the budget where it is likely to finish, and where that takes luck.
const SOLVER_SHARE: f64 = 0.8;
const LONG_SHOT: f64 = 0.1;
/// It is likely to with this many balls on the board, and more for each doubling of the budget.
const SOLVER_BALLS: f32 = 19.0;
const BALLS_PER_DOUBLING: f32 = 2.5;

#[derive(Clone)]
pub struct BallsGuide {
    odds: Odds,
}

impl Guide<Balls> for BallsGuide {
    const SIMULATIONS: u64 = 70_000;
    const PACE: f64 = 1_000_000.0;

    fn new(root: &BallsState, _: Kernel, _: &mut Rng) -> Self {
        Self { odds: Odds::new(root.game()) }
    }

    fn shape(root: &BallsState) -> Shape {
        let balls = root.planes()[0].count_ones() as f32;
        let lateness = ((OPENING - balls) / (OPENING - ENDING)).clamp(0.0, 1.0);
        Shape {
            leaves: LEAVES,
            exploration: EARLY + (LATE - EARLY) * lateness,
            crowding: 0.0,
            widening: WIDENING,
            trust: TRUST,
            inheritance: 0.0,
        }
    }

    fn solver_share(state: &BallsState, simulations: f64) -> Option<f64> {
        let within_reach = SOLVER_BALLS + BALLS_PER_DOUBLING * libm::log2f(simulations as f32);
        let balls = state.planes()[0].count_ones() as f32;
        Some(if balls <= within_reach { SOLVER_SHARE } else { LONG_SHOT })
    }

    fn notes(_: Balls) -> usize {
        0
    }

    #[inline(always)]
    fn judge(&mut self, leaves: &[BallsState], rng: &mut Rng, out: &mut [Estimate], _: &mut [f32]) {
        for (leaf, estimate) in leaves.iter().zip(out) {
            let shares = play_on(leaf, &self.odds, rng);
            *estimate = Estimate { shares, worths: shares };
        }
    }

    #[inline(always)]
    fn propose(
        state: &BallsState,
        _: &[f32],
        tried: impl Iterator<Item = Action>,
    ) -> (Action, f32) {
        let (action, balls) = richest(state, tried.fold(state.legal(), |left, a| left ^ 1 << a));
        (action, PROMISE * balls as f32)
    }
}

/// The one of `actions` that collects the most balls, and their number.
#[inline(always)]
fn richest(state: &BallsState, actions: u64) -> (Action, u32) {
    let (game, mut best) = (state.game(), (0, 0));
    with_board!(game.size(), state.planes(), |board| {
        for action in Members(actions.into()).map(|action| action as Action) {
            let mut balls = 0;
            if action != game.pass() {
                let (way, line) = game.split(action);
                balls = board.pushed(way, line).touching().count_ones();
            }
            best = best.max((balls, action));
        }
    });
    (best.1, best.0)
}
