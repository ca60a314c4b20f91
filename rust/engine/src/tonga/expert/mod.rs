//! What Expert knows of Tonga. Random games on the kernel say how a position stands, and a network
//! and those games together say which move to try.

mod amaf;
mod convolution;
mod evaluator;
pub mod inputs;
mod mirror;
mod multiplier;
mod network;
mod priors;
pub mod summary;
pub mod value;

use std::array::from_fn;
use std::sync::LazyLock;

use rules::bits::members;
use rules::random::Rng;
use rules::tonga::{Scoring, Ties, Tonga, TongaState};
use rules::{Action, Game, State};

pub(super) use self::network::{LOGIT, Workspace};
use self::network::{MAX_LOGITS, Network, run_length};
use self::value::ValueNetwork;
use crate::kernel::{Kernel, MAX_LANES, Playouts};
use crate::search::expert::{
    Expertise, Files, GAME_INPUTS, Knowledge, Survey, WeightsError, lead_of,
};

const SOLVER_SHARE: f64 = 0.4;
/// The solver can finish with this many live cells, plus some for each doubling of the budget.
const SOLVER_CELLS: f32 = 10.0;
const CELLS_PER_DOUBLING: f32 = 0.9;

/// The constants are tapered between these numbers of live cells.
const EARLY_CELLS: f32 = 64.0;
const LATE_CELLS: f32 = 24.0;

const OWNERSHIP_ROUNDS: usize = 8;

pub(crate) static KNOWLEDGE: LazyLock<Result<Knowledge<Tonga>, WeightsError>> =
    LazyLock::new(|| {
        let files = Files {
            constants: include_str!("../../../weights/tonga.txt"),
            networks: &[
                include_bytes!("../../../weights/tonga.bin"),
                include_bytes!("../../../weights/tonga-value.bin"),
            ],
            calibration: include_bytes!("../../../weights/tonga-calibration.bin"),
        };
        Knowledge::load(Tonga::default(), "tonga", files)
    });

pub struct Networks {
    policy: Network,
    value: ValueNetwork,
}

impl Expertise for Tonga {
    type Constants = evaluator::TongaConstants;
    type Network = Networks;
    type Evaluator = evaluator::TongaEvaluator;

    const NETWORK_FILES: &[&str] = &[".bin", "-value.bin"];
    const SIMULATIONS: u64 = 30_000;
    const PACE: f64 = 250_000.0;

