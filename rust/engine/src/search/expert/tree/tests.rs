//! The tree with an evaluator whose answers are known.

use rules::Game;
use rules::balls::Balls;
use rules::random::{Coins, Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga, TongaState};

use super::*;
use crate::kernel::Kernel;
use crate::runtime::Control;
use crate::search::Playable;
use crate::search::expert::{Knowledge, NODES_PER_SIMULATION, SearchConfig, search};
use crate::search::solver::Solver;

/// Knows only who has won, and proposes the actions in their order.
#[derive(Clone)]
struct Endings;

impl Evaluator<Tonga> for Endings {
    fn new(_: &TongaState, _: &Knowledge<Tonga>, _: Kernel, _: &mut Rng) -> Self {
        Self
    }

    fn tuning(&self) -> Tuning {
        Tuning {
            exploration: 0.3,
            root_exploration: 1.0,
            virtual_loss: 0.1,
            widening: 3.0,
            root_widening: 3.0,
            prior_visits: 0.5,
            visit_weighting: 1.0,
            lcb_coefficient: 0.5,
            solver_cells: 2.0,
            cells_per_doubling: 0.1,
            solver_nodes: 20.0,
            ..Tuning::default()
        }
    }

    fn survey(&self) -> Survey {
        Survey { winner: 1.0, ..Survey::default() }
    }

    fn evaluate(
        &mut self,
        leaves: &[TongaState; LEAVES],
        _: &mut Rng,
        out: &mut [Estimate; LEAVES],
    ) {
        for (leaf, estimate) in leaves.iter().zip(out) {
            let white = leaf.outcome().map_or(0.5, |end| (1.0 + end.return_of(0, 2) as f32) / 2.0);
            estimate.utilities = [white, 1.0 - white, 0.0, 0.0];
        }
    }

    fn propose(
        &mut self,
        state: &TongaState,
        tried: impl Iterator<Item = Action>,
        wanted: usize,
        out: &mut Vec<(Action, f32)>,
    ) {
        let tried: Vec<_> = tried.collect();
        let untried = state.actions().filter(|action| !tried.contains(action));
        out.extend(untried.take(wanted).map(|action| (action, 0.0)));
    }
}

fn budget(control: &Control, work: u64, memory: usize) -> Budget<'_> {
    Budget { control, deadline: None, work: Some(work), memory }
}

/// Keeps `out` batches pending at once, and takes the newest back first.
fn grown(state: &TongaState, goal: Goal, (work, memory): (u64, usize), out: usize) -> Tree<Tonga> {
    let (control, mut rng) = (Control::default(), Rng::new(1, 0, Purpose::Search));
    let mut tree = Tree::<Tonga>::new(state, &Endings, goal, &budget(&control, work, memory));
    let mut batches: Vec<_> = (0..out).map(|_| Batch::new(*state)).collect();
    let mut solver = Solver::new(budget(&control, 0, 1 << 20));
    while tree.nodes[ROOT].visits < work {
        batches.iter_mut().for_each(|batch| tree.hand_out(batch, &mut Endings));
        assert_eq!(tree.pending_leaves(), (out * LEAVES) as u64);
        for batch in batches.iter_mut().rev() {
            batch.solver_limit = u64::MAX;
            batch.evaluate(&mut Endings, &mut solver, &mut rng);
            tree.take_back(batch);
        }
    }
    check(&tree);
    tree
}

/// What holds of every tree once all its leaves are back.
fn check<G: Expertise>(tree: &Tree<G>) {
    let mut children = 0;
    for (at, node) in tree.nodes.iter().enumerate() {
        let mut actions: Vec<_> = tree.edges(at).iter().map(|edge| edge.action).collect();
        let below = |edge: &Edge| &tree.nodes[edge.node as usize];
        assert!(tree.edges(at).iter().all(|e| Ok(below(e).state) == node.state.play(e.action)));
        assert!(tree.edges(at).iter().map(|edge| below(edge).visits).sum::<u64>() < node.visits);
        assert!(node.virtual_visits == 0 && node.value.utilities[0].is_finite());
        let is_refuted = |edge: &&Edge| below(edge).proven_for(node.state.to_move()) == Some(-1);
        assert_eq!(tree.edges(at).iter().filter(is_refuted).count(), node.refuted.into());
        actions.sort_unstable();
        actions.dedup();
        children += actions.len();
    }
    assert_eq!(children + 1, tree.nodes.len());
}

