//! The engine's side of the classes in `tonga_balls.bots`, which have checked the arguments.

use std::time::Duration;

use engine::bots::{Bot, Limits, Playable};
use engine::control::Control;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rules::random::{Purpose, Rng};
use rules::{Action, State};

use crate::moves::move_for;
use crate::simulate::chosen_kernel;
use crate::state::{read_state, with_state};
use crate::watch::watch;

#[derive(FromPyObject)]
pub struct PyLimits {
    simulations: Option<u64>,
    seconds: Option<f64>,
    memory_mb: usize,
}

impl TryFrom<PyLimits> for Limits {
    type Error = PyErr;

    fn try_from(limits: PyLimits) -> PyResult<Self> {
        let time = limits.seconds.map(Duration::try_from_secs_f64).transpose();
        Ok(Self {
            simulations: limits.simulations,
            time: time.map_err(|error| PyValueError::new_err(error.to_string()))?,
            memory: limits.memory_mb.saturating_mul(1 << 20),
        })
    }
}

#[pyclass(name = "EngineBot", module = "tonga_balls._native", frozen)]
pub struct PyBot(pub Bot);

#[pymethods]
impl PyBot {
    #[staticmethod]
    fn random() -> Self {
        Self(Bot::Random)
    }

    #[staticmethod]
    fn greedy() -> Self {
        Self(Bot::Greedy)
    }

    #[staticmethod]
    fn mcts(limits: PyLimits) -> PyResult<Self> {
        Ok(Self(Bot::Mcts(limits.try_into()?)))
    }

    #[staticmethod]
    fn expert(limits: PyLimits, threads: usize) -> PyResult<Self> {
        Ok(Self(Bot::Expert { limits: limits.try_into()?, threads }))
    }

    fn choose<'py>(&self, state: &Bound<'py, PyAny>, seed: u64) -> PyResult<Bound<'py, PyAny>> {
        let py = state.py();
        with_state!(*read_state("state", state)?, |state| {
            move_for(py, state, choose(py, self.0, state, seed)?)
        })
    }
}

fn choose<S: State<Game: Playable>>(
    py: Python<'_>,
    bot: Bot,
    state: &S,
    seed: u64,
) -> PyResult<Action> {
    let (kernel, mut rng) = (chosen_kernel()?, Rng::new(seed, 0, Purpose::Search));
    let mut work = |control: &Control| bot.choose::<S::Game>(state, &mut rng, kernel, control);
    let action = match bot {
        // These are done in about the time that it takes to start a thread.
        Bot::Random | Bot::Greedy => work(&Control::default()),
        _ => watch(py, None, work)?,
    };
    action.ok_or_else(|| PyValueError::new_err("the game is over, so there is no move to choose"))
}
