//! Solving many positions, each on one thread.

use super::{Aim, Solvable, Solver};
use crate::runtime::{Budget, Control, Limits, fill_rows, usable_cores};

/// A row for each position, for its mover.
pub struct Solutions {
    /// NaN where the position is not solved.
    pub values: Vec<f32>,
    /// NaN where the position is not solved. Empty unless the aim is the margin.
    pub margins: Vec<f32>,
    /// −1 where the position is finished or not solved.
    pub actions: Vec<i64>,
}

/// Fills the rows, which `control` counts, and returns how many are complete: all, unless
/// `control` stops the work or the memory runs out. The limits are for each position.
///
/// Every position starts with empty tables, so its row does not depend on what a thread did before.
pub fn solve_all<G: Solvable>(
    states: &[G::State],
    (limits, aim): (Limits, Aim),
    threads: usize,
    control: &Control,
    out: &mut Solutions,
) -> usize {
    let mut margins = out.margins.iter_mut();
    let rows = out.values.iter_mut().zip(&mut out.actions).map(|row| (row, margins.next()));
    // More threads than cores would only hold more tables, and use up each other's time.
    let (threads, tasks) = (threads.min(usable_cores()), states.iter().zip(rows));
    fill_rows(threads, tasks, control, |(state, ((value, action), margin))| {
        let budget = Budget { work: None, ..limits.start(control, 0) };
        let found = Solver::<G>::new(budget).solve(state, aim, 1);
        let found = found.as_ref();
        *value = found.map_or(f32::NAN, |found| found.value.into());
        *action = found.and_then(|found| found.line.first()).map_or(-1, |&first| first.into());
        if let Some(margin) = margin {
            *margin = found.and_then(|found| found.margin).map_or(f32::NAN, |lead| lead as f32);
        }
        found.is_some() || limits.time.is_some()
    })
}
