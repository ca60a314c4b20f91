//! Expert's view of many positions, as targets to learn from.

use rules::random::{Purpose, Rng};
use rules::{Action, Game, State};

use super::tree::{Edge, ROOT};
use super::{Decision, Evidence, MoveValue, Proof, SearchConfig, decide, images, lead_of};
use crate::kernel::Kernel;
use crate::runtime::{Control, Limits, fill_rows};
use crate::search::Playable;

/// A row for each position, for its mover. The policies must begin as zeros.
pub struct Labels {
    pub values: Vec<f32>,
    pub margins: Vec<f32>,
    pub policies: Vec<f32>,
    pub actions: Vec<i64>,
    /// Whether the value is proven.
    pub exact: Vec<bool>,
}

/// Fills the rows, which `control` counts, and returns how many are complete: all, unless
/// `control` stops the work or there is no memory for a tree.
pub fn label<G: Playable>(
    game: G,
    states: &[G::State],
    (limits, seed): (Limits, u64),
    (kernel, threads): (Kernel, usize),
    control: &Control,
    out: &mut Labels,
) -> usize {
    let config = SearchConfig::usual(game, kernel);
    let numbers =
        out.values.iter_mut().zip(&mut out.exact).zip(&mut out.margins).zip(&mut out.actions);
    let rows = numbers.zip(out.policies.chunks_mut(game.num_actions()));
    let tasks = states.iter().enumerate().zip(rows);
    fill_rows(threads, tasks, control, |((index, state), (numbers, policy))| {
        let (seat, rng) = (state.to_move(), &mut Rng::new(seed, index as u64, Purpose::Search));
        let found = match state.outcome() {
            Some(end) => {
                Some((end.return_of(seat, game.players()), lead_of(state, seat), -1, true))
            }
            None => best_move::<G>(state, config, &limits, control, rng, policy)
                .map(|(best, exact)| (best.value, best.margin, best.action.into(), exact)),
        };
        let (Some(found), (((value, exact), margin), action)) = (found, numbers) else {
            return false;
        };
        (*value, *margin, *action, *exact) = (found.0 as f32, found.1 as f32, found.2, found.3);
        true
    })
}

/// Expert's move with its value, and whether that is proven to be the position's value. An exact
/// value is not enough for this: a move that ends the game has one, but another move may be better.
///
/// Adds each move's share of the visits to `policy`. A move that keeps a proven win or draw gets the
/// whole weight instead.
pub fn best_move<G: Playable>(
    state: &G::State,
    config: SearchConfig<G>,
    limits: &Limits,
    control: &Control,
    rng: &mut Rng,
    policy: &mut [f32],
) -> Option<(MoveValue, bool)> {
    let Decision { action, proven, tree } = decide::<G>(state, config, limits, control, rng);
    let (tree, calibration) = (tree?, config.knowledge.calibration);
    let edges = tree.edges(ROOT);
    // The solver may have a move that the tree never tried. The tree's best then gives the margin.
    let known = edges.iter().find(|edge| edge.action == action).or(tree.best_edge(ROOT))?;
    let evidence = Evidence::at_root(&tree)(known);
    let mut best = MoveValue { action, ..MoveValue::new(&tree, known, evidence, calibration) };
    let ending = state.after(action).outcome().map(|outcome| Proof::of_winners(outcome.winners));
    let proof = proven.map(|value| Proof::of_value(value, state.to_move()));
    best.settle(state, proof.or(ending), calibration);
    let is_proven = proven.is_some() || best.exact && cannot_be_bettered(state, best.value);

    let visits = |edge: &Edge| (edge.action, tree.nodes[edge.node as usize].visits as f32);
    let weights: Vec<(Action, f32)> =
        if proven >= Some(0) { vec![(action, 1.0)] } else { edges.iter().map(visits).collect() };
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    let same = images(state, action);
    for (tried, weight) in weights {
        // Only where the best move has images is it worth looking for those of the others.
        let images = if same.len() > 1 { images(state, tried) } else { vec![tried] };
        for &image in &images {
            policy[usize::from(image)] += weight / total / images.len() as f32;
        }
    }
    Some((MoveValue { action: same[rng.below(same.len())], ..best }, is_proven))
}

/// Whether the value is a sole win, or every move ends the game with no more for the mover.
fn cannot_be_bettered(state: &impl State, value: f64) -> bool {
    let (seat, players) = (state.to_move(), state.game().players());
    let mut ends = state.actions().map(|action| state.after(action).outcome());
    value == 1.0 || ends.all(|end| end.is_some_and(|end| end.return_of(seat, players) <= value))
}
