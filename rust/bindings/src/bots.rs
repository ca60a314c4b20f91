//! The engine's side of the classes in `tonga_balls.bots`.

use engine::bots::Bot;
use engine::control::Control;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rules::random::{Purpose, Rng};

use crate::moves::move_for;
use crate::state::{read_state, with_state};

#[pyclass(name = "EngineBot", module = "tonga_balls._native", frozen)]
pub struct PyBot(pub Bot);

#[pymethods]
impl PyBot {
    #[staticmethod]
    fn random() -> Self {
        Self(Bot::Random)
    }

    fn choose<'py>(&self, state: &Bound<'py, PyAny>, seed: u64) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut rng) = (state.py(), Rng::new(seed, 0, Purpose::Search));
        with_state!(*read_state("state", state)?, |state| {
            let action = self.0.choose(state, &mut rng, &Control::default());
            let over = || PyValueError::new_err("the game is over, so there is no move to choose");
            move_for(py, state, action.ok_or_else(over)?)
        })
    }
}
