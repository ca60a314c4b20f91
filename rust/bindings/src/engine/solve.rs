//! `solve` and `solve_all`.

use std::time::Instant;

use engine::runtime::{Budget, Limits};
use engine::search::Searches;
use engine::search::solver::{Aim, Solutions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rules::{Action, Game, State, per_game};

use super::chosen_kernel;
use super::positions::{first, zeros};
use super::search::PyLimits;
use super::watch::{Report, run_to_end, watch_rows};
use crate::args;
use crate::classes::positions::{PyPositions, States};
use crate::errors::out_of_memory;

fn checked_aim(game: impl Game, margin: bool) -> PyResult<Aim> {
    chosen_kernel()?;
    match game.players() {
        2 => Ok(if margin { Aim::Margin } else { Aim::Value }),
        players => Err(PyValueError::new_err(format!(
            "the solver needs a game of two players, not {players}: \
             with more, what a seat can secure depends on whom the others favour"
        ))),
    }
}

/// A value, a line that keeps it, and the margin.
type Solution = (i8, Vec<Action>, Option<i32>);

/// `None` if the time runs out.
#[pyfunction]
pub fn solve(
    state: &Bound<'_, PyAny>,
    limits: PyLimits,
    margin: bool,
    threads: usize,
) -> PyResult<Option<Solution>> {
    let (py, state, limits) = (state.py(), args::state("state", state)?, Limits::try_from(limits)?);
    let aim = per_game!(state, |state| checked_aim(state.game(), margin))?;
    let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
    let found = run_to_end(py, limits.is_brief(), move |control| {
        let budget = Budget { control, deadline, work: None, memory: limits.memory };
        per_game!(state, |state| state.game().solve(&state, budget, aim, threads))
    })?;
    if found.is_none() && limits.time.is_none() {
        return Err(out_of_memory("a search"));
    }
    Ok(found.map(|found| (found.value, found.line, found.margin)))
}

/// The values, the margins or `None`, and the actions. If the work is cut short, they cover only the
/// first positions, and are returned with the exception.
#[pyfunction]
pub fn solve_all<'py>(
    py: Python<'py>,
    positions: &PyPositions,
    limits: PyLimits,
    margin: bool,
    threads: usize,
    report: Report,
) -> PyResult<(Bound<'py, PyTuple>, Option<PyErr>)> {
    let limits = Limits::try_from(limits)?;
    let (solutions, whole, error) = per_game!(positions.0.clone(), |States { game, all }| {
        let aim = checked_aim(game, margin)?;
        let out = Solutions {
            values: zeros(py, all.len())?,
            margins: zeros(py, if margin { all.len() } else { 0 })?,
            actions: zeros(py, all.len())?,
        };
        watch_rows(py, report, (out, all.len()), move |control, out| {
            game.solve_all(&all, (limits, aim), threads, control, out)
        })?
    });
    let Solutions { values, margins, actions } = solutions;
    let margins = margin.then(|| first(py, margins, whole));
    Ok(((first(py, values, whole), margins, first(py, actions, whole)).into_pyobject(py)?, error))
}
