//! What Expert knows of Balls. A few plausible turns and the trays after them predict the winner
//! better than a random game does.

mod komi;
mod line;
pub mod network;

use std::array::from_fn;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use rules::balls::board::{Bitboard, Board};
use rules::balls::{Balls, BallsState, Phase};
use rules::bits::members;
use rules::random::Rng;
use rules::{Action, Game, State, with_board};

use self::komi::Komi;
use self::line::{Trays, appeal, chances, play_on};
use self::network::Network;
use super::counts::Counts;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::expert::{
    Estimate, Evaluator, Expertise, Files, GAME_INPUTS, Knowledge, LEAVES, Survey, Tuning,
    WeightsError, constants,
};

/// The weight of a seat's lead in its utility, and the lead in points that counts in full. They
/// decide little before the result is settled.
const LEAD: f32 = 0.04;
const MAX_LEAD: f32 = 10.0;

/// The solver's part of the budget where it is likely to finish, and where it is not.
const SOLVER_SHARE: f64 = 0.8;
const EARLY_SOLVER_SHARE: f64 = 0.1;
/// The solver is likely to finish with this many balls, plus some for each doubling of the budget.
const SOLVER_BALLS: f32 = 19.0;
const BALLS_PER_DOUBLING: f32 = 2.5;

/// The solver is slower on 9×9, so the tree lowers [`Tuning::solver_cells`] by this much there. That
/// affects the tree's nodes only, not whether the solver is tried on the root first.
const FEWER_BALLS_ON_NINE: f32 = 8.0;

/// The constants are tapered from this many balls on the board down to none.
const EARLY_BALLS: f32 = 48.0;

constants! {
    pub struct BallsConstants {
        /// The turns in a line from a leaf.
        line_length,
        /// What a point, a ball and a tray's spare pair add to a turn's appeal, beside a random number
        /// up to 1.
        point,
        ball,
        pair,
        /// How many double pushes a line chooses among.
        doubles,
    }
}

