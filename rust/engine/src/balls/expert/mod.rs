//! What Expert knows of Balls. A few plausible turns and the trays after them predict the winner
//! better than a random game does.

mod line;
pub mod network;

use std::sync::LazyLock;

use fearless_simd::Simd;
use rules::balls::board::{Bitboard, Board};
use rules::balls::{Balls, BallsState};
use rules::bits::members;
use rules::random::Rng;
use rules::{Action, Game, State, with_board};

use self::line::{Trays, appeal, chances, play_on};
use self::network::Network;
use super::counts::Counts;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::expert::{
    Estimate, Evaluator, Expertise, Knowledge, LEAVES, Tuning, WeightsError, constants,
};

/// The weight of a seat's lead in its utility, and the lead in points that counts in full. They
/// decide little before the result is settled.
const LEAD: f32 = 0.04;
const MAX_LEAD: f32 = 10.0;

/// The solver's part of the budget where it is likely to finish, and where it is not.
const SOLVER_SHARE: f64 = 0.8;
const EARLY_SOLVER_SHARE: f64 = 0.1;
/// It is likely to finish with so many balls on the board, plus some for each doubling of the budget.
const SOLVER_BALLS: f32 = 19.0;
const BALLS_PER_DOUBLING: f32 = 2.5;

constants! {
    pub struct BallsConstants {
        /// The turns in a line from a leaf.
        line_length,
        /// What a point, a ball and a tray's spare pair add to a turn's appeal, beside a random number
        /// up to 1.
        point,
        ball,
        pair,
        /// A line chooses among so many double pushes.
        doubles,
        /// The factor on exploration with an empty board. With a full one it is 1.
        late_exploration,
    }
}

macro_rules! load {
    ($players:literal) => {
        Knowledge::load(
            Balls::new($players, 7, None, false).expect("these rules exist"),
            concat!("balls", $players),
            (
                include_str!(concat!("../../../weights/balls", $players, ".txt")),
                include_bytes!(concat!("../../../weights/balls", $players, ".bin")),
            ),
        )
    };
}

/// By number of players, from two.
pub(crate) static KNOWLEDGE: LazyLock<Result<[Knowledge<Balls>; 3], WeightsError>> =
    LazyLock::new(|| Ok([load!(2)?, load!(3)?, load!(4)?]));

impl Expertise for Balls {
    type Constants = BallsConstants;
    type Network = Network;
    type Evaluator = BallsEvaluator;

    const SIMULATIONS: u64 = 70_000;
    const PACE: f64 = 1_000_000.0;

    fn knowledge(&self) -> &'static Knowledge<Self> {
        &KNOWLEDGE.as_ref().expect("`prepare` has checked it")[self.players() - 2]
    }

    fn read_network(&self, file: &[u8]) -> Result<Network, WeightsError> {
        Network::read(file, self.players())
    }

    /// The best come first, and a rating is the mover's chance.
    fn rate_moves(
        state: &BallsState,
        knowledge: &Knowledge<Self>,
        kernel: Kernel,
        out: &mut Vec<(Action, f32)>,
    ) {
        let first = out.len();
        on_kernel!(kernel, simd => with_board!(state.game().size(), state.planes(), |board| {
            let left = Counts::on(&board, board.balls());
            for push in members(state.legal() & !(1 << state.game().pass())) {
                let prior = prior(simd, state, knowledge, left, board.pushed_in(simd, push));
                let mut place = out.len();
                out.push((push as Action, prior));
                while place > first && out[place - 1].1 < prior {
                    out.swap(place, place - 1);
                    place -= 1;
                }
            }
        }));
        if state.is_legal(state.game().pass()) {
            out.push((state.game().pass(), out[out.len() - 1].1));
        }
    }

    fn cells_in_play(state: &BallsState) -> usize {
        state.planes()[0].count_ones() as usize
    }

    fn solver_share(state: &BallsState, simulations: f64) -> Option<f64> {
        let within_reach = SOLVER_BALLS + BALLS_PER_DOUBLING * libm::log2f(simulations as f32);
        Some(if Self::cells_in_play(state) as f32 <= within_reach {
            SOLVER_SHARE
        } else {
            EARLY_SOLVER_SHARE
        })
    }
}

