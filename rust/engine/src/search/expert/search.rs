//! Growing one tree on several threads.
//!
//! The caller's thread owns the tree, so it needs no lock and stays in one core's cache. That thread
//! hands batches of leaves to the others, and evaluates one itself whenever they are all busy.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use rules::random::{Purpose, Rng};

use super::batch::Batch;
use super::tree::{Goal, ROOT, Tree};
use super::{Evaluator, NODES_PER_SIMULATION, SearchConfig};
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::runtime::Budget;
use crate::runtime::memory::room_for_threads;
use crate::search::Playable;
use crate::search::solver::Solver;

/// A helper has one batch in progress and one queued, so it need not wait for the tree.
const BATCHES_PER_HELPER: usize = 2;

/// A helper spins before blocking, because waking takes longer than the wait for a batch.
const SPINS: usize = 4_000;

/// Minimum root visits for each pending leaf. With fewer, a short search would choose most of its
/// leaves before it had any results.
const VISITS_PER_PENDING_LEAF: u64 = 4;

/// Batches between two reports of the best move so far.
const BATCHES_PER_REPORT: u64 = 32;

/// The tables of the threads' solvers together get the memory limit divided by this.
const SOLVER_MEMORY_DIVISOR: usize = 4;

type Work<G> = Box<Batch<<G as rules::Game>::State>>;

struct Helper<G: Playable> {
    to: Sender<Work<G>>,
    from: Receiver<Work<G>>,
    batches: usize,
}

pub fn search<G: Playable>(
    state: &G::State,
    SearchConfig { knowledge, threads, kernel, .. }: SearchConfig<G>,
    goal: Goal,
    budget: Budget,
    rng: &mut Rng,
) -> Tree<G> {
    let evaluator = G::Evaluator::new(state, &knowledge.at(state), kernel, rng);
    let for_solvers =
        if goal == Goal::BestMove { budget.memory / SOLVER_MEMORY_DIVISOR } else { 0 };
    let solver = || Solver::new(Budget { memory: for_solvers / threads, ..budget });
    let for_tree = Budget { memory: budget.memory - for_solvers, ..budget };
    let mut tree = Tree::new(state, &evaluator, goal, &for_tree);
    let seed = rng.next_u64();
    let rng_of = |thread: usize| Rng::new(seed, thread as u64, Purpose::Search);
    thread::scope(|scope| {
        let start = |thread: usize| {
            let ((to, given), (done, from), evaluator) = (channel(), channel(), evaluator.clone());
            let work = move || help::<G>(evaluator, solver(), rng_of(thread), &given, &done);
            thread::Builder::new().spawn_scoped(scope, work).ok()?;
            Some(Helper { to, from, batches: 0 })
        };
        let helpers = (1..=room_for_threads(threads - 1)).map_while(start).collect();
        grow(&mut tree, (evaluator, solver(), rng_of(0)), helpers, goal, (&budget, kernel));
    });
    tree
}

fn help<G: Playable>(
    mut evaluator: G::Evaluator,
    mut solver: Solver<G>,
    mut rng: Rng,
    given: &Receiver<Work<G>>,
    done: &Sender<Work<G>>,
) {
    let next = || {
        for _ in 0..SPINS {
            match given.try_recv() {
                Err(TryRecvError::Empty) => std::hint::spin_loop(),
                found => return found.ok(),
            }
        }
        given.recv().ok()
    };
    while let Some(mut batch) = next() {
        batch.evaluate(&mut evaluator, &mut solver, &mut rng);
        if done.send(batch).is_err() {
            return;
        }
    }
}

fn grow<G: Playable>(
    tree: &mut Tree<G>,
    (mut evaluator, mut solver, mut rng): (G::Evaluator, Solver<G>, Rng),
    mut helpers: Vec<Helper<G>>,
    goal: Goal,
    (budget, kernel): (&Budget, Kernel),
) {
    let take_back = |tree: &mut Tree<G>, batch: &mut Work<G>| {
        on_kernel!(kernel, _simd => tree.take_back(batch));
    };
    let mut spare = Vec::new();
    for number in 1u64.. {
        for helper in &mut helpers {
            while let Ok(mut batch) = helper.from.try_recv() {
                take_back(tree, &mut batch);
                helper.batches -= 1;
                spare.push(batch);
            }
        }
        let (visits, pending) = (tree.nodes[ROOT].visits, tree.pending_leaves());
        let work = visits + pending + tree.solver_nodes / NODES_PER_SIMULATION;
        if tree.proven(ROOT).is_some() || tree.has_answer() && budget.is_spent(work) {
            break;
        }
        if goal == Goal::BestMove
            && number % BATCHES_PER_REPORT == 0
            && let Some(edge) = tree.best_edge(ROOT)
        {
            budget.control.suggest(edge.action);
        }
        let new = || Batch::new(tree.nodes[ROOT].state);
        let mut batch = spare.pop().unwrap_or_else(new);
        on_kernel!(kernel, _simd => tree.hand_out(&mut batch, &mut evaluator));
        let left = budget.work.map_or(u64::MAX, |limit| limit.saturating_sub(work));
        batch.solver_limit = left.saturating_mul(NODES_PER_SIMULATION);
        let idlest = helpers.iter_mut().min_by_key(|helper| helper.batches);
        let may_wait = pending * VISITS_PER_PENDING_LEAF < visits;
        match idlest.filter(|helper| may_wait && helper.batches < BATCHES_PER_HELPER) {
            // It fails only if the helper has panicked, which the scope passes on.
            Some(helper) => helper.batches += usize::from(helper.to.send(batch).is_ok()),
            None => {
                batch.evaluate(&mut evaluator, &mut solver, &mut rng);
                take_back(tree, &mut batch);
                spare.push(batch);
            }
        }
    }
    for helper in helpers {
        helper.from.iter().take(helper.batches).for_each(|mut batch| take_back(tree, &mut batch));
    }
}