fn after_random_moves(size: usize, moves: usize, seed: u64) -> TongaState {
    let game = Tonga::new(size, true, 3, Scoring::Sum, Ties::NextIsland).unwrap();
    let mut rng = Rng::new(seed, 0, Purpose::Opening);
    (0..moves).fold(TongaState::start(game), |state, _| {
        state.after(state.random_action(&mut rng).unwrap())
    })
}

#[test]
fn its_best_move_keeps_the_solvers_value_however_many_leaves_are_out() {
    let control = Control::default();
    for seed in 0..20 {
        let state = after_random_moves(4, 5, seed);
        let mut solver = Solver::<Tonga>::new(budget(&control, u64::MAX, 1 << 20));
        let tree = grown(&state, Goal::BestMove, (4000, 1 << 24), 1 + seed as usize % 4);
        let (value, best) = (solver.value(&state).unwrap(), tree.best_edge(ROOT).unwrap());
        assert_eq!(solver.value(&state.after(best.action)), Some(-value), "{state:?}");
    }
}

#[test]
fn a_full_tree_stops_growing_and_goes_on_counting() {
    let tree = grown(&after_random_moves(7, 2, 1), Goal::BestMove, (5000, 40_000), 3);
    assert!(tree.nodes.len() > 100 && tree.bytes() <= 40_000 && tree.nodes[ROOT].visits >= 5000);
}

#[test]
fn compared_moves_get_even_visits_and_others_none() {
    let state = after_random_moves(5, 3, 1);
    let moves: Vec<_> = state.actions().skip(5).take(3).collect();
    let tree = grown(&state, Goal::Compare(&moves), (608, 1 << 24), 1);
    let visits = |edge: &Edge| (edge.action, tree.nodes[edge.node as usize].visits);
    let found: Vec<_> = tree.edges(ROOT).iter().map(visits).collect();
    assert_eq!(found, moves.iter().map(|&action| (action, 200)).collect::<Vec<_>>());
}

#[test]
fn any_number_of_threads_spends_the_budget_and_leaves_a_sound_tree() {
    let (state, control) = (after_random_moves(7, 4, 2), Control::default());
    for threads in [1, 2, 5] {
        let kernel = Kernel::chosen().unwrap();
        let config = SearchConfig { threads, ..SearchConfig::usual(state.game(), kernel) };
        let (budget, mut rng) = (budget(&control, 800, 1 << 24), Rng::new(1, 0, Purpose::Search));
        let tree = search::<Tonga>(&state, config, Goal::BestMove, budget, &mut rng);
        assert_eq!(tree.nodes[ROOT].visits, 800);
        check(&tree);
    }
}

/// Searches a random game's first position with at most `cells` cells in play.
fn searched<G: Playable>(
    game: G,
    (seed, cells): (u64, usize),
    work: u64,
    threads: usize,
) -> Tree<G> {
    let (control, mut rng) = (Control::default(), Rng::new(seed, 0, Purpose::Search));
    let mut state = game.start(&mut Coins::new(seed, 0));
    while G::cells_in_play(&state) > cells {
        state = state.after(state.random_action(&mut rng).unwrap());
    }
    let config = SearchConfig { threads, ..SearchConfig::usual(game, Kernel::chosen().unwrap()) };
    search::<G>(&state, config, Goal::BestMove, budget(&control, work, 1 << 24), &mut rng)
}

