//! The lazy sequence that `State.legal_moves` returns.

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyTuple};
use rules::{Action, AnyState, State, per_game};

use crate::args;
use crate::classes::moves::{move_for, read_legal};
use crate::classes::state::new_state;
use crate::errors::shown;
use crate::python::{EQUALS, LIST};

/// The legal moves of a state, in action order. Only the moves that are asked for are built.
#[pyclass(module = "tonga_balls._native", frozen, sequence)]
pub struct LegalMoves {
    state: AnyState,
    count: usize,
}

impl LegalMoves {
    pub fn new(state: AnyState) -> Self {
        Self { state, count: per_game!(&state, |state| state.count_actions()) }
    }

    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(self.count);
        per_game!(&self.state, |state| state.actions().for_each(|action| actions.push(action)));
        actions
    }

    fn list<'py>(&self, py: Python<'py>, actions: &[Action]) -> PyResult<Bound<'py, PyList>> {
        let build = |&action| per_game!(&self.state, |state| move_for(py, state, action));
        PyList::new(py, actions.iter().map(build).collect::<PyResult<Vec<_>>>()?)
    }

    /// `None` where `play` would raise a `ValueError`.
    fn find(&self, mv: &Bound<'_, PyAny>) -> PyResult<Option<Action>> {
        match per_game!(&self.state, |state| read_legal(state, mv)) {
            Err(error) if error.is_instance_of::<PyValueError>(mv.py()) => Ok(None),
            found => found.map(Some),
        }
    }
}

#[pymethods]
impl LegalMoves {
    fn __len__(&self) -> usize {
        self.count
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            let (places, all) = (args::places(index, self.count)?, self.actions());
            return Ok(self
                .list(py, &places.map(|place| all[place]).collect::<Vec<_>>())?
                .into_any());
        }
        let place = args::place(index, self.count, "an integer or a slice")?;
        per_game!(&self.state, |state| match place.and_then(|place| state.nth_action(place)) {
            Some(action) => move_for(py, state, action),
            None => Err(PyIndexError::new_err(format!(
                "the index {} is out of range: there are {} legal moves",
                shown(index),
                self.count
            ))),
        })
    }

    fn __contains__(&self, mv: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.find(mv)?.is_some())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py, &self.actions())?.try_iter()
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.list(py, &self.actions())?.call_method0("__reversed__")
    }

    /// The index of a move, given in any form that `play` takes.
    #[pyo3(signature = (value, start=None, stop=None, /))]
    fn index(
        &self,
        value: &Bound<'_, PyAny>,
        start: Option<Py<PyAny>>,
        stop: Option<Py<PyAny>>,
    ) -> PyResult<usize> {
        let slice = value.py().get_type::<PySlice>().call1((start, stop))?;
        let mut places = args::places(&slice, self.count)?;
        let place = self.find(value)?.and_then(|action| self.actions().binary_search(&action).ok());
        place.filter(|&place| places.any(|other| other == place)).ok_or_else(|| {
            PyValueError::new_err(format!("{} is not among these legal moves", shown(value)))
        })
    }

    /// 1 for a legal move, and otherwise 0.
    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.__contains__(value).map(usize::from)
    }

    /// Equal to a list or a tuple of the same moves, too.
    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let py = other.py();
        let comparable = other.is_instance_of::<Self>()
            || other.is_instance_of::<PyList>()
            || other.is_instance_of::<PyTuple>();
        let own = self.list(py, &self.actions())?;
        Ok(comparable && EQUALS.call(py, (own, LIST.call(py, (other,))?))?.extract()?)
    }

    fn __repr__(&self) -> String {
        const SHOWN: usize = 12;
        let mut names: Vec<String> = per_game!(&self.state, |state| {
            let moves = state.actions().take(SHOWN).filter_map(|action| state.move_of(action).ok());
            moves.map(|mv| format!(" {mv}")).collect()
        });
        names.extend((self.count > SHOWN).then(|| " ...".to_owned()));
        format!("<legal moves ({}):{}>", self.count, names.concat())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (new_state(py, self.state)?.getattr("legal_moves")?, PyTuple::empty(py)).into_pyobject(py)
    }
}
