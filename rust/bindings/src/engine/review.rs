//! `review`, `label` and `puzzle`.

use engine::runtime::Limits;
use engine::search::Playable;
use engine::search::expert::{Labels, Verdict};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rules::{Action, Game, per_game};

use super::chosen_kernel;
use super::positions::each_part;
use super::search::PyLimits;
use super::watch::{Report, run_to_end, watch};
use crate::classes::game::PyGame;
use crate::classes::positions::{NativeGame, PyPositions, States, reserved};
use crate::classes::state::new_state;
use crate::errors::out_of_memory;

/// The best action, the loss, the points lost, whether that is exact, the label, and the played move's
/// value and margin.
type Reviewed = (Action, (f64, f64, bool, &'static str, f64, f64));

#[pyfunction]
pub fn review(
    py: Python<'_>,
    positions: &PyPositions,
    actions: Vec<Action>,
    limits: PyLimits,
    seed: u64,
    threads: usize,
    report: Report,
) -> PyResult<Vec<Reviewed>> {
    let (limits, machine) = (Limits::try_from(limits)?, (chosen_kernel()?, threads));
    let (verdicts, attended) = per_game!(&positions.0, |States { game, all }| {
        let (game, played) = (*game, all.iter().copied().zip(actions).collect::<Vec<_>>());
        watch(py, (report, 0), move |control| {
            engine::search::expert::review(game, &played, (limits, seed), machine, control)
        })?
    });
    attended?;
    let reviewed = |verdict: Verdict| {
        let (loss, points_lost) = (verdict.loss(), verdict.points_lost());
        let Verdict { played, best, exact, label } = verdict;
        (best.action, (loss, points_lost, exact, label, played.value, played.margin))
    };
    Ok(verdicts.ok_or_else(|| out_of_memory("a search tree"))?.into_iter().map(reviewed).collect())
}

/// The values, the margins, the policies in one row, and the actions.
#[pyfunction]
pub fn label<'py>(
    py: Python<'py>,
    positions: &PyPositions,
    limits: PyLimits,
    seed: u64,
    threads: usize,
    report: Report,
) -> PyResult<Bound<'py, PyTuple>> {
    fn zeros<T: Clone + Default>(py: Python<'_>, count: usize) -> PyResult<Vec<T>>
    where
        Vec<T>: Send,
    {
        let mut zeros = reserved(count)?;
        each_part(py, (count, 1 << 22), &mut |part| zeros.resize(part.end, T::default()))?;
        Ok(zeros)
    }
    let (limits, machine) = (Limits::try_from(limits)?, (chosen_kernel()?, threads));
    let (labels, attended) = per_game!(positions.0.clone(), |States { game, all }| {
        let mut out = Labels {
            values: zeros(py, all.len())?,
            margins: zeros(py, all.len())?,
            policies: zeros(py, all.len() * game.num_actions())?,
            actions: zeros(py, all.len())?,
        };
        watch(py, (report, 0), move |control| {
            let run = (limits, seed);
            engine::search::expert::label(game, &all, run, machine, control, &mut out)
                .then_some(out)
        })?
    });
    attended?;
    let Labels { values, margins, policies, actions } =
        labels.ok_or_else(|| out_of_memory("a search tree"))?;
    let [values, margins, policies] =
        [values, margins, policies].map(|v| PyArray1::from_vec(py, v));
    (values, margins, policies, PyArray1::from_vec(py, actions)).into_pyobject(py)
}

/// A state, and the line that wins it.
type Found<'py> = Option<(Bound<'py, PyAny>, Vec<Action>)>;

#[pyfunction]
pub fn puzzle<'py>(
    py: Python<'py>,
    game: &PyGame,
    seed: u64,
    difficulty: u8,
) -> PyResult<Found<'py>> {
    fn find<G: Playable + NativeGame>(py: Python, game: G, which: (u64, u8)) -> PyResult<Found> {
        let kernel = chosen_kernel()?;
        let found = run_to_end(py, false, move |control| {
            engine::search::puzzle::puzzle(game, which, kernel, control)
        })?;
        found.map(|puzzle| Ok((new_state(py, puzzle.state)?, puzzle.line))).transpose()
    }
    per_game!(game.0, |game| find(py, game, (seed, difficulty)))
}
