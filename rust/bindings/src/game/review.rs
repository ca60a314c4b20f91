//! Reviewing a game, and reporting the review as text.

use api::searches;
use coach::{Report, Reviewed};
use pictures::Terminal;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::pythonize;
use records::Record;
use rules::AnyState;

use super::record::{PyRecord, seat_list};
use crate::args::{self, Lang};
use crate::classes::moves::PyMove;
use crate::engine::chosen_kernel;
use crate::engine::search::PyLimits;
use crate::engine::watch::{self, watch};
use crate::errors::failed;

/// For each move, a `dict` with the figures of a `ReviewedMove`, and the moves as text.
#[pyfunction]
pub fn review<'py>(
    py: Python<'py>,
    record: &PyRecord,
    limits: PyLimits,
    seed: u64,
    threads: usize,
    report: watch::Report,
) -> PyResult<Bound<'py, PyAny>> {
    let (run, machine) = ((limits.try_into()?, seed), (chosen_kernel()?, threads));
    let record = record.record.clone();
    let (moves, polled) =
        watch(py, (report, 0), move |control| searches::review(&record, run, machine, control))?;
    polled?;
    Ok(pythonize(py, &moves.map_err(|failure| failed(py, failure))?)?)
}

/// A `ReviewedMove`.
#[derive(FromPyObject)]
pub struct PyReviewed<'py> {
    seat: usize,
    #[pyo3(attribute("move"))]
    played: Bound<'py, PyMove>,
    best: Bound<'py, PyMove>,
    loss: f64,
    points_lost: f64,
    exact: bool,
    label: String,
    value: f64,
    margin: f64,
}

impl From<PyReviewed<'_>> for Reviewed {
    fn from(given: PyReviewed) -> Self {
        let PyReviewed { seat, played, best, loss, points_lost, exact, label, value, margin } =
            given;
        let [played, best] = [played, best].map(|mv| mv.get().0);
        Self { seat, played, best, loss, points_lost, exact, label, value, margin }
    }
}

#[pyclass(name = "ReviewReport", module = "tonga_balls._native", frozen)]
pub struct PyReport(Report);

#[pymethods]
impl PyReport {
    #[new]
    fn new(record: &PyRecord, moves: Vec<PyReviewed>, lang: Lang) -> PyResult<Self> {
        let moves: Vec<_> = moves.into_iter().map(Reviewed::from).collect();
        if !are_moves_of(&record.record, &moves) {
            return Err(PyValueError::new_err("a review's moves must be those of its record"));
        }
        Ok(Self(Report { record: record.record.clone(), moves, language: lang.0 }))
    }

    fn comments(&self) -> Vec<String> {
        coach::comments(&self.0.record, &self.0.moves, self.0.language)
    }

    fn key_moments(&self, count: usize, seat: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<usize>> {
        let Report { record, moves, .. } = &self.0;
        let seat = seat.map(|seat| args::seat(seat, record.game().players())).transpose()?;
        Ok(coach::key_moments(record, moves, seat, count))
    }

    fn moments(
        &self,
        seats: &Bound<'_, PyAny>,
        is_colored: bool,
        has_unicode: bool,
    ) -> PyResult<Vec<(String, String)>> {
        Ok(self.0.moments(&seat_list(Some(seats))?, Terminal { is_colored, has_unicode }))
    }

    fn legend(&self) -> String {
        self.0.legend()
    }

    fn footnote(&self, has_moments: bool, how: String) -> String {
        self.0.footnote(has_moments, how)
    }

    fn tables(&self) -> [Vec<Vec<String>>; 2] {
        self.0.tables()
    }

    fn course(&self, has_unicode: bool) -> (String, Vec<(String, String)>) {
        self.0.course(has_unicode)
    }
}

fn are_moves_of(record: &Record, moves: &[Reviewed]) -> bool {
    let fits = |((state, action), it): ((AnyState, _), &Reviewed)| {
        let is_legal = state.action_of(it.best).is_ok_and(|best| state.actions().contains(&best));
        is_legal && (it.seat, it.played) == (state.to_move(), state.move_of(action))
    };
    moves.len() == record.actions().len() && record.played().zip(moves).all(fits)
}