    fn knowledge(&self) -> &'static Knowledge<Self> {
        KNOWLEDGE.as_ref().expect("`prepare` has checked it")
    }

    fn read_network(&self, files: &[&[u8]]) -> Result<Networks, WeightsError> {
        Ok(Networks { policy: Network::read(files[0])?, value: ValueNetwork::read(files[1])? })
    }

    fn rate_moves(
        state: &TongaState,
        knowledge: &Knowledge<Self>,
        kernel: Kernel,
        out: &mut Vec<(Action, f32)>,
    ) {
        rate_moves(state, knowledge.network, kernel, &mut Workspace::default(), out);
    }

    fn cells_in_play(state: &TongaState) -> usize {
        state.live_cells().len()
    }

    fn lateness(state: &TongaState) -> f32 {
        (EARLY_CELLS - state.live_cells().len() as f32) / (EARLY_CELLS - LATE_CELLS)
    }

    fn solver_share(state: &TongaState, simulations: f64) -> Option<f64> {
        let in_play = state.live_cells().len();
        let within_reach = SOLVER_CELLS + CELLS_PER_DOUBLING * libm::log2f(simulations as f32);
        (in_play as f32 <= within_reach).then_some(SOLVER_SHARE)
    }

    fn tie_share(&self, seat: usize) -> Option<f32> {
        match self.ties() {
            Ties::NextIsland => None,
            Ties::Draw => Some(0.5),
            Ties::SecondPlayer => Some(seat as f32),
        }
    }

    fn describe(root: &TongaState, survey: &Survey) -> [f32; GAME_INPUTS] {
        let (game, seat) = (root.game(), root.to_move());
        let (live, spread) = (root.live_cells().len() as f32, survey.spread);
        let points = |seat| f32::from(root.scores()[seat] - game.head_start().of(seat));
        let numbers = [
            game.size() as f32,
            f32::from(game.diagonal()),
            f32::from(game.islands() == 1),
            f32::from(game.islands() == 2),
            f32::from(game.scoring() == Scoring::Squares),
            // The product of one island is its sum.
            f32::from(game.scoring() == Scoring::Product && game.islands() > 1),
            game.tie_share(seat).unwrap_or(0.5),
            f32::from(game.ties() == Ties::NextIsland),
            seat as f32,
            live,
            live / game.num_cells() as f32,
            (4.0 + live).recip(),
            (1.0 + root.stones(0).len() as f32).recip(),
            root.count_actions() as f32 / live,
            (root.empty().len() as f32 - live) / game.num_cells() as f32,
            libm::logf(spread),
            spread.recip(),
            (survey.lead - survey.komi) / spread,
            ((lead_of(root, seat) as f32 - survey.lead) / spread).clamp(-4.0, 4.0),
            libm::logf(1.0 + (points(0) + points(1)) / spread),
            survey.best_prior,
            survey.last_move,
            f32::from(mirror::is_mirrored(root)),
        ];
        from_fn(|at| match numbers.get(at) {
            Some(&number) => number,
            None => f32::from(at - numbers.len() == game.size() - 3),
        })
    }

    fn pick(state: &TongaState, moves: impl Iterator<Item = Action>) -> Option<Action> {
        mirror::pick(state, moves)
    }

    fn ownership(
        mut start: impl FnMut(&mut Rng) -> TongaState,
        kernel: Kernel,
        rng: &mut Rng,
    ) -> Vec<[f64; 2]> {
        let mut playouts = Box::<Playouts>::default();
        let mut chances = vec![[0.0; 2]; start(rng).game().num_cells()];
        for _ in 0..OWNERSHIP_ROUNDS {
            let starts: [_; 32] = from_fn(|_| start(rng));
            kernel.playouts(&starts, rng, &mut playouts);
            for (cell, chances) in chances.iter_mut().enumerate() {
                for (chance, games) in
                    chances.iter_mut().zip([playouts.white[cell], playouts.black[cell]])
                {
                    let count: u32 = games.iter().map(|word| word.count_ones()).sum();
                    *chance += f64::from(count) / (OWNERSHIP_ROUNDS * MAX_LANES) as f64;
                }
            }
        }
        chances
    }
}

/// Appends each legal action with its logit.
pub(super) fn rate_moves(
    state: &TongaState,
    networks: &Networks,
    kernel: Kernel,
    workspace: &mut Workspace,
    out: &mut Vec<(Action, f32)>,
) {
    let (cells, mut logits) = (state.game().num_cells(), [0; MAX_LOGITS]);
    networks.policy.run(kernel, state, workspace, &mut logits);
    out.reserve(state.count_actions());
    for (direction, legal) in state.legal_cells().into_iter().enumerate() {
        for (first, half) in [0, 64].into_iter().zip(legal.halves()) {
            let (first, logits) =
                (direction * cells + first, &logits[direction * run_length(cells) + first..]);
            out.extend(members(half).map(|at| ((first + at) as Action, f32::from(logits[at]))));
        }
    }
}

/// Adding 1.5 · 2²³ rounds a small float into its own low bits, which is quicker than a cast.
#[inline(always)]
fn rounded(value: f32) -> i32 {
    const LARGE: f32 = 12_582_912.0;
    (value + LARGE).to_bits().wrapping_sub(LARGE.to_bits()).cast_signed()
}

#[cfg(test)]
mod tests {
    use rules::random::Purpose;

    use super::*;

    #[test]
    fn every_kernel_rates_each_legal_move_alike() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for case in 0..54 {
            let (islands, scoring) = (1 + rng.below(3), Scoring::ALL[case / 18]);
            let game =
                Tonga::new(3 + case % 9, case % 2 == 0, islands, scoring, Ties::Draw).unwrap();
            let mut state = TongaState::start(game);
            while let Some(action) = state.random_action(&mut rng) {
                let on = |kernel| {
                    let mut rated = Vec::new();
                    Tonga::rate_moves(&state, game.knowledge(), kernel, &mut rated);
                    rated
                };
                let all: Vec<_> = Kernel::available().into_iter().map(on).collect();
                assert!(all[0].iter().map(|rated| rated.0).eq(state.actions()));
                assert!(all.iter().all(|rated| *rated == all[0]), "{state:?}");
                state = state.after(action);
            }
        }
    }
}
