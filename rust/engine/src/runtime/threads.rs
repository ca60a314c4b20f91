//! Sharing work among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::Control;
use super::memory::room_for_threads;

/// The cores that this process may use, with its affinity and its container's quota counted.
pub fn usable_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Hands `tasks` to up to `threads` threads, this one included. Each folds its share into a value
/// from `init`, and those values are returned.
///
/// The threads are scoped, because a global pool would hang in a forked child. If the system
/// has no room for a thread, the others do its share.
pub fn share_out<T, A: Send>(
    threads: usize,
    tasks: impl Iterator<Item = T> + Send,
    init: impl Fn() -> A + Sync,
    work: impl Fn(&mut A, T) + Sync,
) -> Vec<A> {
    let threads = threads.min(tasks.size_hint().1.unwrap_or(threads));
    let helpers = room_for_threads(threads.saturating_sub(1));
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().ok()?.next();
    let worker = || {
        let mut value = init();
        while let Some(task) = next() {
            work(&mut value, task);
        }
        value
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (0..helpers).map_while(spawn).collect();
        let own = worker();
        let joined = others.into_iter().map(|other| other.join());
        let values = joined.map(|value| value.unwrap_or_else(|e| std::panic::resume_unwind(e)));
        values.chain([own]).collect()
    })
}

/// Shares out `rows` in order, until `fill` fails on one or `control` stops the work. Returns the length
/// of the completed prefix. A row that was in progress at the stop does not count as completed.
pub fn fill_rows<T>(
    threads: usize,
    rows: impl ExactSizeIterator<Item = T> + Send,
    control: &Control,
    fill: impl Fn(T) -> bool + Sync,
) -> usize {
    let whole = AtomicUsize::new(rows.len());
    let tasks = rows.enumerate().take_while(|&(index, _)| index < whole.load(Relaxed));
    share_out(
        threads,
        tasks,
        || (),
        |(), (index, row)| {
            if !control.is_stopped() && fill(row) && !control.is_stopped() {
                control.advance(1);
            } else {
                whole.fetch_min(index, Relaxed);
            }
        },
    );
    whole.into_inner()
}
