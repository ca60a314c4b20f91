//! Views, hints, puzzles and translated messages.

use api::{puzzles, searches};
use coach::View;
use engine::runtime::Limits;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pythonize::pythonize;
use words::{Language, Value};

use super::record::{PyRecord, seat_list};
use crate::args::{self, Lang};
use crate::classes::game::PyGame;
use crate::classes::moves::PyMove;
use crate::engine::chosen_kernel;
use crate::engine::search::{PyLimits, Rated, rated};
use crate::engine::watch::run;
use crate::errors::failed;

/// The code of a language tag, such as "es" for "es-AR".
#[pyfunction]
pub fn language_code(lang: Lang) -> &'static str {
    lang.0.code()
}

/// The translated message `kind`. Each value is a string, an integer, a move or a list of those.
#[pyfunction]
pub fn message(lang: Lang, kind: &str, values: &Bound<'_, PyDict>) -> PyResult<String> {
    fn read(value: &Bound<'_, PyAny>) -> PyResult<Value> {
        if let Ok(items) = value.cast::<PyList>() {
            return items.iter().map(|item| read(&item)).collect();
        }
        Ok(match (value.cast::<PyMove>(), value.extract::<i32>()) {
            (Ok(mv), _) => coach::move_name(mv.get().0),
            (_, Ok(number)) => number.into(),
            _ => value.cast::<PyString>()?.to_string_lossy().into_owned().into(),
        })
    }
    let values = values.iter().map(|(name, value)| Ok((name.to_string(), read(&value)?)));
    Ok(lang.0.fill(kind, &values.collect::<PyResult<Vec<_>>>()?))
}

#[pyfunction]
pub fn view<'py>(
    py: Python<'py>,
    record: &PyRecord,
    seats: Option<&Bound<'py, PyAny>>,
    lang: Lang,
) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize(py, &View::of(&record.record, &seat_list(seats)?, lang.0))?)
}

#[pyfunction]
pub fn summary(record: &PyRecord) -> String {
    coach::summary(&record.record, Language::ENGLISH)
}

#[pyfunction]
pub fn last_move(record: &PyRecord, lang: Lang) -> Option<String> {
    coach::last_move(&record.record, lang.0)
}

#[pyfunction]
pub fn clue(r#move: &PyMove, lang: Lang) -> String {
    coach::clue(r#move.0, lang.0)
}

#[pyfunction]
pub fn seats_of(record: &PyRecord) -> Vec<String> {
    api::opponents::seats_of(&record.record)
}

/// For each move its figures, its reason and its facts.
#[pyfunction]
pub fn hint<'py>(
    state: &Bound<'py, PyAny>,
    limits: PyLimits,
    seed: u64,
    lang: Lang,
) -> PyResult<Vec<(Rated, String, Bound<'py, PyAny>)>> {
    let (py, state, kernel) = (state.py(), args::state("state", state)?, chosen_kernel()?);
    let limits = Limits::try_from(limits)?;
    let hints = run(py, limits.is_brief(), move |control| {
        searches::hints(&state, (limits, seed), lang.0, kernel, control)
    })?;
    let hints = hints.map_err(|failure| failed(py, failure))?.into_iter();
    hints.map(|(found, why)| Ok((rated(found), why.words, pythonize(py, &why.facts)?))).collect()
}

/// A record from the puzzle's position, whose moves are the solution.
#[pyfunction]
pub fn puzzle(py: Python<'_>, game: &PyGame, seed: u64, difficulty: u64) -> PyResult<PyRecord> {
    let (game, kernel) = (game.0, chosen_kernel()?);
    let found =
        run(py, false, move |control| puzzles::puzzle(game, (seed, difficulty), kernel, control))?;
    found.map(PyRecord::from).map_err(|failure| failed(py, failure))
}
