//! Leading the search in Balls, where the trays say more than a random game would.

use rules::balls::{Balls, BallsState, MAX_COLORS};
use rules::bits::Members;
use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS, State, with_board};

use super::guide::{Estimate, Guide, Shape};
use super::proof::Proof;
use crate::kernel::Kernel;

const LEAVES: usize = 4;
const EXPLORATION: f32 = 0.08;
const WIDENING: f32 = 2.0;
const TRUST: f32 = 2.0;

/// The worth that each ball of a push promises.
const PROMISE: f32 = 0.03;
/// Leftovers count half when this many balls of their colour are on the board.
const SCARCITY: f32 = 2.0;
/// In points, for the tie-break.
const BALL: f32 = 0.08;
/// In points, for each place nearer to the move.
const TEMPO: f32 = 0.25;
/// The lead, in points, that multiplies the odds by e: at the end, and more for each ball left.
const DOUBT: f32 = 0.5;
const DOUBT_PER_BALL: f32 = 0.05;
/// Pushes that are played on, each taking the most balls, before the trays are compared.
const ROLLOUT: usize = 2;

/// The solver's part of the budget where it is likely to finish, and where that takes luck.
const SOLVER_SHARE: f64 = 0.8;
const LONG_SHOT: f64 = 0.1;
/// It is likely to with this many balls on the board, and more for each doubling of the budget.
const SOLVER_BALLS: f32 = 19.0;
const BALLS_PER_DOUBLING: f32 = 2.5;

#[derive(Clone)]
pub struct BallsGuide;

impl Guide<Balls> for BallsGuide {
    const SIMULATIONS: u64 = 100_000;
    const PACE: f64 = 1_000_000.0;

    fn new(_: &BallsState, _: Kernel, _: &mut Rng) -> Self {
        Self
    }

    fn shape() -> Shape {
        Shape {
            leaves: LEAVES,
            exploration: EXPLORATION,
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
            let mut state = *leaf;
            for _ in 0..ROLLOUT {
                if !state.is_over() {
                    state = state.after(richest(&state, state.legal(), rng.next_u64()).0);
                }
            }
            let shares = shares(&state);
            *estimate = Estimate { shares, worths: shares };
        }
    }

    #[inline(always)]
    fn propose(
        state: &BallsState,
        _: &[f32],
        tried: impl Iterator<Item = Action>,
    ) -> (Action, f32) {
        let (action, balls) = richest(state, tried.fold(state.legal(), |left, a| left ^ 1 << a), 0);
        (action, PROMISE * balls as f32)
    }
}

/// The one of `actions` that collects the most balls, and their number. `luck` breaks ties.
#[inline(always)]
fn richest(state: &BallsState, actions: u64, luck: u64) -> (Action, u32) {
    let (game, mut best) = (state.game(), (0, 0, 0));
    with_board!(game.size(), state.planes(), |board| {
        for action in Members(actions.into()).map(|action| action as Action) {
            let mut balls = 0;
            if action != game.pass() {
                let (way, line) = game.split(action);
                balls = board.pushed(way, line).touching().count_ones();
            }
            best = best.max((balls, luck.rotate_left(7 * u32::from(action)) as u8, action));
        }
    });
    (best.2, best.0)
}

/// Each seat's chance, from the points that it has and those that its leftovers may yet make.
#[inline(always)]
fn shares(state: &BallsState) -> [f32; MAX_PLAYERS] {
    if let Some(outcome) = state.outcome() {
        return Proof::of_winners(outcome.winners).shares;
    }
    let (game, players) = (state.game(), state.game().players());
    let left = with_board!(game.size(), state.planes(), |board| board.count_colors(board.balls()));
    let mut hopes = [0.0; MAX_COLORS];
    for (hope, &left) in hopes.iter_mut().zip(&left) {
        // A last ball can never be collected.
        *hope = if left < 2 { 0.0 } else { f32::from(left) / (f32::from(left) + SCARCITY) / 3.0 };
    }
    let doubt = DOUBT + DOUBT_PER_BALL * state.planes()[0].count_ones() as f32;
    let (mut odds, mut seat) = ([0.0; MAX_PLAYERS], state.turn());
    for place in 0..players {
        let mut points = -TEMPO * place as f32;
        for (&held, hope) in state.tray(seat).iter().zip(hopes) {
            points += f32::from(held / 3) + hope * f32::from(held % 3) + BALL * f32::from(held);
        }
        (odds[seat], seat) = (points / doubt, game.seat_after(seat));
    }
    let top = odds[..players].iter().copied().fold(f32::MIN, f32::max);
    for odds in &mut odds[..players] {
        *odds = libm::expf(*odds - top);
    }
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
