//! A value for every legal move.

use std::iter::successors;

use rules::random::Rng;
use rules::{Action, State};

use super::heuristics::Heuristics;
use super::proof::Proof;
use super::search::search;
use super::tree::{Edge, Goal, ROOT, Tree};
use super::{Calibration, Thinker, solver, solver_share};
use crate::runtime::{Budget, Control, Limits, Meter};
use crate::search::Playable;

/// An estimated share stays this far from 0 and 1, so that it never ties with a proven one.
const DOUBT: f64 = 0.001;

/// The fit sees few of the last positions of a game, and must not reverse the order of moves there.
const LEAST_SLOPE: f64 = 0.2;

/// With more than two seats, proofs get this part of the budget once few cells are in play.
const PROOF_SHARE: f64 = 0.3;
const PROOF_CELLS: usize = 24;
const PROOF_NODES_PER_SIMULATION: u64 = 8;

/// A line goes on while the search has visited its next move this often.
const LINE_VISITS: u64 = 2;

#[derive(Clone, Debug)]
pub struct MoveValue {
    pub action: Action,
    /// The mover's expected return.
    pub value: f64,
    pub exact: bool,
    /// The search's own value, before calibration.
    pub utility: f32,
    /// 1 / √visits of the search's best move.
    pub doubt: f32,
    /// The mover's expected final lead in points.
    pub margin: f64,
    /// The actions that are expected to follow.
    pub line: Vec<Action>,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    /// The best first.
    pub moves: Vec<MoveValue>,
    /// For each cell, how likely it is to end with each colour; empty if the game has no owners.
    pub ownership: Vec<[f64; 2]>,
}

/// What each constant of a [`Calibration`] is multiplied by. The sum is added to the logit of an even
/// share, to give that of the mover's share.
pub fn calibration_terms<G: Playable>(state: &G::State, utility: f32, doubt: f32) -> [f64; 6] {
    let utility = f64::from(utility).clamp(DOUBT, 1.0 - DOUBT);
    let rivals = (state.game().players() - 1) as f64;
    let logit = libm::log(rivals * utility / (1.0 - utility));
    let cells = G::Heuristics::cells_in_play(state) as f64;
    let (stage, doubt) = (cells / state.game().num_cells() as f64, f64::from(doubt));
    [logit, logit * stage, logit * cells / 100.0, logit * doubt, 1.0, doubt]
}

/// `None` if the system has no memory for a tree.
pub fn analyze<G: Playable>(
    state: &G::State,
    thinker: Thinker,
    limits: &Limits,
    control: &Control,
    rng: &mut Rng,
) -> Option<Analysis> {
    let budget = limits.start(control, G::Heuristics::SIMULATIONS);
    let (moves, tree) = rate_moves::<G>(state, thinker, Goal::EveryMove, budget, rng);
    if moves.len() < state.count_actions() {
        return None;
    }
    let best = tree.edges(ROOT).iter().find(|edge| edge.action == moves[0].action);
    let best = best.map_or(ROOT, |edge| edge.node as usize);
    let ownership = G::Heuristics::ownership(|rng| tree.sample(best, rng), thinker.kernel, rng);
    Some(Analysis { moves, ownership })
}

/// The moves that the goal asks for, the best first, and the tree that rated them.
pub(super) fn rate_moves<G: Playable>(
    state: &G::State,
    thinker: Thinker,
    goal: Goal,
    budget: Budget,
    rng: &mut Rng,
) -> (Vec<MoveValue>, Tree<G>) {
    let is_near_end =
        state.game().players() > 2 && G::Heuristics::cells_in_play(state) <= PROOF_CELLS;
    let share = solver_share::<G>(state, &budget).or(is_near_end.then_some(PROOF_SHARE));
    let tree = search::<G>(state, thinker, goal, budget.part(1.0 - share.unwrap_or(0.0)), rng);
    let (calibration, doubt) = (thinker.knowledge.calibration, tree.doubt());
    let mut moves: Vec<_> =
        tree.edges(ROOT).iter().map(|edge| estimated(&tree, edge, calibration, doubt)).collect();
    rank(&mut moves);
    let memory = budget.memory.saturating_sub(tree.bytes());
    let work = share.map_or(Some(0), |share| budget.part(share).work);
    prove::<G>(state, &mut moves, Budget { work, memory, ..budget });
    rank(&mut moves);
    (moves, tree)
}

