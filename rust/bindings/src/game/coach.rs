//! Views, hints, reviews and puzzles.

use api::searches;
use coach::{Reviewed, Tables, View};
use engine::runtime::Limits;
use pyo3::prelude::*;
use pythonize::pythonize;
use words::Language;

use super::record::{PyRecord, strings};
use crate::args;
use crate::classes::game::PyGame;
use crate::classes::moves::PyMove;
use crate::engine::chosen_kernel;
use crate::engine::search::{PyLimits, Rated, rated};
use crate::engine::watch::{Report, run, watch};
use crate::errors::{failed, raised};

#[pyfunction]
pub fn view<'py>(
    record: &PyRecord,
    seats: Option<&Bound<'py, PyAny>>,
    lang: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let language = Language::named(&args::text("lang", lang)?);
    let language = language.map_err(|refusal| raised(lang.py(), refusal))?;
    let seats = seats.map(|seats| strings("seats", seats)).transpose()?.unwrap_or_default();
    let seats: Vec<_> = seats.into_iter().map(String::from).collect();
    Ok(pythonize(lang.py(), &View::of(&record.record, &seats, language))?)
}

#[pyfunction]
pub fn summary(record: &PyRecord) -> String {
    coach::summary(&record.record, Language::ENGLISH)
}

#[pyfunction]
pub fn last_move(record: &PyRecord) -> Option<String> {
    coach::last_move(&record.record, Language::ENGLISH)
}

#[pyfunction]
pub fn clue(r#move: &PyMove) -> String {
    coach::clue(r#move.0, Language::ENGLISH)
}

#[pyfunction]
pub fn seats_of(record: &PyRecord) -> Vec<String> {
    api::opponents::seats_of(&record.record)
}

#[pyfunction]
pub fn hint(
    state: &Bound<'_, PyAny>,
    limits: PyLimits,
    seed: u64,
) -> PyResult<Vec<(Rated, String)>> {
    let (py, state, kernel) = (state.py(), args::state("state", state)?, chosen_kernel()?);
    let limits = Limits::try_from(limits)?;
    let hints = run(py, limits.is_brief(), move |control| {
        searches::hints(&state, (limits, seed), kernel, control)
    })?;
    let hints = hints.map_err(|failure| failed(py, failure))?.into_iter();
    Ok(hints.map(|(found, reason)| (rated(found), reason)).collect())
}

/// For each move, a `dict` with the fields of a `ReviewedMove`, and the moves as text.
#[pyfunction]
pub fn review<'py>(
    py: Python<'py>,
    record: &PyRecord,
    limits: PyLimits,
    seed: u64,
    threads: usize,
    report: Report,
) -> PyResult<Bound<'py, PyAny>> {
    let (run, machine) = ((limits.try_into()?, seed), (chosen_kernel()?, threads));
    let record = record.record.clone();
    let (moves, attended) =
        watch(py, (report, 0), move |control| searches::review(&record, run, machine, control))?;
    attended?;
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

/// Each line, and a label to stress after it.
#[pyfunction]
pub fn review_course(
    record: &PyRecord,
    moves: Vec<PyReviewed>,
    signs: [char; 2],
) -> Vec<(String, String)> {
    let moves: Vec<_> = moves.into_iter().map(Reviewed::from).collect();
    coach::course(&moves, &record.record.seat_names(Language::ENGLISH), signs, Language::ENGLISH)
}

type Rows = Vec<Vec<String>>;

/// The table of moves, that of players, and a footnote.
#[pyfunction]
pub fn review_tables(
    record: &PyRecord,
    moves: Vec<PyReviewed>,
    is_brief: bool,
) -> (Rows, Rows, String) {
    let moves: Vec<_> = moves.into_iter().map(Reviewed::from).collect();
    let names = record.record.seat_names(Language::ENGLISH);
    let tables = Tables::of(&moves, &names, is_brief, Language::ENGLISH);
    (tables.moves, tables.players, tables.footnote)
}

/// A record from the puzzle's position, whose moves are the solution.
#[pyfunction]
pub fn puzzle(py: Python<'_>, game: &PyGame, seed: u64, difficulty: u64) -> PyResult<PyRecord> {
    let (game, kernel) = (game.0, chosen_kernel()?);
    let found =
        run(py, false, move |control| searches::puzzle(game, (seed, difficulty), kernel, control))?;
    found.map(PyRecord::from).map_err(|failure| failed(py, failure))
}
