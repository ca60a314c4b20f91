//! `review` and `puzzle`.

use engine::runtime::{Control, Limits, share_out};
use engine::search::expert::{MoveValue, Verdict};
use engine::search::{Heuristics, Playable, Thinker};
use pyo3::prelude::*;
use rules::Action;
use rules::random::{Purpose, Rng};

use super::chosen_kernel;
use super::search::PyLimits;
use super::watch::{PyStop, Report, run, watch};
use crate::classes::game::PyGame;
use crate::classes::positions::{NativeGame, PyPositions, States};
use crate::classes::state::new_state;
use crate::per_game::per_game;

/// An action, its value, whether that is exact, its margin, its line and its visits.
pub type Rated = (Action, f64, bool, f64, Vec<Action>, u64);

pub fn rated(mv: MoveValue) -> Rated {
    (mv.action, mv.value, mv.exact, mv.margin, mv.line, mv.evidence.visits)
}

#[derive(FromPyObject)]
pub struct Task {
    actions: Vec<Action>,
    limits: PyLimits,
    blunder: f64,
    seed: u64,
    threads: usize,
}

/// For each position, the move that was played, the best one, and whether the loss is proven. It
/// is short of some if the work is stopped, or if the system has no memory for a tree.
#[pyfunction]
pub fn review(
    py: Python<'_>,
    positions: &PyPositions,
    task: Task,
    report: Report,
    stop: Option<&PyStop>,
) -> PyResult<Vec<(Rated, Rated, bool)>> {
    fn work<G: Playable>(
        States { game, all }: States<G>,
        Task { actions, limits, blunder, seed, threads }: Task,
    ) -> PyResult<impl FnOnce(&Control) -> Vec<(usize, Verdict)>> {
        let (limits, kernel) = (Limits::try_from(limits)?, chosen_kernel()?);
        let thinker = Thinker { knowledge: G::Heuristics::knowledge(game), threads: 1, kernel };
        Ok(move |control: &Control| {
            let moves = all.iter().zip(actions).enumerate().take_while(|_| !control.is_stopped());
            let judge = |verdicts: &mut Vec<_>, (index, played)| {
                let rng = &mut Rng::new(seed, index as u64, Purpose::Search);
                let verdict = engine::search::expert::review::<G>(
                    played,
                    thinker,
                    (&limits, blunder),
                    control,
                    rng,
                );
                verdicts.extend(verdict.map(|verdict| (index, verdict)));
                control.advance(1);
            };
            share_out(threads, moves, Vec::new, judge).into_iter().flatten().collect()
        })
    }
    let mut verdicts = per_game!(&positions.0, |states| {
        let work = work(states.clone(), task)?;
        if stop.is_some() { run(py, false, stop, work) } else { watch(py, (report, 0), work) }
    })?;
    verdicts.sort_by_key(|(index, _)| *index);
    Ok(verdicts
        .into_iter()
        .map(|(_, verdict)| (rated(verdict.played), rated(verdict.best), verdict.exact))
        .collect())
}

/// A state, and the line that wins it.
type Found<'py> = Option<(Bound<'py, PyAny>, Vec<Action>)>;

#[pyfunction]
pub fn puzzle<'py>(
    py: Python<'py>,
    game: &PyGame,
    seed: u64,
    difficulty: u8,
    stop: Option<&PyStop>,
) -> PyResult<Found<'py>> {
    fn find<'py, G: Playable + NativeGame>(
        py: Python<'py>,
        game: G,
        which: (u64, u8),
        stop: Option<&PyStop>,
    ) -> PyResult<Found<'py>> {
        let kernel = chosen_kernel()?;
        let found = run(py, false, stop, move |control| {
            engine::search::puzzle::puzzle(game, which, kernel, control)
        })?;
        found.map(|puzzle| Ok((new_state(py, puzzle.state)?, puzzle.line))).transpose()
    }
    per_game!(game.0, |game| find(py, game, (seed, difficulty), stop))
}
