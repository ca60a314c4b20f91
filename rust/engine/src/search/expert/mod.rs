//! The strongest player: the exact solver where it can finish, and otherwise a Monte Carlo tree
//! search with the game's [`Evaluator`].

mod analysis;
mod batch;
mod calibration;
mod evaluator;
mod knowledge;
mod label;
mod proof;
mod review;
mod search;
mod tree;

use rules::grid::Symmetry;
use rules::random::Rng;
use rules::{Action, Game, State};

pub use analysis::{Analysis, MoveValue, analyze};
pub use batch::LEAVES;
pub use calibration::{Calibration, Evidence, lead_of};
pub use evaluator::{Estimate, Evaluator, Expertise, GAME_INPUTS, Survey};
pub(crate) use knowledge::constants;
pub use knowledge::{Constants, Files, Knowledge, Tuning, WeightsError, read_floats, read_weights};
pub use label::{Labels, best_move, label};
pub use proof::Proof;
pub use review::{Verdict, compare, review};

use self::search::search;
use self::tree::{Goal, ROOT, Tree};
use super::Playable;
use crate::kernel::Kernel;
use crate::runtime::{Budget, Control, Limits};
use crate::search::solver::Solver;

/// How many of the solver's positions count as one simulation.
const NODES_PER_SIMULATION: u64 = 32;

/// The most simulations that go into choosing among moves that keep a proven win or draw.
const TIE_BREAK_SIMULATIONS: u64 = 3000;

/// The simulations that give a long search a move to fall back on.
const FALLBACK_SIMULATIONS: u64 = 300;

/// What a search knows, what it runs on, and how far its choice may vary.
#[derive(Clone, Copy)]
pub struct SearchConfig<'a, G: Expertise> {
    pub knowledge: &'a Knowledge<G>,
    pub threads: usize,
    pub kernel: Kernel,
    /// The most that is added at random to each move's value in an even game. See [`noise_at`].
    pub noise: f32,
}

impl<G: Expertise> SearchConfig<'static, G> {
    /// With the knowledge in use, on one thread, and without noise.
    pub fn usual(game: G, kernel: Kernel) -> Self {
        Self { knowledge: game.knowledge(), threads: 1, kernel, noise: 0.0 }
    }
}

/// Scales the `noise` of an even game to this chance of winning. It stays about constant in log-odds,
/// so it does not drown the small differences between moves in a game that is nearly decided.
pub fn noise_at(chance: f32, noise: f32) -> f32 {
    noise * 4.0 * chance * (1.0 - chance)
}

/// The best action found in a game that is not over. One simulation is the network's own choice.
pub fn choose<G: Playable>(
    state: &G::State,
    config: SearchConfig<G>,
    limits: &Limits,
    control: &Control,
    rng: &mut Rng,
) -> Action {
    let action = match limits.simulations {
        _ if state.count_actions() == 1 => return state.nth_action(0).expect("there is one"),
        Some(1) => favourite(state, config),
        _ => decide::<G>(state, config, limits, control, rng).action,
    };
    // Later boards are seldom symmetric, and checking them would cost a third of the speed.
    if limits.simulations == Some(1) && G::cells_in_play(state) + 2 < state.game().num_cells() {
        return action;
    }
    let images = images(state, action);
    images[rng.below(images.len())]
}

/// The action that the network rates highest.
fn favourite<G: Expertise>(state: &G::State, config: SearchConfig<G>) -> Action {
    let mut rated = Vec::new();
    G::rate_moves(state, config.knowledge, config.kernel, &mut rated);
    let best = rated.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.expect("the game is not over").0
}

/// All actions, the highest rated first. The network is asked only if one is wanted.
fn by_network<G: Expertise>(
    state: &G::State,
    config: SearchConfig<G>,
) -> impl Iterator<Item = Action> {
    let ranked = move || {
        let mut rated = Vec::new();
        G::rate_moves(state, config.knowledge, config.kernel, &mut rated);
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        rated
    };
    std::iter::once_with(ranked).flatten().map(|(action, _)| action)
}

/// A move, with the proof and the tree behind it.
struct Decision<G: Expertise> {
    action: Action,
    /// The position's value for the mover, if the solver found it.
    proven: Option<i8>,
    tree: Option<Tree<G>>,
}

