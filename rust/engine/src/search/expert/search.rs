//! Growing one tree on several threads. They share it under a lock, and evaluate leaves outside it.

use std::sync::{Mutex, MutexGuard};

use rules::random::{Purpose, Rng};
use rules::{Game, State};

use super::heuristics::{Estimate, Heuristics};
use super::tree::{Goal, ROOT, Tree};
use crate::kernel::Kernel;
use crate::runtime::{Budget, share_out};

/// Tries at the lock before a thread sleeps. The tree is held for less time than waking takes.
const SPINS: usize = 1_000;

pub fn search<G: Game, H: Heuristics<G>>(
    state: &G::State,
    goal: Goal,
    budget: Budget,
    threads: usize,
    kernel: Kernel,
    rng: &mut Rng,
) -> Tree<G, H> {
    let heuristics = H::new(state, kernel, rng);
    let (shared, seed) = (Mutex::new(Tree::new(state, goal, &budget)), rng.next_u64());
    share_out(
        threads,
        0..threads as u64,
        || (),
        |(), index| {
            let mut rng = Rng::new(seed, index, Purpose::Search);
            crate::on_kernel!(kernel, simd => grow(&shared, heuristics.clone(), &budget, &mut rng));
        },
    );
    shared.into_inner().expect("a panic has been passed on")
}

#[inline(always)]
fn grow<G: Game, H: Heuristics<G>>(
    shared: &Mutex<Tree<G, H>>,
    mut heuristics: H,
    budget: &Budget,
    rng: &mut Rng,
) {
    let Some(mut tree) = lock(shared) else { return };
    let (count, width) =
        (H::tuning(&tree.nodes[ROOT].state).leaves, H::amaf_len(tree.nodes[ROOT].state.game()));
    let (mut leaves, mut states) = (Vec::new(), Vec::new());
    let (mut estimates, mut amaf) = (vec![Estimate::default(); count], vec![0.0; count * width]);
    loop {
        let root = &tree.nodes[ROOT];
        if root.proof.is_some() || (tree.has_answer() && budget.is_spent(root.visits)) {
            return;
        }
        for _ in 0..count {
            let leaf = tree.descend();
            leaves.push(leaf);
            states.push(tree.nodes[leaf].state);
        }
        drop(tree);
        heuristics.evaluate(&states, rng, &mut estimates, &mut amaf);
        states.clear();
        let Some(locked) = lock(shared) else { return };
        tree = locked;
        for (index, leaf) in leaves.drain(..).enumerate() {
            tree.back_up(leaf, estimates[index], &amaf[index * width..][..width]);
        }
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
