//! `label`.

use engine::runtime::Limits;
use engine::search::Searches;
use engine::search::expert::Labels;
use numpy::PyArrayMethods;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rules::{Game, per_game};

use super::chosen_kernel;
use super::positions::{first, zeros};
use super::search::PyLimits;
use super::watch::{Report, watch_rows};
use crate::classes::positions::{PyPositions, States};

/// The values, the margins, the policies, the actions, and which values are exact. If the
/// work is cut short, they cover only the first positions, and are returned with the exception.
#[pyfunction]
pub fn label<'py>(
    py: Python<'py>,
    positions: &PyPositions,
    limits: PyLimits,
    seed: u64,
    threads: usize,
    report: Report,
) -> PyResult<(Bound<'py, PyTuple>, Option<PyErr>)> {
    let (limits, machine) = (Limits::try_from(limits)?, (chosen_kernel()?, threads));
    let width = per_game!(&positions.0, |states| states.game.num_actions());
    let (labels, whole, error) = per_game!(positions.0.clone(), |States { game, all }| {
        let out = Labels {
            values: zeros(py, all.len())?,
            margins: zeros(py, all.len())?,
            policies: zeros(py, all.len() * width)?,
            actions: zeros(py, all.len())?,
            exact: zeros(py, all.len())?,
        };
        watch_rows(py, report, (out, all.len()), move |control, out| {
            game.label(&all, (limits, seed), machine, control, out)
        })?
    });
    let Labels { values, margins, policies, actions, exact } = labels;
    let [values, margins] = [values, margins].map(|numbers| first(py, numbers, whole));
    let (actions, exact) = (first(py, actions, whole), first(py, exact, whole));
    let policies = first(py, policies, whole * width).reshape([whole, width])?;
    Ok(((values, margins, policies, actions, exact).into_pyobject(py)?, error))
}
