//! The native object inside each Python `Record`.

use std::sync::OnceLock;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};
use records::{Record, UserText};
use rules::{MAX_PLAYERS, per_game};

use crate::args::Lang;
use crate::classes::moves::{new_move, read_action, refused};
use crate::classes::state::{new_outcome, new_state};
use crate::errors::{raised, shown, wrong_type};
use crate::{args, python};

#[pyclass(name = "GameRecord", module = "tonga_balls._native", frozen)]
pub struct PyRecord {
    pub record: Record,
    /// Made when it is first asked for.
    moves: OnceLock<Py<PyTuple>>,
}

impl From<Record> for PyRecord {
    fn from(record: Record) -> Self {
        Self { record, moves: OnceLock::new() }
    }
}

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (start, moves, names=None, tags=None))]
    fn new(
        start: &Bound<'_, PyAny>,
        moves: &Bound<'_, PyAny>,
        names: Option<&Bound<'_, PyAny>>,
        tags: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (py, mut record) = (start.py(), Record::new(args::state("start", start)?));
        let moves = items_of("moves", "a sequence of moves", moves)?;
        if let Some(names) = names {
            record.set_names(strings("names", names)?).map_err(|refusal| raised(py, refusal))?;
        }
        for (name, value) in tags.into_iter().flatten() {
            let tag = user_text(&name)?.zip(user_text(&value)?);
            let pair = (name, value).into_pyobject(py)?;
            record.tags.push(tag.ok_or_else(|| wrong_type("tags", "strings to strings", &pair))?);
        }
        for given in moves {
            play(&mut record, &given?).or_else(|error| {
                let number = record.actions().len() + 1;
                error.add_note(py, format!("in move {number} of the record"))?;
                Err(error)
            })?;
        }
        Ok(record.into())
    }

    #[staticmethod]
    fn from_text(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        let bytes = user_text(text)?.ok_or_else(|| wrong_type("text", "a string", text))?;
        Record::from_text(bytes.as_wtf8()).map(Self::from).map_err(|it| raised(text.py(), it))
    }

    fn to_text(&self, py: Python<'_>) -> PyResult<String> {
        self.record.to_text().map_err(|refusal| raised(py, refusal))
    }

    fn to_html(&self) -> String {
        let (record, language) = (&self.record, words::Language::ENGLISH);
        pictures::notebook_html(record, &coach::summary(record, language), language)
    }

    fn start<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        new_state(py, *self.record.start())
    }

    fn last<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        new_state(py, *self.record.last())
    }

    fn states<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let before = self.record.played().map(|(state, _)| state);
        before.chain([*self.record.last()]).map(|state| new_state(py, state)).collect()
    }

    pub fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(moves) = self.moves.get() {
            return Ok(moves.bind(py).clone());
        }
        let moves = self.record.moves().map(|mv| new_move(py, mv));
        let moves = PyTuple::new(py, moves.collect::<PyResult<Vec<_>>>()?)?;
        Ok(self.moves.get_or_init(|| moves.unbind()).bind(py).clone())
    }

    fn names<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let Some(names) = self.record.names() else { return Ok(None) };
        let names = names.iter().map(|name| new_string(py, name));
        PyTuple::new(py, names.collect::<PyResult<Vec<_>>>()?).map(Some)
    }

    #[pyo3(signature = (lang=Lang::default()))]
    fn seat_names(&self, lang: Lang) -> Vec<String> {
        self.record.seat_names(lang.0)
    }

    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tags = PyDict::new(py);
        for (name, value) in &self.record.tags {
            tags.set_item(new_string(py, name)?, new_string(py, value)?)?;
        }
        Ok(tags)
    }

    fn ending<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let Some(ending) = self.record.ending() else { return Ok(None) };
        let seat = match ending.leavers()[..] {
            [] => None,
            [seat] => Some(seat.into_pyobject(py)?.into_any()),
            ref several => Some(PyTuple::new(py, several)?.into_any()),
        };
        (ending.reason.name(), seat).into_pyobject(py).map(Some)
    }

    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (players, found) = (self.record.game().players(), self.record.outcome());
        let decided = found.zip(self.record.decided_by());
        decided.map(|(outcome, by)| new_outcome(py, outcome, players, by)).transpose()
    }

    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut longer = self.record.clone();
        play(&mut longer, r#move).map(|()| longer.into())
    }

    /// The legal move that a player means by `text`.
    fn typed_move<'py>(
        &self,
        text: &Bound<'py, PyString>,
        lang: Lang,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut longer) = (text.py(), self.record.clone());
        longer.play_typed(&text.to_string_lossy(), lang.0).map_err(|it| raised(py, it))?;
        new_move(py, longer.moves().last().expect("it was just played"))
    }

    fn end(&self, reason: &Bound<'_, PyAny>, seat: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let (py, mut ended) = (reason.py(), self.record.clone());
        let named = reason.cast::<PyString>().map(|name| name.to_string_lossy());
        let reason = named.unwrap_or_else(|_| shown(reason).into()).parse();
        let seats = seat.map(|seat| read_seats(seat, ended.game().players())).transpose()?;
        reason
            .and_then(|reason| ended.end(reason, seats.as_deref()))
            .map_err(|it| raised(py, it))?;
        Ok(ended.into())
    }

    fn undo(&self, moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        let count = args::integer_between("moves", moves, 0, isize::MAX as i128)?;
        let mut shorter = self.record.clone();
        shorter.undo(count as usize).map_err(|refusal| raised(moves.py(), refusal))?;
        Ok(shorter.into())
    }
}

