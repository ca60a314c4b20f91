//! Growing one tree on several threads. They share it under a lock, and evaluate leaves outside it.

use std::sync::{Mutex, MutexGuard};

use rules::random::{Purpose, Rng};
use rules::{Game, State};

use super::SearchConfig;
use super::heuristics::{Estimate, Heuristics};
use super::tree::{Goal, ROOT, Tree};
use crate::runtime::{Budget, share_out};
use crate::search::Playable;

/// Tries at the lock before a thread sleeps. The tree is held for less time than waking takes.
const SPINS: usize = 1_000;

/// After so many batches of leaves, the best move so far is reported.
const BATCHES_PER_REPORT: u64 = 32;

pub fn search<G: Playable>(
    state: &G::State,
    SearchConfig { knowledge, threads, kernel }: SearchConfig,
    goal: Goal,
    budget: Budget,
    rng: &mut Rng,
) -> Tree<G> {
    let heuristics = G::Heuristics::new(state, knowledge, kernel, rng);
    let tree = Tree::new::<G::Heuristics>(state, heuristics.tuning(), goal, &budget);
    let (shared, seed) = (Mutex::new(tree), rng.next_u64());
    share_out(
        threads,
        0..threads as u64,
        || (),
        |(), index| {
            let mut rng = Rng::new(seed, index, Purpose::Search);
            crate::on_kernel!(kernel, simd => grow(&shared, heuristics.clone(), goal, &budget, &mut rng));
        },
    );
    shared.into_inner().expect("a panic has been passed on")
}

#[inline(always)]
fn grow<G: Game, H: Heuristics<G>>(
    shared: &Mutex<Tree<G>>,
    mut heuristics: H,
    goal: Goal,
    budget: &Budget,
    rng: &mut Rng,
) {
    let Some(mut tree) = lock(shared) else { return };
    let width = H::amaf_len(tree.nodes[ROOT].state.game());
    let (mut leaves, mut states, mut amaf) = (Vec::new(), Vec::new(), Vec::new());
    let mut estimates = vec![Estimate::default(); H::LEAVES];
    for batch in 1u64.. {
        if tree.has_answer() && budget.is_spent(tree.nodes[ROOT].visits) {
            return;
        }
        if goal == Goal::BestMove
            && batch % BATCHES_PER_REPORT == 0
            && let Some(edge) = tree.best_edge(ROOT)
        {
            budget.control.suggest(edge.action);
        }
        for _ in 0..H::LEAVES {
            let leaf = tree.descend(&heuristics);
            leaves.push(leaf);
            states.push(tree.nodes[leaf].state);
            amaf.extend_from_slice(tree.amaf(leaf));
        }
        drop(tree);
        heuristics.evaluate(&states, rng, &mut estimates, &mut amaf);
        let Some(locked) = lock(shared) else { return };
        tree = locked;
        for (index, leaf) in leaves.drain(..).enumerate() {
            tree.back_up(leaf, estimates[index], &amaf[index * width..][..width]);
        }
        states.clear();
        amaf.clear();
    }
}

/// `None` once another thread has panicked.
fn lock<T>(shared: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    for _ in 0..SPINS {
        if let Ok(guard) = shared.try_lock() {
            return Some(guard);
        }
        std::hint::spin_loop();
    }
    shared.lock().ok()
}