/// Holds each proof to the solver, and returns how many nodes have one by each value.
fn check_proofs<G: Playable>(tree: &Tree<G>) -> [usize; 3] {
    check(tree);
    let (control, mut counts) = (Control::default(), [0; 3]);
    let mut solver = Solver::<G>::new(budget(&control, u64::MAX, 1 << 24));
    for (at, node) in tree.nodes.iter().enumerate() {
        let Some(value) = tree.proven(at) else { continue };
        assert_eq!(solver.value(&node.state), Some(value), "{:?}", node.state);
        let utility = node.value.utilities[node.state.to_move()];
        assert_eq!(utility.total_cmp(&0.5), value.cmp(&0), "{:?}", node.state);
        counts[(value + 1) as usize] += 1;
    }
    if let Some(value @ 0..) = tree.proven(ROOT) {
        let best = tree.best_edge(ROOT).unwrap().action;
        assert_eq!(solver.keeps(&tree.nodes[ROOT].state, best, value), Some(true));
    }
    counts
}

#[test]
fn every_proof_in_a_tree_is_true() {
    let (mut all, mut roots) = ([0; 3], [0; 3]);
    for seed in 0..54 {
        let (case, threads) = (seed as usize, 1 + seed as usize % 2);
        let (scoring, ties) = (Scoring::ALL[case % 3], Ties::ALL[case / 3 % 3]);
        let tonga =
            Tonga::new(4 + case / 9, case % 4 > 0, 3 - case % 5 / 2, scoring, ties).unwrap();
        let tonga = searched(tonga, (seed, 12 + case % 5), 2000, threads);
        let balls =
            searched(Balls::new(2, 5, None, case % 3 == 0).unwrap(), (seed, 24), 2000, threads);
        for counts in [check_proofs(&tonga), check_proofs(&balls)] {
            all.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        for value in [tonga.proven(ROOT), balls.proven(ROOT)].into_iter().flatten() {
            roots[(value + 1) as usize] += 1;
        }
    }
    assert!(all.iter().all(|&count| count > 20) && !roots.contains(&0), "{all:?} {roots:?}");
}

#[test]
fn a_node_is_lost_only_once_its_last_move_is_tried_and_refuted() {
    let (state, control) = (after_random_moves(5, 4, 1), Control::default());
    let budget = budget(&control, 1000, 1 << 24);
    let mut tree = Tree::<Tonga>::new(&state, &Endings, Goal::BestMove, &budget);
    assert!(state.to_move() == 0 && state.count_actions() > FIRST_PROPOSED);
    for untried in (0..state.count_actions()).rev() {
        let child = tree.widen(ROOT, &mut Endings);
        let of_root = tree.prove(child, tree.nodes[child].with_value(1));
        assert_eq!(of_root.map(|(value, _)| value), (untried == 0).then_some(-1));
    }
}

#[test]
fn a_proven_root_ends_the_search() {
    let tree = searched(Balls::new(2, 5, None, false).unwrap(), (1, 24), 100_000, 1);
    assert!(tree.proven(ROOT).is_some() && tree.nodes[ROOT].visits < 10_000);
}

#[test]
fn the_solvers_work_counts_against_the_budget() {
    for seed in 0..10 {
        let tree = searched(Tonga::default(), (seed, 22), 1000, 1);
        let work = tree.nodes[ROOT].visits + tree.solver_nodes / NODES_PER_SIMULATION;
        let is_spent = work >= 1000 && (tree.solver_nodes > 0) == tree.proves;
        assert!(work < 1100 && (is_spent || tree.proven(ROOT).is_some()), "{work}");
    }
}

#[test]
fn a_settled_game_is_searched_for_points_without_proofs() {
    let game = Tonga::new(5, true, 3, Scoring::Sum, Ties::Draw).unwrap();
    let tree = searched(game.with_head_start(&[20, 0]).unwrap(), (1, 14), 800, 1);
    assert_eq!((check_proofs(&tree), tree.nodes[ROOT].visits), ([0; 3], 800));
}