macro_rules! load {
    ($players:literal) => {
        Knowledge::load(
            Balls::new($players, 7, None, false).expect("these rules exist"),
            concat!("balls", $players),
            Files {
                constants: include_str!(concat!("../../../weights/balls", $players, ".txt")),
                networks: &[include_bytes!(concat!("../../../weights/balls", $players, ".bin"))],
                calibration: include_bytes!(concat!(
                    "../../../weights/balls",
                    $players,
                    "-calibration.bin"
                )),
            },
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

    fn read_network(&self, files: &[&[u8]]) -> Result<Network, WeightsError> {
        Network::read(files[0], self.players())
    }

    fn rate_moves(
        state: &BallsState,
        knowledge: &Knowledge<Self>,
        kernel: Kernel,
        out: &mut Vec<(Action, f32)>,
    ) {
        rate_pushes(state, &Komi::at(state), knowledge, kernel, out);
    }

    fn describe(root: &BallsState, _: &Survey) -> [f32; GAME_INPUTS] {
        let (game, komi, mover) = (root.game(), Komi::at(root), root.to_move());
        let left =
            with_board!(game.size(), root.planes(), |board| Counts::on(&board, board.balls()));
        let (trays, live) = (komi.trays(root), left.alive(left).total() as f32);
        let (points, mut inputs) = (points(komi.game, &trays), ArrayVec::<_, GAME_INPUTS>::new());
        inputs.extend([5, 7, 9].map(|size| f32::from(game.size() == size)));
        inputs.extend([4, 5, 6, 8].map(|colors| f32::from(game.colors() == colors)));
        let phases = [Phase::Claim, Phase::Forced, Phase::SecondPush];
        inputs.extend(phases.map(|phase| f32::from(root.phase() == phase)));
        inputs.extend([
            f32::from(game.claims()),
            ((mover + game.players() - root.turn()) % game.players()) as f32,
            live,
            (4.0 + live).recip(),
            left.total() as f32 / game.num_cells() as f32,
            (root.collecting().count_ones() as f32).sqrt(),
            f32::from(root.collecting() == 0),
            f32::from(left.total() + 1 == game.num_cells() as i64),
        ]);
        for seat in (mover..game.players()).chain(0..mover) {
            let leftovers = trays[seat].leftovers().alive(left);
            inputs.push(leftovers.total() as f32);
            inputs.push((leftovers.0 & Counts::PAIRS.0).count_ones() as f32);
            if seat != mover {
                inputs.push((points[mover] - points[seat]).clamp(-6, 6) as f32);
                inputs.push((trays[mover].total() - trays[seat].total()).clamp(-18, 18) as f32);
            }
        }
        from_fn(|at| inputs.get(at).copied().unwrap_or(0.0))
    }

    fn cells_in_play(state: &BallsState) -> usize {
        state.planes()[0].count_ones() as usize
    }

    fn lateness(state: &BallsState) -> f32 {
        1.0 - Self::cells_in_play(state) as f32 / EARLY_BALLS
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
    root: BallsState,
    komi: Komi,
}

impl Evaluator<Balls> for BallsEvaluator {
    fn new(root: &BallsState, knowledge: &Knowledge<Balls>, kernel: Kernel, _: &mut Rng) -> Self {
        Self { knowledge: *knowledge, kernel, root: *root, komi: Komi::at(root) }
    }

    fn tuning(&self) -> Tuning {
        let tuning = self.knowledge.tuning;
        let fewer = if self.root.game().size() == 9 { FEWER_BALLS_ON_NINE } else { 0.0 };
        Tuning { solver_cells: tuning.solver_cells - fewer, ..tuning }
    }

    fn survey(&self) -> Survey {
        let lead_in = |game, trays| leads(game, &trays)[self.root.to_move()];
        let lead = lead_in(self.root.game(), Counts::of_trays(&self.root));
        let komi = lead - lead_in(self.komi.game, self.komi.trays(&self.root));
        Survey {
            lead,
            komi,
            spread: 1.0,
            winner: 1.0 - LEAD,
            per_point: 1.0 / MAX_LEAD,
            ..Survey::default()
        }
    }

    fn evaluate(
        &mut self,
        leaves: &[BallsState; LEAVES],
        rng: &mut Rng,
        out: &mut [Estimate; LEAVES],
    ) {
        on_kernel!(self.kernel, simd => for (leaf, estimate) in leaves.iter().zip(out) {
            let (shares, trays) = with_board!(leaf.game().size(), leaf.planes(), |board| {
                play_on(simd, (leaf, board), &self.komi, &self.knowledge, rng)
            });
            let mut seen = leads(self.komi.game, &trays);
            for (seat, lead) in seen.into_iter().enumerate() {
                let lead = (lead / MAX_LEAD).clamp(-1.0, 1.0);
                estimate.utilities[seat] = (1.0 - LEAD) * shares[seat] + LEAD * (0.5 + 0.5 * lead);
            }
            if self.komi.is_set() {
                seen = leads(leaf.game(), &self.komi.true_trays(trays));
            }
            estimate.lead = seen[self.root.to_move()];
        });
    }

    /// Proposes all actions at once.
    fn propose(
        &mut self,
        state: &BallsState,
        _: impl Iterator<Item = Action>,
        _: usize,
        out: &mut Vec<(Action, f32)>,
    ) {
        rate_pushes(state, &self.komi, &self.knowledge, self.kernel, out);
    }
}

/// Appends each legal action with the mover's chance under the komi, the best first.
fn rate_pushes(
    state: &BallsState,
    komi: &Komi,
    knowledge: &Knowledge<Balls>,
    kernel: Kernel,
    out: &mut Vec<(Action, f32)>,
) {
    let first = out.len();
    on_kernel!(kernel, simd => with_board!(state.game().size(), state.planes(), |board| {
        let left = Counts::on(&board, board.balls());
        for push in members(state.legal() & !(1 << state.game().pass())) {
            let prior = prior(simd, (state, komi), knowledge, left, board.pushed_in(simd, push));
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

/// For a push that has made this board, with its most appealing second push if it needs one.
#[inline(always)]
fn prior<S: Simd, W: Bitboard, const N: usize>(
    simd: S,
    (state, komi): (&BallsState, &Komi),
    knowledge: &Knowledge<Balls>,
    left: Counts,
    mut pushed: Board<W, N>,
) -> f32 {
    let (game, mover, mut trays) = (komi.game, state.to_move(), komi.trays(state));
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

#[inline(always)]
fn points(game: Balls, trays: &Trays) -> [i32; 4] {
    game.head_start().added_to(trays.map(|tray| tray.triples().total() as u16)).map(i32::from)
}

/// Each seat's points less those of the best other seat.
#[inline(always)]
fn leads(game: Balls, trays: &Trays) -> [f32; 4] {
    let [a, b, c, d] = points(game, trays);
    [a - b.max(c).max(d), b - a.max(c).max(d), c - a.max(b).max(d), d - a.max(b).max(c)]
        .map(|lead| lead as f32)
}
