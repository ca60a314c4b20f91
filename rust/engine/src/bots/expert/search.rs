//! Growing one tree on several threads. They share it under a lock, and judge leaves outside it.

use std::sync::{Mutex, MutexGuard};

use rules::random::{Purpose, Rng};
use rules::{Game, State};

use super::guide::{Estimate, Guide};
use super::tree::{Aim, ROOT, Tree};
use crate::bots::limits::is_spent;
use crate::budget::Budget;
use crate::control::share_out;
use crate::kernel::Kernel;

/// A thread holds the tree for microseconds, which is less than it takes to wake one that sleeps.
const SPINS: usize = 1_000;

pub fn search<G: Game, U: Guide<G>>(
    state: &G::State,
    aim: Aim,
    budget: Budget,
    threads: usize,
    kernel: Kernel,
    rng: &mut Rng,
) -> Tree<G, U> {
    let guide = U::new(state, kernel, rng);
    let (shared, seed) = (Mutex::new(Tree::new(state, aim, &budget)), rng.next_u64());
    share_out(
        threads,
        0..threads as u64,
        || (),
        |(), index| {
            let mut rng = Rng::new(seed, index, Purpose::Search);
            crate::on_kernel!(kernel, simd => grow(&shared, guide.clone(), &budget, &mut rng));
        },
    );
    shared.into_inner().expect("a panic has been passed on")
}

#[inline(always)]
fn grow<G: Game, U: Guide<G>>(
    shared: &Mutex<Tree<G, U>>,
    mut guide: U,
    budget: &Budget,
    rng: &mut Rng,
) {
    let Some(mut tree) = lock(shared) else { return };
    let (count, width) =
        (U::shape(&tree.nodes[ROOT].state).leaves, U::notes(tree.nodes[ROOT].state.game()));
    let (mut leaves, mut states) = (Vec::new(), Vec::new());
    let (mut estimates, mut notes) = (vec![Estimate::default(); count], vec![0.0; count * width]);
    loop {
        let root = &tree.nodes[ROOT];
        if root.proof.is_some() || (tree.has_answer() && is_spent(budget, root.visits)) {
            return;
        }
        for _ in 0..count {
            let leaf = tree.descend();
            leaves.push(leaf);
            states.push(tree.nodes[leaf].state);
        }
        drop(tree);
        guide.judge(&states, rng, &mut estimates, &mut notes);
        states.clear();
        let Some(locked) = lock(shared) else { return };
        tree = locked;
        for (index, leaf) in leaves.drain(..).enumerate() {
            tree.back_up(leaf, estimates[index], &notes[index * width..][..width]);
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