#[derive(Clone)]
pub struct BallsEvaluator {
    knowledge: Knowledge<Balls>,
    kernel: Kernel,
    root_mover: usize,
    /// The share of the cells that is empty at the root.
    lateness: f32,
}

impl Evaluator<Balls> for BallsEvaluator {
    fn new(root: &BallsState, knowledge: &Knowledge<Balls>, kernel: Kernel, _: &mut Rng) -> Self {
        let lateness = (1.0 - Balls::cells_in_play(root) as f32 / 48.0).max(0.0);
        Self { knowledge: *knowledge, kernel, root_mover: root.to_move(), lateness }
    }

    fn tuning(&self) -> Tuning {
        let Knowledge { tuning, constants, .. } = self.knowledge;
        let factor = 1.0 + (constants.late_exploration - 1.0) * self.lateness;
        Tuning { exploration: tuning.exploration * factor, ..tuning }
    }

    fn evaluate(
        &mut self,
        leaves: &[BallsState; LEAVES],
        rng: &mut Rng,
        out: &mut [Estimate],
        _: &mut [f32],
    ) {
        on_kernel!(self.kernel, simd => for (leaf, estimate) in leaves.iter().zip(out) {
            let (shares, trays) = with_board!(leaf.game().size(), leaf.planes(), |board| {
                play_on(simd, (leaf, board), &self.knowledge, rng)
            });
            let leads = leads(leaf.game(), &trays);
            for seat in 0..leads.len() {
                let lead = (leads[seat] / MAX_LEAD).clamp(-1.0, 1.0);
                estimate.utilities[seat] = (1.0 - LEAD) * shares[seat] + LEAD * (0.5 + 0.5 * lead);
            }
            estimate.lead = leads[self.root_mover];
        });
    }

    /// Proposes all actions at once.
    fn propose(
        &self,
        state: &BallsState,
        _: (&[f32], &[i16]),
        _: impl Iterator<Item = Action>,
        out: &mut Vec<(Action, f32)>,
    ) {
        Balls::rate_moves(state, &self.knowledge, self.kernel, out);
    }
}

/// For a push that has made this board, with its most appealing second push if it needs one.
#[inline(always)]
fn prior<S: Simd, W: Bitboard, const N: usize>(
    simd: S,
    state: &BallsState,
    knowledge: &Knowledge<Balls>,
    left: Counts,
    mut pushed: Board<W, N>,
) -> f32 {
    let (game, mover, mut trays) = (state.game(), state.to_move(), Counts::of_trays(state));
    let (leftovers, constants) = (trays[mover].leftovers(), &knowledge.constants);
    if pushed.touching() == W::EMPTY {
        let (mut best, mut top) = (0, f32::MIN);
        for push in members(pushed.pushes_in(simd).collecting) {
            let again = pushed.pushed_in(simd, push);
            let appeal = appeal(leftovers, Counts::on(&again, again.touching()), constants);
            (best, top) = (if appeal > top { push } else { best }, top.max(appeal));
        }
        pushed = pushed.pushed_in(simd, best);
    }
    let taken = Counts::on(&pushed, pushed.touching());
    let replies = pushed.without(pushed.touching()).pushes_in(simd).collecting;
    trays[mover] = trays[mover].plus(taken);
    let next = game.seat_after(state.turn());
    chances(game, (&trays, left.minus(taken)), next, replies, knowledge.network)[mover]
}

/// Each seat's points less those of the best other seat.
#[inline(always)]
fn leads(game: Balls, trays: &Trays) -> [f32; 4] {
    let triples = trays.map(|tray| tray.triples().total() as u16);
    let [a, b, c, d] = game.head_start().added_to(triples).map(i32::from);
    [a - b.max(c).max(d), b - a.max(c).max(d), c - a.max(b).max(d), d - a.max(b).max(c)]
        .map(|lead| lead as f32)
}
