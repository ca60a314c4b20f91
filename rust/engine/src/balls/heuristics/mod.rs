//! Expert's heuristics for Balls. A few plausible turns and the trays after them predict the winner
//! better than a random game does.

mod line;
mod odds;

use rules::balls::{Balls, BallsState};
use rules::bits::members;
use rules::random::Rng;
use rules::{Action, Game, State, with_board};

use self::line::play_on;
use self::odds::Odds;
use crate::kernel::Kernel;
use crate::search::expert::{Estimate, Heuristics, Tuning};

const LEAVES: usize = 8;
// The constants below were tuned by matches on the default board.

/// The constant of UCB1 rises from `EARLY`, with `OPENING` balls on the board, to `LATE`, with
/// `ENDING` balls. Late in a game, the values of two moves lie further apart.
const EARLY: f32 = 0.07;
const LATE: f32 = 0.3;
const OPENING: f32 = 44.0;
const ENDING: f32 = 20.0;
const WIDENING: f32 = 2.0;
const PRIOR_VISITS: f32 = 2.0;

/// The utility that each ball of a push seems to add.
const PRIOR_PER_BALL: f32 = 0.03;

/// The solver's part of the budget where it is likely to finish, and where it is not.
const SOLVER_SHARE: f64 = 0.8;
const LONG_SHOT: f64 = 0.1;
/// It is likely to finish with so many balls on the board, plus some for each doubling of the budget.
const SOLVER_BALLS: f32 = 19.0;
const BALLS_PER_DOUBLING: f32 = 2.5;

#[derive(Clone)]
pub struct BallsHeuristics {
    odds: Odds,
}

impl Heuristics<Balls> for BallsHeuristics {
    const SIMULATIONS: u64 = 70_000;
    const PACE: f64 = 1_000_000.0;

    fn new(root: &BallsState, _: Kernel, _: &mut Rng) -> Self {
        Self { odds: Odds::new(root.game()) }
    }

    fn tuning(root: &BallsState) -> Tuning {
        let balls = root.planes()[0].count_ones() as f32;
        let lateness = ((OPENING - balls) / (OPENING - ENDING)).clamp(0.0, 1.0);
        Tuning {
            leaves: LEAVES,
            exploration: EARLY + (LATE - EARLY) * lateness,
            virtual_loss: 0.0,
            widening: WIDENING,
            prior_visits: PRIOR_VISITS,
            inherited_visits: 0.0,
        }
    }

    fn solver_share(state: &BallsState, simulations: f64) -> Option<f64> {
        let within_reach = SOLVER_BALLS + BALLS_PER_DOUBLING * libm::log2f(simulations as f32);
        let balls = state.planes()[0].count_ones() as f32;
        Some(if balls <= within_reach { SOLVER_SHARE } else { LONG_SHOT })
    }

    fn amaf_len(_: Balls) -> usize {
        0
    }

    #[inline(always)]
    fn evaluate(
        &mut self,
        leaves: &[BallsState],
        rng: &mut Rng,
        out: &mut [Estimate],
        _: &mut [f32],
    ) {
        for (leaf, estimate) in leaves.iter().zip(out) {
            let shares = play_on(leaf, &self.odds, rng);
            *estimate = Estimate { shares, utilities: shares };
        }
    }

    #[inline(always)]
    fn propose(
        state: &BallsState,
        _: &[f32],
        tried: impl Iterator<Item = Action>,
    ) -> (Action, f32) {
        let (action, balls) = richest(state, tried.fold(state.legal(), |left, a| left ^ 1 << a));
        (action, PRIOR_PER_BALL * balls as f32)
    }
}

/// The one of `actions` that collects the most balls, and their number.
#[inline(always)]
fn richest(state: &BallsState, actions: u64) -> (Action, u32) {
    let (game, mut best) = (state.game(), (0, 0));
    with_board!(game.size(), state.planes(), |board| {
        for action in members(actions).map(|action| action as Action) {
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
