//! A value for every legal move.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use rules::grid::Symmetry;
use rules::random::Rng;
use rules::{Action, Game, State};

use super::calibration::{Calibration, Evidence, Forecast, MIN_SHARE, lead_of};
use super::proof::Proof;
use super::search::search;
use super::tree::{Edge, Goal, ROOT, Tree};
use super::{SearchConfig, solver, solver_share};
use crate::runtime::{Budget, Control, Limits, Meter};
use crate::search::Playable;
use crate::search::solver::Solver;

/// With more than two seats, proofs get this part of the budget once few cells are in play.
const PROOF_SHARE: f64 = 0.3;
const PROOF_CELLS: usize = 24;
const PROOF_NODES_PER_SIMULATION: u64 = 8;

/// The tree's favourite stays the best move if it has at least this many visits.
const TRUSTED_VISITS: u64 = 16;

/// A move with a smaller share of the win than this counts as hopeless.
const HOPELESS_SHARE: f64 = 0.025;

/// A line goes on while the search has visited its next move this often.
const LINE_VISITS: u64 = 2;

#[derive(Clone, Debug)]
pub struct MoveValue {
    pub action: Action,
    /// The mover's expected return.
    pub value: f64,
    pub exact: bool,
    /// The mover's expected final lead in points.
    pub margin: f64,
    /// The actions that are expected to follow.
    pub line: Vec<Action>,
    pub evidence: Evidence,
}

impl MoveValue {
    /// As the tree alone sees a move at its root.
    pub(super) fn new<G: Playable>(
        tree: &Tree<G>,
        edge: &Edge,
        evidence: Evidence,
        calibration: &Calibration,
    ) -> Self {
        let players = tree.nodes[ROOT].state.game().players();
        let Forecast { share, margin } = calibration.forecast(&evidence);
        let value = return_of(share, players);
        let line = expected_line(tree, edge);
        Self { action: edge.action, value, exact: false, margin, line, evidence }
    }

    /// Takes in what is proven of the position after the move, and makes the margin fit the value.
    pub(super) fn settle(
        &mut self,
        state: &impl State,
        proof: Option<Proof>,
        calibration: &Calibration,
    ) {
        let (next, seat, players) =
            (state.after(self.action), state.to_move(), state.game().players());
        if let Some(proof) = proof {
            let exact = proof.exact_return(seat, players);
            self.exact = exact.is_some();
            self.value = exact.unwrap_or_else(|| return_of(proof.shares[seat].into(), players));
            self.evidence.add_proof(self.value);
            self.margin = calibration.forecast(&self.evidence).margin;
        }
        let share = (1.0 + self.value * (players - 1) as f64) / players as f64;
        // The likely winner is not expected to trail in points, nor the likely loser to lead. But a
        // seat that loses every tie can lead on average and still lose most games.
        let is_tie_decisive = matches!(self.evidence.tie_share, Some(0.0 | 1.0));
        self.margin = match share {
            _ if next.is_over() => lead_of(&next, seat),
            _ if is_tie_decisive && !self.exact => self.margin,
            0.0 => self.margin.min(0.0),
            ..1.0 if self.exact => 0.0,
            ..0.5 => self.margin.min(if players == 2 { 0.0 } else { f64::MAX }),
            _ => self.margin.max(0.0),
        };
    }
}

#[derive(Clone, Debug)]
pub struct Analysis {
    /// The best first.
    pub moves: Vec<MoveValue>,
    /// For each cell, how likely it is to end with each colour; empty if the game has no owners.
    pub ownership: Vec<[f64; 2]>,
}

/// `None` if the system has no memory for a tree.
///
/// Turns and mirrors get equal values: it searches the canonical board, and there only one of the
/// moves that lead to images of one position.
pub fn analyze<G: Playable>(
    state: &G::State,
    config: SearchConfig<G>,
    limits: &Limits,
    control: &Control,
    rng: &mut Rng,
) -> Option<Analysis> {
    let (game, canonical) = (state.game(), state.canonical());
    let mut images = HashMap::<_, Vec<Action>>::new();
    for action in state.actions() {
        images.entry(state.after(action).canonical()).or_default().push(action);
    }
    let mut searched: Vec<_> = canonical.actions().collect();
    let mut seen = HashSet::new();
    searched.retain(|&action| seen.insert(canonical.after(action).canonical()));

    let budget = limits.start(control, G::SIMULATIONS);
    let (rated, tree) = rate_moves::<G>(&canonical, config, Goal::Rate(&searched), budget, rng);
    if rated.len() < searched.len() {
        return None;
    }
    let with_images = |rated: &MoveValue| {
        let child = canonical.after(rated.action);
        let image = |&action: &Action| {
            let symmetry = symmetry_between(&child, &state.after(action));
            let line = rated.line.iter().map(|&next| game.transform_action(next, symmetry));
            MoveValue { action, line: line.collect(), evidence: rated.evidence.clone(), ..*rated }
        };
        images[&child.canonical()].iter().map(image).collect::<Vec<_>>()
    };
    let moves: Vec<_> = rated.iter().flat_map(with_images).collect();

    let best = tree.edges(ROOT).iter().find(|edge| edge.action == rated[0].action);
    let best = best.map_or(ROOT, |edge| edge.node as usize);
    let owners = G::ownership(|rng| tree.sample(best, rng), config.kernel, rng);
    let after_best = moves.first().map_or(*state, |best| state.after(best.action));
    let symmetry = symmetry_between(&after_best, &tree.nodes[best].state);
    let ownership = (0..owners.len()).map(|cell| owners[symmetry.cell(cell, game.size())]);
    Some(Analysis { moves, ownership: ownership.collect() })
}

