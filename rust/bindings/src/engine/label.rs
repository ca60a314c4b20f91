//! `label`.

use engine::runtime::Limits;
use engine::search::Searches;
use engine::search::expert::Labels;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rules::{Game, per_game};

use super::chosen_kernel;
use super::positions::zeros;
use super::search::PyLimits;
use super::watch::{Report, watch};
use crate::classes::positions::{PyPositions, States};
use crate::errors::out_of_memory;

/// The values, the margins, the policies in one row, the actions, and which values are exact.
#[pyfunction]
pub fn label<'py>(
    py: Python<'py>,
    positions: &PyPositions,
    limits: PyLimits,
    seed: u64,
    threads: usize,
    report: Report,
) -> PyResult<Bound<'py, PyTuple>> {
    let (limits, machine) = (Limits::try_from(limits)?, (chosen_kernel()?, threads));
    let (labels, attended) = per_game!(positions.0.clone(), |States { game, all }| {
        let mut out = Labels {
            values: zeros(py, all.len())?,
            margins: zeros(py, all.len())?,
            policies: zeros(py, all.len() * game.num_actions())?,
            actions: zeros(py, all.len())?,
            exact: zeros(py, all.len())?,
        };
        watch(py, (report, 0), move |control| {
            game.label(&all, (limits, seed), machine, control, &mut out).then_some(out)
        })?
    });
    attended?;
    let Labels { values, margins, policies, actions, exact } =
        labels.ok_or_else(|| out_of_memory("a search tree"))?;
    let [values, margins, policies] =
        [values, margins, policies].map(|v| PyArray1::from_vec(py, v));
    let (actions, exact) = (PyArray1::from_vec(py, actions), PyArray1::from_vec(py, exact));
    (values, margins, policies, actions, exact).into_pyobject(py)
}
