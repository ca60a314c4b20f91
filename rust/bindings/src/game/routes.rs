//! The routes, and the bots' names that they share with the commands.

use std::sync::Arc;

use api::bots::{Budget, Named};
use api::{Host, Task};
use pyo3::prelude::*;

use crate::args;
use crate::engine::watch::run;
use crate::engine::{chosen_kernel, usable_cores};
use crate::errors::{failed, raised};
use crate::python::STRFTIME;

#[pyclass(name = "Request", module = "tonga_balls._native", frozen)]
pub struct PyRequest(Arc<Task>);

#[pymethods]
impl PyRequest {
    /// `max_seconds` is a server's limit on thinking time.
    #[new]
    #[pyo3(signature = (route, request, max_seconds=None))]
    fn new(route: &Bound<'_, PyAny>, request: &[u8], max_seconds: Option<f64>) -> PyResult<Self> {
        let (py, kernel) = (route.py(), chosen_kernel()?);
        let (entropy, today) = (args::seed_or_fresh(py, None)?, daily_seed(py)?);
        let host = Host { kernel, threads: usable_cores, entropy, today, max_seconds };
        let task = Task::read(&args::text("route", route)?, request, host);
        task.map(|task| Self(task.into())).map_err(|refusal| raised(py, refusal))
    }

    #[getter]
    fn is_quick(&self) -> bool {
        self.0.is_quick
    }

    /// As JSON.
    fn answer(&self, py: Python<'_>) -> PyResult<String> {
        let task = Arc::clone(&self.0);
        run(py, task.is_quick, move |control| task.answer(control))?.map_err(|it| failed(py, it))
    }
}

#[pyfunction]
pub fn route_names() -> Vec<&'static str> {
    api::route_names()
}

/// The local date as a number, such as 20261226.
#[pyfunction]
pub fn daily_seed(py: Python<'_>) -> PyResult<u64> {
    Ok(STRFTIME.call(py, ("%Y%m%d",))?.extract::<String>()?.parse()?)
}

/// The bot's kind, its level, and the simulations and seconds of its budget.
#[pyfunction]
pub fn read_bot_name(
    name: &Bound<'_, PyAny>,
) -> PyResult<(&'static str, f64, Option<u64>, Option<f64>)> {
    let named = Named::read(&args::text("name", name)?).map_err(|it| raised(name.py(), it))?;
    let (kind, level, budget) = match named {
        Named::Random => ("random", 0.0, Budget::default()),
        Named::Greedy => ("greedy", 0.0, Budget::default()),
        Named::Mcts(budget) => ("mcts", 0.0, budget),
        Named::Expert(budget) => ("expert", 0.0, budget),
        Named::Level(level) => ("level", level, Budget::default()),
    };
    Ok((kind, level, budget.simulations, budget.seconds))
}