fn decide<G: Playable>(
    state: &G::State,
    config: SearchConfig<G>,
    limits: &Limits,
    control: &Control,
    rng: &mut Rng,
) -> Decision<G> {
    let mut proven = None;
    let mut budget = limits.start(control, G::SIMULATIONS);
    if limits.simulations == Some(1) {
        let action = favourite(state, config);
        let tree = search::<G>(state, config, Goal::Compare(&[action]), budget, rng);
        return Decision { action, proven, tree: Some(tree) };
    }
    let reach = config.knowledge.at(state).tuning.solver_reach(budget.work_within(G::PACE) as f32);
    let share = solver_share::<G>(state, &budget);
    if let Some(share) = share.filter(|_| G::cells_in_play(state) as f32 <= reach) {
        if !limits.is_brief() {
            // The solver has no move until it is done, and it may be stopped before that.
            let fallback = Budget { work: Some(FALLBACK_SIMULATIONS), ..budget };
            let config = SearchConfig { threads: 1, ..config };
            let tree = search::<G>(state, config, Goal::BestMove, fallback, &mut rng.clone());
            tree.best_edge(ROOT).inspect(|edge| control.suggest(edge.action));
        }
        let mut solver = solver::<G>(budget.part(share), config.threads);
        let best = solver.best(state);
        proven = best.map(|(value, _)| value);
        budget.work =
            budget.work.map(|work| work.saturating_sub(solver.nodes() / NODES_PER_SIMULATION));
        // In a lost position, the tree finds the move that gives the opponent most room to err.
        if let Some((value @ 0.., action)) = best {
            control.suggest(action);
            let (action, tree) =
                best_of_proven(state, config, budget, (solver, value, action), rng);
            return Decision { action, proven, tree: Some(tree) };
        }
    }
    if control.is_stopped()
        && let Some(action) = control.suggestion().filter(|&action| state.is_legal(action))
    {
        return Decision { action, proven, tree: None };
    }
    // Where every move is lost, more proofs would not tell them apart.
    let goal = if proven.is_some() { Goal::Candidates } else { Goal::BestMove };
    let tree = search::<G>(state, config, goal, budget, rng);
    let proven = proven.or(tree.proven(ROOT));
    if proven >= Some(0) {
        let action = tree.best_edge(ROOT).expect("a move has the proof").action;
        control.suggest(action);
        return Decision { action, proven, tree: Some(tree) };
    }
    let action = G::pick(state, tree.ranking(config.noise, rng).chain(by_network(state, config)));
    Decision { action: action.expect("the game is not over"), proven, tree: Some(tree) }
}

/// The moves that the tree alone tries, with their visits.
pub fn visits<G: Playable>(
    state: &G::State,
    config: SearchConfig<G>,
    limits: &Limits,
    rng: &mut Rng,
) -> Vec<(Action, u64)> {
    let control = Control::default();
    let tree = search::<G>(state, config, Goal::Candidates, limits.start(&control, 0), rng);
    tree.edges(ROOT)
        .iter()
        .map(|edge| (edge.action, tree.nodes[edge.node as usize].visits))
        .collect()
}

/// Of the moves that keep a proven value, the one that a short tree search rates highest. In a won
/// position that is the larger win, and in a drawn one the best chance that the opponent errs.
fn best_of_proven<G: Playable>(
    state: &G::State,
    config: SearchConfig<G>,
    budget: Budget,
    (mut solver, value, known): (Solver<G>, i8, Action),
    rng: &mut Rng,
) -> (Action, Tree<G>) {
    let half = budget.part(0.5);
    let work = Some(half.work.unwrap_or(TIE_BREAK_SIMULATIONS).min(TIE_BREAK_SIMULATIONS));
    let short = Budget { work, memory: budget.memory.saturating_sub(solver.bytes()), ..half };
    let tree =
        search::<G>(state, SearchConfig { threads: 1, ..config }, Goal::Candidates, short, rng);
    let moves = tree.ranking(config.noise, rng).chain([known]).chain(by_network(state, config));
    let verdicts = moves.map_while(|action| Some((action, solver.keeps(state, action, value)?)));
    let mut keeping = verdicts.filter_map(|(action, keeps)| keeps.then_some(action));
    let best = if value > 0 { keeping.next() } else { G::pick(state, keeping) };
    (best.unwrap_or(known), tree)
}

/// The move, and on a symmetric board its turns and mirrors, each equally often.
fn images<S: State>(state: &S, action: Action) -> Vec<Action> {
    let images =
        (0..Symmetry::COUNT).map(|at| state.game().transform_action(action, Symmetry::nth(at)));
    let result = state.after(action).canonical();
    let is_same = |&image: &Action| {
        image == action || state.is_legal(image) && state.after(image).canonical() == result
    };
    images.filter(is_same).collect()
}

fn solver_share<G: Playable>(state: &G::State, budget: &Budget) -> Option<f64> {
    let simulations = budget.work_within(G::PACE);
    G::solver_share(state, simulations).filter(|_| state.game().players() == 2)
}

fn solver<G: Playable>(budget: Budget, threads: usize) -> Solver<G> {
    let work = budget.work.map(|work| work * NODES_PER_SIMULATION);
    Solver::on_threads(Budget { work, ..budget }, threads)
}
