//! Checking the types of arguments, with messages that name the argument and its value.

use std::borrow::Cow;
use std::convert::Infallible;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyString};
use rules::error::{MAX_TEXT, ParseError};

use crate::errors::{unreadable, wrong_type, wrong_value};

/// An argument with a default. Unlike an `Option`, it does not take `None` to mean that default.
pub struct Given<'py>(pub Option<Bound<'py, PyAny>>);

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = Infallible;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self, Infallible> {
        Ok(Self(Some(object.to_owned())))
    }
}

impl<'py> Given<'py> {
    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&str, &Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        self.0.as_ref().map(|value| read(name, value)).transpose()
    }
}

/// `None` for what is no integer, bools included; `Some(None)` for one outside 0 to 2⁶⁴ − 1.
#[inline(always)]
pub fn integer(value: &Bound<'_, PyAny>) -> PyResult<Option<Option<u64>>> {
    match value.cast_exact::<PyInt>() {
        Ok(int) => Ok(Some(int.extract().ok())),
        Err(_) => integer_like(value),
    }
}

fn integer_like(value: &Bound<'_, PyAny>) -> PyResult<Option<Option<u64>>> {
    let py = value.py();
    match value.extract::<u64>() {
        // NumPy 1 lets its own bools pass for integers too.
        Ok(0 | 1) if value.extract::<bool>().is_ok() => Ok(None),
        Ok(number) => Ok(Some(Some(number))),
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => Ok(Some(None)),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        Err(error) => Err(error),
    }
}

/// A negative or huge integer becomes `usize::MAX`, which every range then refuses.
pub fn whole(name: &str, value: &Bound<'_, PyAny>) -> PyResult<usize> {
    let number = integer(value)?.ok_or_else(|| wrong_type(name, "an integer", value))?;
    Ok(number.and_then(|number| number.try_into().ok()).unwrap_or(usize::MAX))
}

pub fn seat(value: &Bound<'_, PyAny>, players: usize) -> PyResult<usize> {
    let seat = Some(whole("seat", value)?).filter(|&seat| seat < players);
    seat.ok_or_else(|| wrong_value("seat", &format!("from 0 to {}", players - 1), value))
}

pub fn flag(name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type(name, "True or False", value))
}

/// The seed given, or a fresh one for `None`.
pub fn seed(py: Python<'_>, value: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    static CHECK: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CHECK.import(py, "tonga_balls._arguments", "seed_or_fresh")?.call1((value,))?.extract()
}

/// Text for a parser. Text past the limit is refused before it is copied.
#[inline]
pub fn text<'a>(kind: &str, value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(kind, "a string", value))?;
    if value.len()? > MAX_TEXT {
        return Err(unreadable(kind, value, ParseError::TooLong));
    }
    Ok(text.to_string_lossy())
}

#[inline]
pub fn parsed<T: std::str::FromStr<Err = ParseError>>(
    kind: &str,
    value: &Bound<'_, PyAny>,
) -> PyResult<T> {
    text(kind, value)?.parse().map_err(|error| unreadable(kind, value, error))
}
