//! The engine's side of `tonga_balls.solve`, which has checked the arguments.

use std::time::Instant;

use engine::bots::Limits;
use engine::budget::Budget;
use engine::solver::{Solvable, Solver};
use pyo3::prelude::*;
use rules::{Action, State};

use crate::bots::PyLimits;
use crate::simulate::chosen_kernel;
use crate::state::{read_state, with_state};
use crate::watch::watch;

type Solution = (i8, Vec<Action>);

/// The value of a two-player state and a line that keeps it, unless the limits stop the search.
#[pyfunction]
pub fn solve(state: &Bound<'_, PyAny>, limits: PyLimits) -> PyResult<Option<Solution>> {
    let (py, limits) = (state.py(), limits.try_into()?);
    chosen_kernel()?;
    with_state!(*read_state("state", state)?, |state| line(py, state, limits))
}

fn line<S: State<Game: Solvable>>(
    py: Python<'_>,
    state: &S,
    Limits { time, memory, .. }: Limits,
) -> PyResult<Option<Solution>> {
    let deadline = time.and_then(|time| Instant::now().checked_add(time));
    watch(py, None, |control| {
        Solver::<S::Game>::new(Budget { control, deadline, nodes: None, memory }).line(state)
    })
}
