//! `TongaState` and `BallsState`: what only one game's positions have.

use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyTuple};
use rules::balls::BallsState;
use rules::grid::Cell;
use rules::tonga::TongaState;
use rules::{AnyState, Game, State};

use crate::args;
use crate::classes::state::PyState;

/// A position of Tonga.
#[pyclass(name = "TongaState", module = "tonga_balls", frozen, extends = PyState)]
pub struct PyTongaState;

#[inline]
fn tonga(slf: &Bound<'_, PyTongaState>) -> TongaState {
    let AnyState::Tonga(state) = slf.as_super().get().state() else {
        unreachable!("see new_state")
    };
    state
}

#[pymethods]
impl PyTongaState {
    /// The next state. Takes a `Move`, its text or an action, and always checks it.
    // Redefined because CPython's fast call path needs a method of the object's exact class.
    fn play<'py>(
        slf: &Bound<'py, Self>,
        r#move: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        slf.as_super().get().play(r#move)
    }

    /// The seat's islands, largest first, as sets of cell names.
    fn islands<'py>(
        slf: &Bound<'py, Self>,
        seat: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, state) = (slf.py(), tonga(slf));
        let name = |cell| Cell::at(cell, state.game().size()).to_string();
        let islands = state.islands(args::seat(seat, 2)?).into_iter();
        let sets = islands.map(|island| PyFrozenSet::new(py, island.iter().map(name)));
        PyTuple::new(py, sets.collect::<PyResult<Vec<_>>>()?)
    }

    /// The sizes of the seat's islands, largest first.
    fn island_sizes<'py>(
        slf: &Bound<'py, Self>,
        seat: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(slf.py(), tonga(slf).island_sizes(args::seat(seat, 2)?))
    }
}

/// A position of Balls.
#[pyclass(name = "BallsState", module = "tonga_balls", frozen, extends = PyState)]
pub struct PyBallsState;

fn balls(slf: &Bound<'_, PyBallsState>) -> BallsState {
    let AnyState::Balls(state) = slf.as_super().get().state() else {
        unreachable!("see new_state")
    };
    state
}

#[pymethods]
impl PyBallsState {
    /// The next state. Takes a `Move`, its text or an action, and always checks it.
    // Defined here again, as in `PyTongaState`.
    fn play<'py>(
        slf: &Bound<'py, Self>,
        r#move: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        slf.as_super().get().play(r#move)
    }

    /// For each seat, its count of each colour.
    #[getter]
    fn trays<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, state) = (slf.py(), balls(slf));
        let trays = (0..state.game().players()).map(|seat| PyTuple::new(py, state.tray(seat)));
        PyTuple::new(py, trays.collect::<PyResult<Vec<_>>>()?)
    }

    /// The seat whose turn it is, which differs from `to_move` in a claim.
    #[getter]
    fn turn(slf: &Bound<'_, Self>) -> usize {
        balls(slf).turn()
    }

    /// `"turn"`, `"claim"`, `"forced"` (all have passed) or `"second_push"`.
    #[getter]
    fn phase(slf: &Bound<'_, Self>) -> &'static str {
        balls(slf).phase().name()
    }
}
