//! Expert's games against itself.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use engine::kernel::Kernel;
use engine::runtime::{Control, Limits};
use engine::search::expert::{Knowledge, choose};
use engine::search::{Playable, SearchConfig};
use rules::random::Rng;
use rules::{Outcome, State};

pub const MEMORY: usize = 256 << 20;

pub fn simulations(count: u64) -> Limits {
    Limits { simulations: Some(count), time: None, memory: MEMORY }
}

pub fn config<G: Playable>(knowledge: &Knowledge<G>) -> SearchConfig<'_, G> {
    let kernel = Kernel::chosen().expect("the kernel exists");
    SearchConfig { knowledge, threads: 1, kernel, noise: 0.0 }
}

/// Every state of a game from `state` to its end, with the knowledge that `seated` gives each seat.
pub fn play<'a, G: Playable>(
    state: G::State,
    seated: impl Fn(usize) -> &'a Knowledge<G>,
    limits: Limits,
    rng: &mut Rng,
) -> Vec<G::State> {
    let next = |state: &G::State| {
        let (config, control) = (config(seated(state.to_move())), Control::default());
        (!state.is_over()).then(|| state.after(choose(state, config, &limits, &control, rng)))
    };
    std::iter::successors(Some(state), next).collect()
}

pub fn share(outcome: &Outcome, seat: usize) -> f32 {
    f32::from(outcome.is_winner(seat)) / outcome.winners.count_ones() as f32
}

/// `work` of each number below `count`, in order, on all cores.
pub fn on_all_cores<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let (cores, next) = (engine::runtime::usable_cores(), AtomicU64::new(0));
    let tasks =
        || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&task| task < count);
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let own = || tasks().map(|task| (task, work(task))).collect::<Vec<_>>();
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(own)).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("no game panics")).collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
