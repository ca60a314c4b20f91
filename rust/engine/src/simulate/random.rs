//! Uniformly random games, on a kernel. [`crate::kernel::plain_game`] replays any of them.

use std::ops::Range;

use super::{Columns, Start, Totals};
use crate::kernel::{Kernel, MAX_LANES, RandomGames};
use crate::runtime::share_out;

/// Games in one task: a millisecond or so, and whole blocks of every kernel.
const TASK: u64 = 8 * MAX_LANES as u64;

/// Plays games from the front of `games`, and takes them out of the range. Between tasks it calls
/// `should_continue` with the number of games in a task, and stops if that returns false.
pub fn play_at_random<G: RandomGames>(
    start: &Start<G>,
    seed: u64,
    games: &mut Range<u64>,
    mut columns: Option<Columns>,
    (kernel, threads): (Kernel, usize),
    should_continue: impl Fn(u64) -> bool + Sync,
) -> Totals {
    let (players, first) = (start.game().players(), games.start / TASK);
    let numbers = first..games.end.div_ceil(TASK);
    let tasks =
        numbers.take_while(|&number| number == first || should_continue(TASK)).map(|number| {
            let task = games.start..games.end.min((number + 1) * TASK);
            games.start = task.end;
            (columns.as_mut().map(|columns| columns.take((task.end - task.start) as usize)), task)
        });
    let play = |totals: &mut Totals, (mut columns, task): (Option<Columns>, Range<u64>)| {
        kernel.play(start, seed, task, &mut |outcomes, lengths| {
            totals.add(outcomes, lengths, players);
            if let Some(columns) = &mut columns {
                columns.take(outcomes.len()).fill(outcomes, lengths);
            }
        });
    };
    share_out(threads, tasks, Totals::default, play).into_iter().sum()
}
