//! Expert's heuristics for Balls. A few plausible turns and the trays after them predict the winner
//! better than a random game does.

mod line;
pub mod network;

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use rules::balls::board::{Bitboard, Board};
use rules::balls::{Balls, BallsState, MAX_SIZE};
use rules::bits::members;
use rules::random::Rng;
use rules::{Action, Game, State, with_board};

use self::line::{Trays, appeal, chances, play_on};
use self::network::Inputs;
use super::counts::Counts;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::expert::{Estimate, Heuristics, Knowledge, Tuning};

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

macro_rules! shipped {
    ($name:literal) => {
        Knowledge::read(
            include_str!(concat!("../../../weights/", $name, ".txt")),
            include_bytes!(concat!("../../../weights/", $name, ".bin")),
        )
    };
}

/// By number of players, from two.
static KNOWLEDGE: LazyLock<[Knowledge; 3]> =
    LazyLock::new(|| [shipped!("balls2"), shipped!("balls3"), shipped!("balls4")]);

#[derive(Clone)]
pub struct BallsHeuristics {
    knowledge: Knowledge,
    kernel: Kernel,
    root_mover: usize,
    /// The share of the cells that is empty at the root.
    lateness: f32,
}

impl Heuristics<Balls> for BallsHeuristics {
    const SIMULATIONS: u64 = 70_000;
    const PACE: f64 = 1_000_000.0;
    const LEAVES: usize = 8;

    fn knowledge(game: Balls) -> &'static Knowledge {
        &KNOWLEDGE[game.players() - 2]
    }

    fn new(root: &BallsState, knowledge: &Knowledge, kernel: Kernel, _: &mut Rng) -> Self {
        let lateness = (1.0 - Self::cells_in_play(root) as f32 / 48.0).max(0.0);
        Self { knowledge: *knowledge, kernel, root_mover: root.to_move(), lateness }
    }

    fn tuning(&self) -> Tuning {
        let Knowledge { tuning, balls, .. } = self.knowledge;
        let factor = 1.0 + (balls.late_exploration - 1.0) * self.lateness;
        Tuning { exploration: tuning.exploration * factor, ..tuning }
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

    fn evaluate(
        &mut self,
        leaves: &[BallsState],
        rng: &mut Rng,
        out: &mut [Estimate],
        _: &mut [f32],
    ) {
        on_kernel!(self.kernel, simd => for (leaf, estimate) in leaves.iter().zip(out) {
            let (shares, trays) = with_board!(leaf.game().size(), leaf.planes(), |board| {
                play_on(simd, (leaf, board), &self.knowledge, rng)
            });
            let leads = leads(&trays);
            for seat in 0..leads.len() {
                let lead = (leads[seat] / MAX_LEAD).clamp(-1.0, 1.0);
                estimate.utilities[seat] = (1.0 - LEAD) * shares[seat] + LEAD * (0.5 + 0.5 * lead);
            }
            estimate.lead = leads[self.root_mover];
        });
    }

    /// Proposes all actions at once.
    #[inline(always)]
    fn propose(
        &self,
        state: &BallsState,
        _: (&[f32], &[f32]),
        _: impl Iterator<Item = Action>,
        mut put: impl FnMut(Action, f32),
    ) {
        self.ranked(state).into_iter().for_each(|(action, prior)| put(action, prior));
    }
}

impl BallsHeuristics {
    /// The legal actions with their priors, the best first.
    fn ranked(&self, state: &BallsState) -> ArrayVec<(Action, f32), { 4 * MAX_SIZE + 1 }> {
        let mut ranked = ArrayVec::<(Action, f32), _>::new();
        on_kernel!(self.kernel, simd => with_board!(state.game().size(), state.planes(), |board| {
            let left = Counts::on(&board, board.balls());
            for push in members(state.legal() & !(1 << state.game().pass())) {
                let prior = self.prior(simd, state, left, board.pushed_in(simd, push));
                let mut place = ranked.len();
                ranked.push((push as Action, prior));
                while place > 0 && ranked[place - 1].1 < prior {
                    ranked.swap(place, place - 1);
                    place -= 1;
                }
            }
        }));
        if state.is_legal(state.game().pass()) {
            ranked.push((state.game().pass(), ranked[ranked.len() - 1].1));
        }
        ranked
    }

    /// For a push that has made this board, with its most appealing second push if it needs one.
    #[inline(always)]
    fn prior<S: Simd, W: Bitboard, const N: usize>(
        &self,
        simd: S,
        state: &BallsState,
        left: Counts,
        mut pushed: Board<W, N>,
    ) -> f32 {
        let (game, mover, mut trays) = (state.game(), state.to_move(), Counts::of_trays(state));
        let (leftovers, constants) = (trays[mover].leftovers(), &self.knowledge.balls);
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
        chances(
            simd,
            game,
            (&trays, left.minus(taken)),
            game.seat_after(state.turn()),
            replies,
            &self.knowledge,
        )[mover]
    }
}

/// Each seat's points less those of the best other seat.
#[inline(always)]
fn leads(trays: &Trays) -> [f32; 4] {
    let [a, b, c, d] = trays.map(|tray| tray.triples().total());
    [a - b.max(c).max(d), b - a.max(c).max(d), c - a.max(b).max(d), d - a.max(b).max(c)]
        .map(|lead| lead as f32)
}

/// What the network sees of a state at the start of a turn.
pub fn inputs_of(state: &BallsState) -> Inputs {
    let left =
        with_board!(state.game().size(), state.planes(), |board| Counts::on(&board, board.balls()));
    let (players, choices) = (state.game().players(), state.collecting().count_ones());
    Inputs::new(players, &Counts::of_trays(state), state.to_move(), left, choices)
}