fn play(record: &mut Record, given: &Bound<'_, PyAny>) -> PyResult<()> {
    per_game!(*record.last(), |state| {
        let action = read_action(&state, given)?;
        record.play(action).map_err(|error| refused(&state, given, error))
    })
}

/// Reads an argument with one string for each seat. An endless iterable is cut short.
fn strings(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Vec<UserText>> {
    let wanted = "a sequence of strings";
    let string =
        |item: PyResult<_>| user_text(&item?)?.ok_or_else(|| wrong_type(name, wanted, given));
    items_of(name, wanted, given)?.take(4 * MAX_PLAYERS).map(string).collect()
}

/// Who plays each seat, as a view takes it.
pub fn seat_list(seats: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<String>> {
    let seats = seats.map(|seats| strings("seats", seats)).transpose()?;
    Ok(seats.into_iter().flatten().map(String::from).collect())
}

/// One seat, or any collection of them.
fn read_seats(given: &Bound<'_, PyAny>, players: usize) -> PyResult<Vec<usize>> {
    match items_of("seat", "", given) {
        Ok(seats) => seats.take(4 * MAX_PLAYERS).map(|seat| args::seat(&seat?, players)).collect(),
        Err(_) => Ok(vec![args::seat(given, players)?]),
    }
}

/// The items of any iterable that is not text.
fn items_of<'py>(
    name: &str,
    wanted: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    match python::items(value) {
        Err(error) if !error.is_instance_of::<PyTypeError>(value.py()) => Err(error),
        Ok(items) if !is_text => Ok(items),
        _ => Err(wrong_type(name, wanted, value)),
    }
}

/// `None` if the value is not a string.
fn user_text(value: &Bound<'_, PyAny>) -> PyResult<Option<UserText>> {
    let Ok(text) = value.cast::<PyString>() else { return Ok(None) };
    if let Ok(text) = text.to_str() {
        return Ok(Some(text.into()));
    }
    let encode = value.py().get_type::<PyString>().getattr("encode")?;
    let bytes = python::call(&encode, (text, "utf-8", "surrogatepass"))?;
    Ok(Some(UserText::from_wtf8(bytes.extract()?)))
}

fn new_string<'py>(py: Python<'py>, text: &UserText) -> PyResult<Bound<'py, PyString>> {
    let bytes = PyBytes::new(py, text.as_wtf8());
    PyString::from_encoded_object(&bytes, Some(c"utf-8"), Some(c"surrogatepass"))
}