fn rank(moves: &mut [MoveValue]) {
    let by_margin = |a: &MoveValue, b: &MoveValue| b.utility.total_cmp(&a.utility);
    moves.sort_by(|a, b| {
        b.value.total_cmp(&a.value).then(b.exact.cmp(&a.exact)).then(by_margin(a, b))
    });
}

fn return_of(share: f64, players: usize) -> f64 {
    (share.clamp(DOUBT, 1.0 - DOUBT) * players as f64 - 1.0) / (players - 1) as f64
}

/// Caution orders the moves. The best one gets its `penalty` back, or a short search would look lost.
fn estimated<G: Playable>(
    tree: &Tree<G>,
    edge: &Edge,
    fit: Calibration,
    (doubt, penalty): (f32, f32),
) -> MoveValue {
    let (root, node) = (&tree.nodes[ROOT].state, &tree.nodes[edge.node as usize]);
    let (players, utility) = (root.game().players(), tree.cautious_value(ROOT, edge) + penalty);
    let terms = calibration_terms::<G>(root, utility, doubt);
    let slopes = [fit.slope, fit.slope_by_stage, fit.slope_by_cells, fit.slope_by_doubt];
    let fitted: f64 = terms.iter().zip(slopes).map(|(term, slope)| term * f64::from(slope)).sum();
    let least = LEAST_SLOPE * terms[0];
    let scaled = if least < 0.0 { fitted.min(least) } else { fitted.max(least) };
    let logit = scaled + f64::from(fit.offset + fit.offset_by_doubt * doubt);
    let share = 1.0 / (1.0 + (players - 1) as f64 * libm::exp(-logit));
    let is_known = |edge: &&Edge| {
        let node = &tree.nodes[edge.node as usize];
        node.visits >= LINE_VISITS || node.state.is_over()
    };
    let line = successors(Some(edge), |edge| tree.best_edge(edge.node as usize).filter(is_known));
    MoveValue {
        action: edge.action,
        value: return_of(share, players),
        exact: false,
        utility,
        doubt,
        margin: node.value.lead.into(),
        line: line.skip(1).map(|edge| edge.action).collect(),
    }
}

/// Replaces estimates by proofs, in order, while the budget lasts.
fn prove<G: Playable>(state: &G::State, moves: &mut [MoveValue], budget: Budget) {
    let (seat, players) = (state.to_move(), state.game().players());
    let work = budget.work.map(|work| work * PROOF_NODES_PER_SIMULATION);
    let (mut solver, mut meter) = (solver::<G>(budget), Meter::new(Budget { work, ..budget }));
    for rated in moves {
        let next = state.after(rated.action);
        let proof = match next.outcome() {
            Some(outcome) => Some(Proof::of_winners(outcome.winners)),
            None if players > 2 => Proof::search(&next, &mut meter).ok(),
            None => solver.value(&next).map(|value| Proof::of_value(value, next.to_move())),
        };
        let Some(proof) = proof else { continue };
        let exact = proof.exact_return(seat, players);
        rated.exact = exact.is_some();
        rated.value = exact.unwrap_or_else(|| return_of(proof.shares[seat].into(), players));
        // A winner never trails in points, and a loser never leads.
        rated.margin = match proof.shares[seat] {
            _ if !rated.exact => rated.margin,
            0.0 => rated.margin.min(0.0),
            1.0 => rated.margin.max(0.0),
            _ => 0.0,
        };
    }
}