/// The turn or mirror that makes one board into the other. They must have one canonical form.
fn symmetry_between<S: State>(from: &S, to: &S) -> Symmetry {
    let game = from.game();
    let fits = |symmetry: &Symmetry| {
        let is_kept = |cell| from.color_at(cell) == to.color_at(symmetry.cell(cell, game.size()));
        (0..game.num_cells()).all(is_kept)
    };
    (0..Symmetry::COUNT).map(Symmetry::nth).find(fits).expect("the boards are images of each other")
}

/// The moves that the goal asks for, the best first, and the tree that rated them.
pub(super) fn rate_moves<G: Playable>(
    state: &G::State,
    config: SearchConfig<G>,
    goal: Goal,
    budget: Budget,
    rng: &mut Rng,
) -> (Vec<MoveValue>, Tree<G>) {
    let is_near_end = state.game().players() > 2 && G::cells_in_play(state) <= PROOF_CELLS;
    let share = solver_share::<G>(state, &budget).or(is_near_end.then_some(PROOF_SHARE));
    let tree = search::<G>(state, config, goal, budget.part(1.0 - share.unwrap_or(0.0)), rng);
    let calibration = config.knowledge.calibration;
    let mut moves = estimates(&tree, calibration);
    rank(&mut moves);

    let memory = budget.memory.saturating_sub(tree.bytes());
    let work = share.map_or(Some(0), |share| budget.part(share).work);
    let mut prover = Prover::<G>::new(Budget { work, memory, ..budget });
    for rated in &mut moves {
        rated.settle(state, prover.prove(&state.after(rated.action)), calibration);
    }
    give_up_hopeless(&mut moves, state.game().players());
    rank(&mut moves);
    (moves, tree)
}

/// The proofs go to the best moves first. Where those are lost, a hopeless move that also gives away
/// points must not come out best only because it has no proof.
fn give_up_hopeless(moves: &mut [MoveValue], players: usize) {
    let (loss, hopeless) = (-1.0 / (players - 1) as f64, return_of(HOPELESS_SHARE, players));
    let lost = moves.iter().filter(|rated| rated.exact && rated.value <= loss);
    let best_margin = lost.map(|rated| rated.margin).fold(f64::MIN, f64::max);
    for rated in moves {
        if !rated.exact && rated.value < hopeless && rated.margin < best_margin {
            rated.value = loss;
        }
    }
}

/// The moves at the root, as the tree alone sees them.
fn estimates<G: Playable>(tree: &Tree<G>, calibration: &Calibration) -> Vec<MoveValue> {
    let Some(best) = tree.best_edge(ROOT) else { return Vec::new() };
    let evidence = Evidence::at_root(tree);
    let rated = |edge| MoveValue::new(tree, edge, evidence(edge), calibration);
    // A move that the tree has searched well and would play is not overtaken by the calibration's noise.
    let best = Some(rated(best)).filter(|best| best.evidence.visits >= TRUSTED_VISITS);
    let max_value = best.map_or(1.0, |best| best.value);
    let capped = |rated: MoveValue| MoveValue { value: rated.value.min(max_value), ..rated };
    tree.edges(ROOT).iter().map(rated).map(capped).collect()
}

fn rank(moves: &mut [MoveValue]) {
    moves.sort_by(|a, b| {
        let by_tree = b.evidence.lower_bound.total_cmp(&a.evidence.lower_bound);
        b.value.total_cmp(&a.value).then(b.exact.cmp(&a.exact)).then(by_tree)
    });
}

fn return_of(share: f64, players: usize) -> f64 {
    (share.clamp(MIN_SHARE, 1.0 - MIN_SHARE) * players as f64 - 1.0) / (players - 1) as f64
}

fn expected_line<G: Playable>(tree: &Tree<G>, edge: &Edge) -> Vec<Action> {
    let is_known = |edge: &&Edge| {
        let node = &tree.nodes[edge.node as usize];
        node.visits >= LINE_VISITS || node.state.is_over()
    };
    let line = successors(Some(edge), |edge| tree.best_edge(edge.node as usize).filter(is_known));
    line.skip(1).map(|edge| edge.action).collect()
}

/// Proves positions for any number of seats, while its budget lasts.
pub(super) struct Prover<'a, G: Playable> {
    solver: Solver<'a, G>,
    meter: Meter<'a>,
}

impl<'a, G: Playable> Prover<'a, G> {
    pub fn new(budget: Budget<'a>) -> Self {
        let work = budget.work.map(|work| work * PROOF_NODES_PER_SIMULATION);
        Self { solver: solver::<G>(budget, 1), meter: Meter::new(Budget { work, ..budget }) }
    }

    pub fn prove(&mut self, state: &G::State) -> Option<Proof> {
        match state.outcome() {
            Some(outcome) => Some(Proof::of_winners(outcome.winners)),
            None if state.game().players() > 2 => Proof::search(state, &mut self.meter).ok(),
            None => self.solver.value(state).map(|value| Proof::of_value(value, state.to_move())),
        }
    }
}
